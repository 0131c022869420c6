/* The tuples that a covering array has yet to cover.
 *
 * A tuple is a combination of units. An item that is in a finding, or needs one that is, is a unit
 * of its own. The others fit into any set, so they form a base that is in every set; or, if the
 * size of a question is limited, blocks that are units too. */
#pragma once

#include "conflicts/group/testing.h"

typedef struct {
    uint32_t start;        /* of its units */
    uint8_t size, missing; /* its units, and the passes that it lacks */
} inq_tuple;

typedef struct {
    inq_indices items;
    inq_indices tuples; /* those that it is in */
} inq_tuple_unit;

typedef struct {
    inq_indices base;
    INQ_ARRAY(inq_tuple_unit) units;
    uint32_t *unit_of; /* by item outside the base */

    INQ_ARRAY(inq_tuple) all;
    inq_indices members;
    uint64_t oversized; /* combinations that fit into no question */
} inq_tuples;

/* Lists the tuples that are in fewer than `times` of `passes`, which are numbers of sets. Of very
 * many it lists only some. `tuples` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_tuples_list(inq_tuples *tuples, const inq_group_testing *testing,
                                          inq_indices passes, uint32_t times);

/* Leaves all zeros. */
void inq_tuples_clear(inq_tuples *tuples);
