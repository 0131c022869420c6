#include "tree/noisy/answers.h"

enum {
    FIRST_CAPACITY = 8,
    CHEAP_SHARE = 1024, /* questions in one thread's task, if they take under a microsecond */
    COSTLY_SHARE = 16,
    LARGEST_ROUND = 1 << 16, /* bounds the envelopes, and keeps any number of workers busy */
};

/* Marks a pair that the round being formed already holds. */
#define PENDING (-2.0F)

/* Answers are kept as floats, and their squares and products must not overflow. */
static const double LARGEST_DISTANCE = 1e15;

uint64_t inq_answers_share(const inq_answers *answers, double share)
{
    const uint64_t budget = answers->facts.budget;
    if (!budget)
        return UINT64_MAX;
    return share >= 1 ? budget
                      : answers->asked + (uint64_t)ceil(share * (double)(budget - answers->asked));
}

inq_status inq_answers_open(inq_answers *answers)
{
    answers->allowed = inq_answers_share(answers, 1);
    answers->ceiling = INFINITY;
    INQ_TRY(INQ_NEW(answers->rows, answers->size));
    return INQ_NEW(answers->envelopes, inq_pool_size(answers->pool));
}

void inq_answers_close(inq_answers *answers)
{
    for (uint32_t i = 0; answers->rows && i < answers->size; i++)
        inq_free(answers->rows[i].slots);
    for (uint32_t i = 0; answers->envelopes && i < inq_pool_size(answers->pool); i++) {
        inq_free(answers->envelopes[i].questions.at);
        inq_free(answers->envelopes[i].answers.at);
        inq_free(answers->envelopes[i].items.at);
    }
    inq_free(answers->rows);
    inq_free(answers->envelopes);
    inq_free(answers->fresh.at);
}

static inq_status grow(inq_answer_row *row)
{
    /* Nearly every item gets a few dozen partners, so small tables skip ahead. */
    const uint32_t capacity =
        row->capacity ? row->capacity + INQ_MAX(row->capacity / 2, 40) : FIRST_CAPACITY;
    inq_answer_row grown = {.size = row->size, .capacity = capacity};
    INQ_TRY(INQ_NEW(grown.slots, capacity));
    for (uint32_t i = 0; i < row->capacity; i++)
        if (row->slots[i].partner)
            *inq_answer_row_seek(&grown, row->slots[i].partner - 1) = row->slots[i];
    inq_free(row->slots);
    *row = grown;
    return INQ_OK;
}

static inq_status store(inq_answers *answers, const inq_pair *pair, float answer)
{
    inq_answer_row *row = &answers->rows[INQ_MAX(pair->a, pair->b)];
    if (4 * (row->size + 1) > 3 * row->capacity)
        INQ_TRY(grow(row));
    const uint32_t earlier = INQ_MIN(pair->a, pair->b);
    inq_answer_slot *slot = inq_answer_row_seek(row, earlier);
    row->size += !slot->partner;
    *slot = (inq_answer_slot){earlier + 1, answer};
    return INQ_OK;
}

static void note_extreme(inq_answers *answers, float answer)
{
    if (answer == INFINITY) {
        answers->infinite++;
    } else if (answer > answers->largest) {
        answers->runner_up = answers->largest;
        answers->largest = answer;
        answers->at_largest = 1;
    } else if (answer == answers->largest) {
        answers->at_largest++;
    } else if (answer > answers->runner_up) {
        answers->runner_up = answer;
    }
}

static inq_status keep(inq_answers *answers, const inq_pair *pairs, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        INQ_TRY(store(answers, &pairs[i], pairs[i].answer));
        note_extreme(answers, pairs[i].answer);
    }
    answers->asked += size;
    return INQ_OK;
}

static inq_status refuse(const inq_answers *answers, const uint32_t *items, double value)
{
    return INQ_FAIL(INQ_CONTRADICTION, "the distance between '%s' and '%s' is given as %g; %s",
                    inq_names_at(answers->names, items[0]), inq_names_at(answers->names, items[1]),
                    value,
                    value < 0 ? "it cannot be negative" : "use a unit that keeps it below 1e15");
}

static inq_status ask(const inq_answers *answers, uint32_t thread, inq_pair *pairs, size_t size)
{
    inq_envelope *envelope = &answers->envelopes[thread];
    if (size > envelope->questions.size) {
        INQ_TRY(INQ_RESIZE(envelope->items, 2 * size));
        INQ_TRY(INQ_RESIZE(envelope->answers, size));
        INQ_TRY(INQ_RESIZE(envelope->questions, size));
    }
    for (size_t i = 0; i < size; i++) {
        const uint32_t a = answers->items[pairs[i].a], b = answers->items[pairs[i].b];
        uint32_t *items = &envelope->items.at[2 * i];
        items[0] = INQ_MIN(a, b);
        items[1] = INQ_MAX(a, b);
        envelope->questions.at[i] = (inq_question){INQ_ASK_DISTANCE, .size = 2, .items = items};
    }
    INQ_TRY(inq_oracle_ask(answers->oracle, envelope->questions.at, size, envelope->answers.at));
    for (size_t i = 0; i < size; i++) {
        const inq_answer *heard = &envelope->answers.at[i];
        const double value = heard->reply == INQ_ANSWERED ? heard->value : NAN;
        if (value < 0 || (value > LARGEST_DISTANCE && value < INFINITY))
            return refuse(answers, &envelope->items.at[2 * i], value);
        pairs[i].answer = (float)value;
    }
    return INQ_OK;
}

static size_t share_size(const inq_answers *answers)
{
    if (!answers->facts.reentrant)
        return LARGEST_ROUND;
    return answers->facts.cheap ? CHEAP_SHARE : COSTLY_SHARE;
}

static inq_status ask_share(void *context, size_t task, uint32_t thread)
{
    const inq_answers *answers = context;
    const size_t share = share_size(answers), first = task * share;
    return ask(answers, thread, answers->fresh.at + first,
               INQ_MIN(share, answers->fresh.size - first));
}

static inq_status ask_fresh(inq_answers *answers)
{
    const size_t share = share_size(answers), tasks = (answers->fresh.size + share - 1) / share;
    if (answers->facts.reentrant)
        return inq_pool_run(answers->pool, tasks, ask_share, answers);
    for (size_t task = 0; task < tasks; task++)
        INQ_TRY(ask_share(answers, task, 0));
    return INQ_OK;
}

inq_status inq_answers_fetch(inq_answers *answers, inq_pair *pairs, size_t size)
{
    answers->fresh.size = 0;
    for (size_t i = 0; i < size; i++) {
        if (inq_answers_recall(answers, pairs[i].a, pairs[i].b) != INQ_UNASKED)
            continue;
        if (answers->asked + answers->fresh.size >= answers->allowed) {
            answers->stinted = true;
            break;
        }
        INQ_TRY(store(answers, &pairs[i], PENDING));
        INQ_TRY(INQ_PUSH(answers->fresh, pairs[i]));
    }
    INQ_TRY(ask_fresh(answers));
    INQ_TRY(keep(answers, answers->fresh.at, answers->fresh.size));
    for (size_t i = 0; i < size; i++)
        pairs[i].answer = inq_answers_recall(answers, pairs[i].a, pairs[i].b);
    return INQ_OK;
}

static void introduce(inq_circle *circle, uint32_t item)
{
    if (circle->size < INQ_COUNT_OF(circle->item))
        circle->item[circle->size++] = item;
}

inq_status inq_answers_circles(const inq_answers *answers, inq_circle **circles)
{
    INQ_TRY(INQ_NEW(*circles, answers->size));
    for (uint32_t item = answers->size; item-- > 1;) {
        const inq_answer_row *row = &answers->rows[item];
        for (uint32_t i = 0; i < row->capacity; i++) {
            const uint32_t partner = row->slots[i].partner;
            if (partner) {
                introduce(&(*circles)[item], partner - 1);
                introduce(&(*circles)[partner - 1], item);
            }
        }
    }
    return INQ_OK;
}
