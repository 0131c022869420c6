/* The journal as an oracle. */
#include "oracle/answer.h"
#include "oracle/journal/files.h"
#include "oracle/journal/store.h"
#include "oracle/oracle.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    inq_oracle *inner;
    inq_journal *journal;
    inq_indices numbers; /* the journal's number for each item */
    inq_indices translated;
    char digest[64];         /* stands for a question's file */
    INQ_ARRAY(inq_key) keys; /* of the round's questions; zero for one that was not open */
    uint64_t reused;
} journal_wrapper;

/* The question in the journal's numbers, valid until the next call. */
static inq_status translate(journal_wrapper *w, const inq_question *question,
                            inq_question *translated)
{
    INQ_TRY(INQ_RESERVE(w->translated, question->size));
    for (size_t i = 0; i < question->size; i++)
        w->translated.at[i] = w->numbers.at[question->items[i]];
    *translated = *question;
    translated->items = w->translated.at;
    if (inq_kinds[question->ask].is_file) {
        const size_t size = strlen(question->text);
        const XXH128_hash_t hash = XXH3_128bits(question->text, size);
        snprintf(w->digest, sizeof w->digest, "%016" PRIx64 "%016" PRIx64 " (%zu long)",
                 hash.high64, hash.low64, size);
        translated->text = w->digest;
    }
    return INQ_OK;
}

static inq_status on_arrival(void *self, const inq_round *round, size_t index)
{
    journal_wrapper *w = self;
    const inq_key key = w->keys.at[index];
    const inq_answer *answer = &round->answers[index];
    inq_question question;
    w->journal->last_used = key;
    INQ_TRY(inq_journal_notice_writes(w->journal));
    INQ_TRY(translate(w, &round->questions[index], &question));
    if (!answer->values)
        return inq_journal_add(w->journal, &question, key, answer);

    INQ_AUTO_CLEAR(inq_answer_clear) inq_answer renumbered = {.reply = INQ_ANSWERED};
    INQ_TRY(inq_answer_check_size(answer, question.ask, w->numbers.size));
    INQ_TRY(inq_answer_new_values(&renumbered, inq_names_size(w->journal->names)));
    for (uint32_t item = 0; item < answer->size; item++)
        renumbered.values[w->numbers.at[item]] = answer->values[item];
    return inq_journal_add(w->journal, &question, key, &renumbered);
}

/* Copies an answer of the journal's, with any values in the order of this run's items. */
static inq_status recall(const journal_wrapper *w, const inq_answer *known, inq_answer *answer)
{
    if (!known->values)
        return inq_answer_copy(known, answer);
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    INQ_TRY(inq_answer_new_values(answer, (uint32_t)w->numbers.size));
    for (uint32_t item = 0; item < answer->size; item++)
        answer->values[item] = inq_answer_value_of(known, w->numbers.at[item]);
    return INQ_OK;
}

static inq_status on_pause(void *self)
{
    return inq_journal_commit(((journal_wrapper *)self)->journal);
}

static inq_status wrapper_answer(void *self, const inq_round *round)
{
    journal_wrapper *w = self;
    w->keys.size = 0;
    INQ_TRY(INQ_RESIZE(w->keys, round->size));
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        inq_question question;
        INQ_TRY(translate(w, &round->questions[i], &question));
        INQ_TRY(inq_key_make(&w->journal->keys, w->journal->names, &question, &w->keys.at[i]));
        const inq_answer *known = inq_journal_find(w->journal, w->keys.at[i]);
        if (known) {
            inq_answer answer;
            w->journal->last_used = w->keys.at[i];
            INQ_TRY(recall(w, known, &answer));
            INQ_TRY(inq_round_deliver(round, i, answer));
            w->reused++;
        }
    }

    const inq_listener listener = {
        .arrived = on_arrival, .paused = on_pause, .self = w, .next = round->listeners};
    inq_round followed = *round;
    followed.listeners = &listener;
    const inq_status status = inq_oracle_forward(w->inner, &followed);
    INQ_TRY(inq_journal_commit(w->journal));
    for (size_t i = 0; i < round->size; i++)
        if (inq_journal_find(w->journal, w->keys.at[i]))
            INQ_TRY(INQ_PUSH(w->journal->used, w->keys.at[i]));
    return status;
}

static void wrapper_describe(const void *self, inq_facts *facts)
{
    facts->reused = ((const journal_wrapper *)self)->reused;
    facts->reentrant = false;
}

static void wrapper_free(void *self)
{
    journal_wrapper *w = self;
    INQ_FREE(w->numbers.at, w->translated.at, w->keys.at, w);
}

inq_status inq_oracle_add_journal(inq_oracle **oracle, inq_journal *journal, const inq_items *items)
{
    static const inq_oracle_type type = {wrapper_answer, wrapper_describe, wrapper_free};
    const inq_facts facts = inq_oracle_facts(*oracle);
    const inq_box_inputs box = {facts.files, facts.directory};
    INQ_TRY(inq_journal_check_files(journal, &box, items, &(inq_plan){0}, &(inq_file_changes){0}));
    INQ_AUTO inq_indices numbers = {0};
    INQ_TRY(inq_journal_number_items(journal, items, &numbers));

    journal_wrapper *w;
    INQ_TRY(INQ_NEW(w, 1));
    *w = (journal_wrapper){.inner = *oracle, .journal = journal, .numbers = numbers};
    numbers.at = NULL;
    return inq_oracle_wrap(oracle, &type, w);
}
