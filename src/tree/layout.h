/* A tree in preorder with larger subtrees first, after Sleator and Tarjan. Every subtree and every
 * heavy path (one that always takes the largest child) is then a run of places, and the way from a
 * node to the root meets at most log2 n heavy paths. */
#pragma once

#include "tree/tree.h"

typedef struct {
    uint32_t node;        /* its index among the nodes that were laid out */
    uint32_t parent, end; /* places, like all that follow; the subtree stops before `end` */
    uint32_t top, bottom; /* of its heavy path */
} inq_place;

/* All zeros is an empty layout. */
typedef struct {
    inq_place *at;
    uint32_t *place_of; /* each node */
    uint32_t size;
} inq_layout;

/* Replaces the layout by that of these nodes, which come in any order. Linear time. */
INQ_MUST_CHECK inq_status inq_layout_set(inq_layout *layout, const inq_tree_node *nodes,
                                         size_t size);
void inq_layout_clear(inq_layout *layout);

/* The place of the last common ancestor of two places. */
static inline uint32_t inq_layout_meet(const inq_layout *layout, uint32_t a, uint32_t b)
{
    const inq_place *at = layout->at;
    while (at[a].top != at[b].top) {
        if (at[a].top > at[b].top)
            a = at[at[a].top].parent;
        else
            b = at[at[b].top].parent;
    }
    return INQ_MIN(a, b);
}
