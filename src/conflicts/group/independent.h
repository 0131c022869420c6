/* A closed set that fits into a question and holds no finding: an independent set of the findings'
 * hypergraph. Only the answer to such a set can show something new. */
#pragma once

#include "conflicts/group/findings.h"

typedef struct {
    const inq_findings *findings;
    inq_indices items; /* in the order of their arrival; has room for all */
    uint64_t *bits;
    uint32_t room;
} inq_independent_set;

INQ_MUST_CHECK inq_status inq_independent_init(inq_independent_set *set,
                                               const inq_findings *findings);
void inq_independent_clear(inq_independent_set *set);
void inq_independent_restart(inq_independent_set *set);

typedef enum {
    INQ_SET_FITS,
    INQ_SET_HOLDS_FINDING,
    INQ_SET_TOO_LARGE,
} inq_independent_fit;

/* Adds the items with their needs, or else none of them. */
inq_independent_fit inq_independent_add(inq_independent_set *set, const uint32_t *items,
                                        size_t size);
