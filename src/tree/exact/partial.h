/* A tree under construction from exact distances, rooted at one of its items.
 *
 * An item's height is its distance from that root. The paths from the root to items x and y fork at
 * depth (height(x) + height(y) - d(x, y)) / 2, so one question shows where x leaves the path to y.
 * Every depth comes straight from such answers, and rounding errors do not add up. Depths that
 * differ by no more than rounding can explain are one node, so no edge has length 0.
 *
 * Rounding can still send two close relatives to neighbouring nodes, where neither would meet the
 * other. So an item is compared with the branches of all nodes that are near its own point. */
#pragma once

#include "base/random.h"
#include "tree/build.h"
#include "tree/exact/metric.h"

/* An item on its way down. Its path is known as far as `depth`, which is on the edge above `node`
 * or at that node, and goes on by no edge that is there yet. */
typedef struct {
    uint32_t item, node;
    double depth;   /* NAN once a missing distance has stopped it */
    uint32_t group; /* the highest node that a chain of near ones links to `node` */
    uint32_t rank;  /* breaks ties in sorting */
} inq_tree_cursor;

typedef struct {
    double height;  /* NAN until it is known */
    uint32_t node;  /* that the item lies on; INQ_NONE until it is placed */
    uint32_t order; /* counts the items from 1 as they are placed; 0 in a tree that is added to */
    uint32_t previous; /* the item that was placed on the same node before it, or INQ_NONE */

    /* For an item that missing distances keep waiting. */
    uint32_t tried;    /* the placed items that it has been asked with, to infer its height */
    uint32_t measured; /* those of them that gave a distance */
    uint32_t hub;      /* the node that its place is known to be above, or at */
    double excess;     /* its distance to any item under the hub, less that item's height */
    bool guessed;
} inq_placement;

typedef struct {
    inq_metric *metric;
    inq_rounding rounding;
    double tolerance; /* depths this close are equal */
    double near;      /* nodes this close may be mistaken for each other */
    inq_random random;

    inq_tree_nodes nodes;    /* node 0 is the root; a leaf's name is an item on it */
    INQ_ARRAY(double) depth; /* of each node */
    size_t given_nodes;      /* the first so many owe their depths to no answer */
    inq_layout layout;       /* as of the last inq_partial_lay_out() */

    inq_placement *items;
    uint32_t size, root;
    inq_indices placed; /* in order, with room for all items */
    INQ_ARRAY(inq_tree_cursor) cursors;
    uint32_t phases;

    uint32_t misfit[2]; /* after a failed check, a pair that the tree gets wrong */
    bool has_misfit;
} inq_partial_tree;

static inline bool inq_partial_has(const inq_partial_tree *tree, uint32_t item)
{
    return tree->items[item].node != INQ_NONE;
}

INQ_MUST_CHECK static inline inq_status inq_partial_lay_out(inq_partial_tree *tree)
{
    return inq_layout_set(&tree->layout, tree->nodes.at, tree->nodes.size);
}

/* The last common ancestor of two nodes of the layout. */
static inline uint32_t inq_partial_meet(const inq_partial_tree *tree, uint32_t a, uint32_t b)
{
    const inq_layout *layout = &tree->layout;
    return layout->at[inq_layout_meet(layout, layout->place_of[a], layout->place_of[b])].node;
}

/* Makes a tree of this one item. */
INQ_MUST_CHECK inq_status inq_partial_start(inq_partial_tree *tree, uint32_t root);

/* Copies a tree on some of the items. */
INQ_MUST_CHECK inq_status inq_partial_import(inq_partial_tree *tree, const inq_tree *given);

/* Asks what the metric wants, and widens the tolerances as the answers require. */
INQ_MUST_CHECK inq_status inq_partial_ask(inq_partial_tree *tree);

/* The depth at which the paths to two items fork; NAN if their distance is missing. */
INQ_MUST_CHECK inq_status inq_partial_fork(inq_partial_tree *tree, uint32_t a, uint32_t b,
                                           double *depth);

/* Brings each cursor to a node, its hub, splitting edges as needed. Items that end there are
 * placed, and stopped cursors are dropped; the others remain, sorted by group. */
INQ_MUST_CHECK inq_status inq_partial_group(inq_partial_tree *tree);

/* The end of the group of cursors that holds `first`. */
size_t inq_partial_group_end(const inq_partial_tree *tree, size_t first);

/* Gives the cursor `pivot` a new edge from its hub, and moves each other one of its group as far
 * along that edge as their paths agree. Group the cursors anew before branching there again. */
INQ_MUST_CHECK inq_status inq_partial_branch(inq_partial_tree *tree, size_t first, size_t end,
                                             size_t pivot);

/* The tree so far. Items that are not placed are guessed to hang from the last point known of their
 * paths. */
INQ_MUST_CHECK inq_status inq_partial_export(const inq_partial_tree *tree, inq_tree **result);
void inq_partial_clear(inq_partial_tree *tree);
