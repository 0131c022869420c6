/* It learns each half of the items, colours each half so that no colour holds an edge, and seeks
 * the edges between each two colours by halving.
 *
 * Departures: an item that fails alone is a conflict and gets no colour. Without the promise of a
 * graph no edge is inferred, but each is asked. "Cannot tell" is taken for "maybe". The recursion
 * is as deep as the logarithm of the number of items. */
#include "conflicts/angluin_chen.h"

typedef struct {
    const uint32_t *at;
    size_t size;
} item_span;

typedef struct {
    inq_group_searches *searches;
    inq_indices question;
    inq_independent_set colour;
} colouring_learner;

static inq_status ask(colouring_learner *l, item_span a, item_span b, inq_test *verdict)
{
    inq_group_testing *testing = l->searches->testing;
    l->question.size = 0;
    INQ_TRY(INQ_APPEND(l->question, a.at, a.size));
    INQ_TRY(INQ_APPEND(l->question, b.at, b.size));
    *verdict = INQ_TEST_NO;
    if (inq_findings_suffice(&testing->findings))
        return INQ_OK;
    return inq_tests_decide(&testing->tests, l->question.at, l->question.size, INQ_BOUND_ROUGH,
                            verdict);
}

static inq_status record(colouring_learner *l, const uint32_t *items, size_t size, inq_test verdict)
{
    return inq_group_searches_record(
        l->searches, verdict == INQ_TEST_YES ? INQ_FOUND_CONFLICT : INQ_FOUND_UNTESTABLE, items,
        size);
}

/* Finds the edges between two sets that hold none, given the verdict on their union if known. */
static inq_status join(colouring_learner *l, item_span a, item_span b, inq_test *verdict)
{
    const bool pair = a.size == 1 && b.size == 1;
    if (*verdict == INQ_TEST_PENDING || (pair && !l->searches->prior.only_open_pairs))
        INQ_TRY(ask(l, a, b, verdict));
    if (*verdict == INQ_TEST_NO)
        return INQ_OK;
    if (pair)
        return record(l, (uint32_t[]){*a.at, *b.at}, 2, *verdict);
    const item_span split = a.size >= b.size ? a : b, other = a.size >= b.size ? b : a;
    const size_t half = split.size / 2;
    inq_test first = INQ_TEST_PENDING;
    INQ_TRY(join(l, (item_span){split.at, half}, other, &first));
    inq_test second =
        first == INQ_TEST_NO && *verdict == INQ_TEST_YES ? INQ_TEST_YES : INQ_TEST_PENDING;
    return join(l, (item_span){split.at + half, split.size - half}, other, &second);
}

/* Moves to the front of `items` as many as hold no finding, and returns their number. */
static size_t take_colour(inq_independent_set *colour, uint32_t *items, size_t size)
{
    size_t taken = 0;
    inq_independent_restart(colour);
    for (size_t i = 0; i < size; i++) {
        const uint32_t item = items[i];
        if (inq_independent_add(colour, &item, 1) == INQ_SET_FITS) {
            items[i] = items[taken];
            items[taken++] = item;
        }
    }
    return taken;
}

static inq_status colour(colouring_learner *l, uint32_t *items, size_t size, inq_indices *sizes)
{
    for (size_t taken; (taken = take_colour(&l->colour, items, size)) > 0;
         items += taken, size -= taken)
        INQ_TRY(INQ_PUSH(*sizes, (uint32_t)taken));
    return INQ_OK;
}

static inq_status join_halves(colouring_learner *l, uint32_t *items, size_t half, size_t size)
{
    inq_status status;
    inq_indices left = {0}, right = {0};
    INQ_CHECK(colour(l, items, half, &left));
    INQ_CHECK(colour(l, items + half, size - half, &right));
    for (size_t i = 0, a = 0; i < left.size; a += left.at[i++]) {
        for (size_t j = 0, b = half; j < right.size; b += right.at[j++]) {
            inq_test verdict = INQ_TEST_PENDING;
            INQ_CHECK(join(l, (item_span){items + a, left.at[i]},
                           (item_span){items + b, right.at[j]}, &verdict));
        }
    }
done:
    inq_free(left.at);
    inq_free(right.at);
    return status;
}

static inq_status learn(colouring_learner *l, uint32_t *items, size_t size)
{
    inq_test verdict;
    INQ_TRY(ask(l, (item_span){items, size}, (item_span){0}, &verdict));
    if (verdict == INQ_TEST_NO)
        return INQ_OK;
    if (size == 1)
        return record(l, items, 1, verdict);
    INQ_TRY(learn(l, items, size / 2));
    INQ_TRY(learn(l, items + size / 2, size - size / 2));
    return join_halves(l, items, size / 2, size);
}

inq_status inq_angluin_chen(inq_group_searches *searches)
{
    inq_status status;
    const inq_indices order = searches->testing->rules.order;
    colouring_learner l = {searches};
    uint32_t *items;
    INQ_TRY(INQ_CLONE(items, order.at, order.size));
    INQ_CHECK(inq_independent_init(&l.colour, &searches->testing->findings));
    status = learn(&l, items, order.size);
done:
    inq_independent_clear(&l.colour);
    inq_free(l.question.at);
    inq_free(items);
    return status;
}
