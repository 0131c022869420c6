/* Disjoint sets of the numbers below some size, which only ever merge. This is weighted quick-find:
 * a set is found by one look at `leader`, and its members can be listed. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint32_t count;   /* of sets */
    uint32_t *leader; /* of each element: the member that stands for its set */
    uint32_t *next;   /* a circular list through each set */
    uint32_t *size;   /* of each set, at its leader */
} inq_union_find;

/* Each element starts alone. On failure there is nothing to clear, but clearing is harmless. */
INQ_MUST_CHECK inq_status inq_union_find_init(inq_union_find *sets, uint32_t elements);
void inq_union_find_clear(inq_union_find *sets);

/* Merges the sets of two elements; false if they were one already. The larger set keeps its leader,
 * and that of `a` does in a tie. */
bool inq_union_find_join(inq_union_find *sets, uint32_t a, uint32_t b);

/* The number of sets with a member that is not marked in `ignored`. */
uint32_t inq_union_find_count_without(const inq_union_find *sets, const bool *ignored);
