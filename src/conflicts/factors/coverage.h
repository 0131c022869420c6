/* Covering arrays: how often each tuple of values has been run, and the configuration to run next.
 * A tuple is a combination of `strength` values. */
#pragma once

#include "base/random.h"
#include "conflicts/factors/nogoods.h"

typedef struct {
    const inq_factors *factors;
    uint32_t strength;
    uint32_t times; /* that each tuple is wanted; the caller may change it */

    size_t size;      /* the tuples are numbered below this */
    uint32_t *counts; /* by tuple */
    size_t *before;   /* by k and value: the combinations of k values that all come before it */
} inq_tuple_counts;

/* Clear it even after a failure. `strength` is at most the number of factors. */
INQ_MUST_CHECK inq_status inq_tuple_counts_init(inq_tuple_counts *coverage,
                                                const inq_factors *factors, uint32_t strength);
void inq_tuple_counts_clear(inq_tuple_counts *coverage);

/* Counts the configuration so many more times, or fewer. */
void inq_tuple_counts_add(inq_tuple_counts *coverage, const uint32_t *configuration, int32_t times);

/* Writes the tuple's values, ascending. */
void inq_tuple_counts_spell(const inq_tuple_counts *coverage, size_t tuple, uint32_t *values);

/* Builds a configuration that holds `fixed`, no nogood, and many tuples that are still wanted, if
 * there is one with any. A tuple that proves impossible is wanted no more. */
INQ_MUST_CHECK inq_status inq_tuple_counts_next(inq_tuple_counts *coverage, inq_nogoods *nogoods,
                                                inq_indices fixed, inq_random *random,
                                                uint32_t *configuration, bool *built);
