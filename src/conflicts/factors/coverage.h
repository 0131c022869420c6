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
} inq_coverage;

/* Clear it even after a failure. `strength` is at most the number of factors. */
INQ_MUST_CHECK inq_status inq_coverage_init(inq_coverage *coverage, const inq_factors *factors,
                                            uint32_t strength);
void inq_coverage_clear(inq_coverage *coverage);

/* Counts the configuration so many more times, or fewer. */
void inq_coverage_add(inq_coverage *coverage, const uint32_t *configuration, int32_t times);

/* Writes the tuple's values, ascending. */
void inq_coverage_spell(const inq_coverage *coverage, size_t tuple, uint32_t *values);

/* Builds a configuration that holds `fixed`, no nogood, and many tuples that are still wanted, if
 * there is one with any. A tuple that proves impossible is wanted no more. */
INQ_MUST_CHECK inq_status inq_coverage_next(inq_coverage *coverage, inq_nogoods *nogoods,
                                            inq_indices fixed, inq_random *random,
                                            uint32_t *configuration, bool *built);
