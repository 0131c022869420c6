/* What trees, alignments and matrices have in common as black boxes. */
#pragma once

#include <inquest/oracle.h>

/* The first member of a struct, which its functions receive as `self`. */
typedef struct {
    uint32_t size;                                               /* the number of items */
    double (*measure)(const void *self, uint32_t a, uint32_t b); /* NAN if it cannot tell */
    void (*free)(void *self);

    /* In place of `measure`, where that needs memory. `*scratch` starts each round as null, and is
     * released at its end. */
    inq_status (*compute)(const void *self, void **scratch, uint32_t a, uint32_t b, double *value);
    void (*free_scratch)(void *scratch);

    /* Optional: has the processor load an item's data, which a question is about to need. */
    void (*prefetch)(const void *self, uint32_t item);

    /* Optional, as in inq_facts. */
    double (*weight)(const void *self, uint32_t a, uint32_t b);
    inq_status (*rare_traits)(const void *self, uint32_t *traits);
} inq_distances;

/* By `compute` or `measure`. The caller releases `*scratch`, unless that stays null. */
INQ_MUST_CHECK inq_status inq_distances_get(const inq_distances *distances, void **scratch,
                                            uint32_t a, uint32_t b, double *value);

/* A re-entrant and cheap oracle. Takes over `distances`, which is freed on failure too. */
INQ_MUST_CHECK inq_status inq_oracle_from_distances(inq_distances *distances, inq_oracle **oracle);

/* Those of an oracle that this function has made. */
const inq_distances *inq_oracle_distances(const inq_oracle *oracle);
