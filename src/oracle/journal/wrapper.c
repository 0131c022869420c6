/* The journal as an oracle. */
#include "io/items.h"
#include "oracle/journal/journal.h"

typedef struct {
    inq_oracle *inner;
    inq_journal *journal;
    inq_indices numbers; /* the journal's number for each item */
    inq_indices translated;
    INQ_ARRAY(inq_key) keys; /* of the round's questions */
    uint64_t reused;
} keeper;

/* The question in the journal's numbers, valid until the next call. */
static inq_status translate(keeper *k, const inq_question *question, inq_question *translated)
{
    INQ_TRY(INQ_RESERVE(k->translated, question->size));
    for (size_t i = 0; i < question->size; i++)
        k->translated.at[i] = k->numbers.at[question->items[i]];
    *translated = *question;
    translated->items = k->translated.at;
    return INQ_OK;
}

static inq_status on_arrival(void *self, const inq_round *round, size_t index)
{
    keeper *k = self;
    inq_question question;
    k->journal->last_used = k->keys.at[index];
    INQ_TRY(translate(k, &round->questions[index], &question));
    return inq_journal_add(k->journal, &question, k->keys.at[index], &round->answers[index]);
}

static inq_status on_pause(void *self)
{
    return inq_journal_commit(((keeper *)self)->journal);
}

static inq_status keeper_answer(void *self, const inq_round *round)
{
    keeper *k = self;
    INQ_TRY(INQ_RESERVE(k->keys, round->size));
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        inq_question question;
        INQ_TRY(translate(k, &round->questions[i], &question));
        INQ_TRY(inq_key_make(&k->journal->keys, &question, &k->keys.at[i]));
        const inq_answer *known = inq_journal_find(k->journal, k->keys.at[i]);
        if (known) {
            inq_answer answer;
            k->journal->last_used = k->keys.at[i];
            INQ_TRY(inq_answer_copy(known, &answer));
            INQ_TRY(inq_round_deliver(round, i, answer));
            k->reused++;
        }
    }

    const inq_listener listener = {on_arrival, on_pause, k, round->listeners};
    const inq_round followed = {round->size, round->questions, round->answers, &listener};
    const inq_status status = inq_oracle_forward(k->inner, &followed);
    INQ_TRY(inq_journal_commit(k->journal));
    return status;
}

static void keeper_describe(const void *self, inq_facts *facts)
{
    facts->reused = ((const keeper *)self)->reused;
    facts->reentrant = false;
}

static void keeper_free(void *self)
{
    keeper *k = self;
    inq_free(k->numbers.at);
    inq_free(k->translated.at);
    inq_free(k->keys.at);
    inq_free(k);
}

static inq_status number_item(void *self, char *line)
{
    keeper *k = self;
    uint32_t number;
    INQ_TRY(inq_journal_resolve(k->journal, line, &number));
    return INQ_PUSH(k->numbers, number);
}

inq_status inq_oracle_add_journal(inq_oracle **oracle, inq_journal *journal, const inq_items *items)
{
    static const inq_oracle_type type = {keeper_answer, keeper_describe, keeper_free};
    keeper *k;
    INQ_TRY(INQ_NEW(k, 1));
    *k = (keeper){*oracle, journal};
    const inq_status status = inq_items_visit_lines(items, number_item, k);
    if (status == INQ_OK)
        return inq_oracle_wrap(oracle, &type, k);
    keeper_free(k);
    return status;
}
