/* Nogoods: the combinations that a new configuration must not hold, and the search for one that
 * holds none. They form a stack, so that the latest can be taken back. */
#pragma once

#include "conflicts/factors/factors.h"

typedef struct {
    size_t start, size; /* of its values */
    uint32_t next;      /* with the same last value, plus one */
} inq_nogood;

typedef struct {
    const inq_factors *factors;
    INQ_ARRAY(inq_nogood) all;
    inq_indices values;
    uint32_t *first;  /* by value: the latest nogood that ends with it, plus one */
    uint32_t *wished; /* private, as are the next two; all by factor */
    bool *is_fixed, *is_blamed;
} inq_nogoods;

/* Clear them even after a failure. */
INQ_MUST_CHECK inq_status inq_nogoods_init(inq_nogoods *nogoods, const inq_factors *factors);
void inq_nogoods_clear(inq_nogoods *nogoods);

/* The combination is not empty. */
INQ_MUST_CHECK inq_status inq_nogoods_push(inq_nogoods *nogoods, inq_indices combination);

/* Keeps only the first `size`. */
void inq_nogoods_truncate(inq_nogoods *nogoods, size_t size);

/* Whether the configuration holds one. A factor that is INQ_NONE in it has no value yet. */
bool inq_nogoods_bar(const inq_nogoods *nogoods, const uint32_t *configuration);

/* Changes the configuration so that it holds the values `fixed`, in any order, and no nogood. Each
 * factor keeps its value if those before it allow. If there is no way, it is left undefined. */
INQ_MUST_CHECK inq_status inq_nogoods_solve(inq_nogoods *nogoods, inq_indices fixed,
                                            uint32_t *configuration, bool *solved);
