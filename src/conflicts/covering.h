/* Covering arrays with forbidden tuples: sets without a finding that between them hold every other
 * combination. If they all pass, no conflict of that size is left; a set that fails leads to a new
 * one. */
#pragma once

#include "conflicts/group/search.h"

/* Starts as zeros. */
typedef struct {
    inq_indices counted_from; /* by set: its passes before it joined the array, or INQ_NONE */
    uint64_t oversized;       /* combinations that fit into no question */
} inq_covering;

/* Counts the set's further passes towards the array, and gives its number. */
INQ_MUST_CHECK inq_status inq_covering_join(inq_covering *covering, inq_tests *tests,
                                            inq_indices items, uint32_t *number);

/* Extends the array until every combination without a finding has passed so many times. With
 * null, it asks random subsets of the sets of a new array, to show conflicts that are masked. */
INQ_MUST_CHECK inq_status inq_covering_run(inq_covering *covering, inq_group_searches *searches,
                                           uint32_t times);
