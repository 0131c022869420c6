#include "conflicts/group/padding.h"

inq_test inq_padding_test(inq_padding *padding, inq_indices items, inq_error_bound bound)
{
    inq_tests *tests = &padding->testing->tests;
    inq_test verdict = inq_tests_verdict(tests, items, bound);
    if (verdict != INQ_TEST_SKIPPED)
        return verdict;
    const inq_indices order = tests->rules->order;
    inq_independent_set *padded = &padding->padded;
    uint32_t skipped = 0, failures = 0;
    for (size_t i = 0; skipped < padding->tries + bound.answers - 1;) {
        inq_independent_restart(padded);
        if (inq_independent_add(padded, items.at, items.size) != INQ_SET_FITS)
            break;
        const size_t bare = padded->items.size;
        while (i < order.size && padded->items.size == bare)
            inq_independent_add(padded, &order.at[i++], 1);
        if (padded->items.size == bare)
            break;
        verdict = inq_tests_verdict(tests, padded->items, bound);
        if (verdict == INQ_TEST_NO)
            padding->tries = inq_conflicts_tuning.helpful_neighbours;
        if (verdict == INQ_TEST_SKIPPED)
            skipped++;
        else if (verdict != INQ_TEST_YES || ++failures == 2)
            return verdict;
    }
    return INQ_TEST_SKIPPED;
}

inq_test inq_padding_seek(inq_padding *padding, inq_finding_kind sought, inq_indices items,
                          inq_error_bound bound)
{
    const bool conflict = sought == INQ_FOUND_CONFLICT;
    const inq_test verdict =
        conflict ? inq_padding_test(padding, items, bound)
                 : inq_tests_verdict(&padding->testing->tests, items, INQ_BOUND_ROUGH);
    if (verdict == INQ_TEST_PENDING)
        return verdict;
    return verdict == (conflict ? INQ_TEST_YES : INQ_TEST_SKIPPED) ? INQ_TEST_YES : INQ_TEST_NO;
}
