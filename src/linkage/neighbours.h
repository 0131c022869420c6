/* For each record, the most similar records of a few other groups. */
#pragma once

#include <inquest/linkage.h>

#include "linkage/terms.h"

/* Opens a function that only prefetches. GCC drops the calls of one that it has not inlined. */
#define INQ_PREFETCHER __attribute__((always_inline)) static inline void

typedef struct {
    uint32_t pair[2];
    float similarity;
} inq_similar_pair;

typedef struct {
    const inq_linkage_options *options;
    uint32_t size;
    inq_term_index index;
    uint32_t *order; /* of the records, for their searches */

    INQ_ARRAY(inq_similar_pair) pairs; /* all that were found, with the most similar first */

    inq_similar_pair *lists; /* a row for each record */
    uint32_t *list_sizes;    /* INQ_NONE before the record's first search */

    /* Scratch space for one search. */
    inq_similar_pair *shortlist;
    uint32_t *touched;
    struct {
        float sum;   /* 0 between searches */
        float scale; /* the index's, here so that both share a line of the cache */
    } * scores;      /* by record */
    uint64_t *query; /* a set of terms; empty between searches */
} inq_neighbours;

/* Borrows `options`. Clear the neighbours even after a failure. */
INQ_MUST_CHECK inq_status inq_neighbours_init(inq_neighbours *neighbours, const inq_items *items,
                                              const inq_linkage_options *options);
void inq_neighbours_clear(inq_neighbours *neighbours);

/* Searches for those records that have too few neighbours left outside their group. `groups` labels
 * each record. */
INQ_MUST_CHECK inq_status inq_neighbours_refresh(inq_neighbours *neighbours, const uint32_t *groups,
                                                 const inq_plan *plan);
