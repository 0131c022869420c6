/* Remembers answers in memory, and asks a question that comes twice in a round only once. */
#include "base/table.h"
#include "oracle/answer.h"
#include "oracle/oracle.h"
#include "oracle/question.h"

typedef struct {
    inq_oracle *inner;
    inq_table keys;
    INQ_ARRAY(inq_answer) known; /* by key; INQ_WITHHELD while its question is on its way */
    inq_indices entries;         /* each question's key, in the round being answered */
} cache_wrapper;

static XXH128_hash_t key_of(const inq_question *question)
{
    const XXH128_hash_t hash = inq_question_hash(question);
    return XXH3_128bits_withSeed(&hash, sizeof hash, question->attempt);
}

/* Leaves open only the first of each question that is not yet known. */
static inq_status withhold_known(cache_wrapper *c, const inq_round *round)
{
    for (size_t i = 0; i < round->size; i++) {
        uint32_t entry = INQ_NONE;
        if (round->answers[i].reply == INQ_OPEN) {
            const XXH128_hash_t key = key_of(&round->questions[i]);
            INQ_TRY(INQ_RESIZE(c->known, (size_t)inq_table_size(&c->keys) + 1));
            INQ_TRY(inq_table_add(&c->keys, &key, sizeof key, &entry));
            if (c->known.at[entry].reply == INQ_OPEN)
                c->known.at[entry].reply = INQ_WITHHELD;
            else
                round->answers[i].reply = INQ_WITHHELD;
        }
        c->entries.at[c->entries.size++] = entry;
    }
    return INQ_OK;
}

/* Stores what arrived and hands out what was withheld, even if the round stopped half-way. */
static inq_status share_answers(cache_wrapper *c, const inq_round *round, inq_status status)
{
    for (size_t i = 0; i < c->entries.size; i++) {
        if (c->entries.at[i] == INQ_NONE)
            continue;
        inq_answer *known = &c->known.at[c->entries.at[i]], *answer = &round->answers[i];
        inq_answer *from = answer->reply == INQ_WITHHELD ? known : answer;
        inq_answer *to = from == known ? answer : known;
        to->reply = INQ_OPEN;
        if (inq_answer_copy(from, to) != INQ_OK)
            status = INQ_NO_MEMORY;
    }
    return status;
}

static inq_status cache_answer(void *self, const inq_round *round)
{
    cache_wrapper *c = self;
    c->entries.size = 0;
    INQ_TRY(INQ_RESERVE(c->entries, round->size));
    const inq_status status = withhold_known(c, round);
    return share_answers(c, round, status == INQ_OK ? inq_oracle_forward(c->inner, round) : status);
}

static void cache_describe(const void *self, inq_facts *facts)
{
    (void)self;
    facts->reentrant = false;
}

static void cache_free(void *self)
{
    cache_wrapper *c = self;
    for (size_t i = 0; i < c->known.size; i++)
        inq_answer_clear(&c->known.at[i]);
    inq_table_clear(&c->keys);
    INQ_FREE(c->known.at, c->entries.at, c);
}

inq_status inq_oracle_add_cache(inq_oracle **oracle)
{
    static const inq_oracle_type type = {cache_answer, cache_describe, cache_free};
    cache_wrapper *c;
    INQ_TRY(INQ_NEW(c, 1));
    c->inner = *oracle;
    return inq_oracle_wrap(oracle, &type, c);
}
