/* Angluin and Chen's algorithm ("Learning a hidden graph using O(log n) queries per edge", 2004).
 * It learns each half of the items, colours each half so that no colour holds an edge, and seeks
 * the edges between each two colours by halving.
 *
 * Departures: an item that fails alone is a conflict and gets no colour. Without the promise of a
 * graph no edge is inferred, but each is asked. "Cannot tell" is taken for "maybe". The recursion
 * is as deep as the logarithm of the number of items. */
#include "conflicts/group/screening.h"

typedef INQ_ARRAY(inq_indices) colour_list;

static inq_status ask(inq_group_testing *testing, inq_indices a, inq_indices b, inq_test *verdict)
{
    *verdict = INQ_TEST_NO;
    if (inq_findings_suffice(&testing->findings))
        return INQ_OK;
    INQ_AUTO inq_indices both = {0};
    INQ_TRY(INQ_APPEND(both, a.at, a.size));
    INQ_TRY(INQ_APPEND(both, b.at, b.size));
    return inq_tests_decide(&testing->tests, both, INQ_BOUND_ROUGH, verdict);
}

static inq_status record(inq_group_searches *searches, inq_indices items, inq_test verdict)
{
    return inq_group_searches_record(
        searches, verdict == INQ_TEST_YES ? INQ_FOUND_CONFLICT : INQ_FOUND_UNTESTABLE, items);
}

/* Finds the edges between two sets that hold none, given the verdict on their union if known. */
static inq_status join(inq_group_searches *searches, inq_indices a, inq_indices b,
                       inq_test *verdict)
{
    const bool pair = a.size == 1 && b.size == 1;
    if (*verdict == INQ_TEST_PENDING || (pair && !searches->prior.only_open_pairs))
        INQ_TRY(ask(searches->testing, a, b, verdict));
    if (*verdict == INQ_TEST_NO)
        return INQ_OK;
    if (pair)
        return record(searches, (inq_indices){(uint32_t[]){*a.at, *b.at}, 2}, *verdict);
    const inq_indices split = a.size >= b.size ? a : b, other = a.size >= b.size ? b : a;
    const size_t half = split.size / 2;
    inq_test first = INQ_TEST_PENDING;
    INQ_TRY(join(searches, (inq_indices){split.at, half}, other, &first));
    inq_test second =
        first == INQ_TEST_NO && *verdict == INQ_TEST_YES ? INQ_TEST_YES : INQ_TEST_PENDING;
    return join(searches, (inq_indices){split.at + half, split.size - half}, other, &second);
}

/* Reorders the items into runs that hold no finding, and lists those. */
static inq_status colour(inq_independent_set *set, inq_indices items, colour_list *colours)
{
    for (size_t start = 0, end = 0;; start = end) {
        inq_independent_restart(set);
        for (size_t i = start; i < items.size; i++) {
            const uint32_t item = items.at[i];
            if (inq_independent_add(set, &item, 1) == INQ_SET_FITS) {
                items.at[i] = items.at[end];
                items.at[end++] = item;
            }
        }
        if (end == start)
            return INQ_OK;
        INQ_TRY(INQ_PUSH(*colours, (inq_indices){items.at + start, end - start}));
    }
}

static inq_status learn(inq_group_searches *searches, inq_independent_set *set, inq_indices items)
{
    inq_test verdict;
    INQ_TRY(ask(searches->testing, items, (inq_indices){0}, &verdict));
    if (verdict == INQ_TEST_NO)
        return INQ_OK;
    if (items.size == 1)
        return record(searches, items, verdict);
    const inq_indices left = {items.at, items.size / 2};
    const inq_indices right = {items.at + left.size, items.size - left.size};
    INQ_TRY(learn(searches, set, left));
    INQ_TRY(learn(searches, set, right));

    INQ_AUTO colour_list left_colours = {0};
    INQ_AUTO colour_list right_colours = {0};
    INQ_TRY(colour(set, left, &left_colours));
    INQ_TRY(colour(set, right, &right_colours));
    for (size_t i = 0; i < left_colours.size; i++) {
        for (size_t j = 0; j < right_colours.size; j++) {
            verdict = INQ_TEST_PENDING;
            INQ_TRY(join(searches, left_colours.at[i], right_colours.at[j], &verdict));
        }
    }
    return INQ_OK;
}

inq_status inq_angluin_chen(inq_group_searches *searches)
{
    const inq_indices order = searches->testing->rules.order;
    INQ_AUTO inq_indices items = {0};
    INQ_AUTO_CLEAR(inq_independent_clear) inq_independent_set set = {0};
    INQ_TRY(INQ_APPEND(items, order.at, order.size));
    INQ_TRY(inq_independent_init(&set, &searches->testing->findings));
    return learn(searches, &set, items);
}
