/* Which answers mean "too far to measure", and how far they can be believed.
 *
 * mash, for one, answers up to about 0.3 and then 1. Taken at its word, that jump would outweigh
 * every real difference. NA says the same, but it also stands where a comparison merely failed. */
#include "base/union_find.h"
#include "tree/noisy/answers.h"

enum {
    ONLOOKERS = 6 /* items enough to show that they are not all equally far from one point */
};

/* Do lesser answers link two items whose own answer is the largest? As that is over twice any
 * other, some triangle is then impossible. */
static inq_status largest_spans_a_chain(const inq_answers *answers, bool *spans)
{
    inq_union_find linked;
    INQ_TRY(inq_union_find_init(&linked, answers->size));
    for (inq_answer_walk w = {0}; inq_answers_next(answers, &w);)
        if (w.pair.answer < answers->largest)
            inq_union_find_join(&linked, w.pair.b, w.pair.a);
    for (inq_answer_walk w = {0}; !*spans && inq_answers_next(answers, &w);)
        *spans =
            w.pair.answer == answers->largest && linked.leader[w.pair.a] == linked.leader[w.pair.b];
    inq_union_find_clear(&linked);
    return INQ_OK;
}

/* Lists items at the largest answer from one other: the earliest that has enough, or else the one
 * with most. */
static inq_status find_onlookers(const inq_answers *answers, uint32_t *onlookers, uint32_t *size)
{
    uint32_t *counts, loner = 0;
    INQ_TRY(INQ_NEW(counts, answers->size));
    for (inq_answer_walk w = {0}; counts[loner] < ONLOOKERS && inq_answers_next(answers, &w);) {
        if (w.pair.answer != answers->largest)
            continue;
        loner = ++counts[w.pair.a] > counts[loner] ? w.pair.a : loner;
        loner = ++counts[w.pair.b] > counts[loner] ? w.pair.b : loner;
    }
    inq_free(counts);
    *size = 0;
    for (uint32_t item = 0; item < answers->size && *size < ONLOOKERS; item++)
        if (inq_answers_recall(answers, loner, item) == answers->largest)
            onlookers[(*size)++] = item;
    return INQ_OK;
}

static bool is_lopsided(const inq_answers *answers, uint32_t apex, uint32_t a, uint32_t b)
{
    const float ROUNDING = 1.001F;
    const float base = inq_answers_recall(answers, a, b);
    const float left = inq_answers_recall(answers, apex, a);
    const float right = inq_answers_recall(answers, apex, b);
    return inq_answer_tells(left) && inq_answer_tells(right) && base < answers->largest &&
           base > ROUNDING * fmaxf(left, right);
}

/* Is one item at the largest answer from three whose triangle has one longest side? In a tree, it
 * cannot be equally far from all three. A true outgroup under a strict clock passes this test. */
static inq_status largest_is_too_even(inq_answers *answers, bool *too_even)
{
    uint32_t onlookers[ONLOOKERS], size;
    inq_pair pairs[ONLOOKERS * ONLOOKERS / 2], *end = pairs;
    INQ_TRY(find_onlookers(answers, onlookers, &size));
    for (uint32_t j = 1; j < size; j++)
        for (uint32_t i = 0; i < j; i++)
            *end++ = (inq_pair){onlookers[i], onlookers[j]};
    INQ_TRY(inq_answers_fetch(answers, pairs, (size_t)(end - pairs)));
    for (const inq_pair *base = pairs; base < end; base++)
        for (uint32_t i = 0; i < size; i++)
            *too_even |= is_lopsided(answers, onlookers[i], base->a, base->b);
    return INQ_OK;
}

static bool largest_stands_apart(const inq_answers *answers)
{
    const float LEAP = 2.25F; /* corrected for multiple hits, two changes are over twice one */
    return answers->runner_up > 0 && answers->largest > LEAP * answers->runner_up;
}

/* The earlier item that is nearest to this one; its answer is INFINITY if none is measured. */
static inq_answer_slot nearest_in(const inq_answer_row *row)
{
    inq_answer_slot nearest = {.answer = INFINITY};
    for (uint32_t i = 0; i < row->capacity; i++)
        if (row->slots[i].partner && row->slots[i].answer < nearest.answer)
            nearest = row->slots[i];
    return nearest;
}

/* A pair with a short way round, by a third item, cannot be too far apart. Are more than a very few
 * such pairs saturated all the same? */
static bool near_pairs_saturate(const inq_answers *answers)
{
    const double SHORT = 0.6;      /* of the horizon, which leaves room for noise */
    const double HARMLESS = 0.003; /* a share of the near pairs */
    double near = 0, refuted = 0;
    for (uint32_t item = 1; item < answers->size; item++) {
        const inq_answer_row *row = &answers->rows[item];
        const inq_answer_slot via = nearest_in(row);
        for (uint32_t i = 0; via.partner && i < row->capacity; i++) {
            const inq_answer_slot slot = row->slots[i];
            if (!slot.partner || slot.partner == via.partner)
                continue;
            const float rest = inq_answers_recall(answers, via.partner - 1, slot.partner - 1);
            if (inq_answer_tells(rest) && via.answer + rest < SHORT * answers->horizon) {
                near++;
                refuted += slot.answer >= answers->ceiling;
            }
        }
    }
    return refuted > near * fmin(HARMLESS, answers->saturated / 5);
}

inq_status inq_answers_find_ceiling(inq_answers *answers)
{
    const float BEYOND = 1.3F; /* a pair that is too far apart is seldom only just so */
    bool saturates = answers->ceiling == answers->largest;
    if (!saturates && largest_stands_apart(answers))
        INQ_TRY(largest_spans_a_chain(answers, &saturates));
    if (!saturates && largest_stands_apart(answers))
        INQ_TRY(largest_is_too_even(answers, &saturates));
    answers->ceiling = saturates ? answers->largest : INFINITY;
    answers->horizon = saturates ? answers->runner_up : answers->largest;
    answers->stand_in = answers->horizon > 0 ? BEYOND * answers->horizon : 1;

    const uint64_t saturated = answers->infinite + (saturates ? answers->at_largest : 0);
    answers->saturated = saturated ? (double)saturated / (double)answers->asked : 0;
    answers->suspect = answers->infinite && near_pairs_saturate(answers);
    return INQ_OK;
}
