/* A tree under construction from exact distances, rooted at one of its items.
 *
 * An item's height is its distance from that root. The paths from the root to items x and y fork at
 * depth (height(x) + height(y) - d(x, y)) / 2, so one question shows where x leaves the path to y.
 * Every depth comes straight from such answers, and rounding errors do not add up. Depths that
 * differ by no more than rounding can explain are one node, so no edge has length 0.
 *
 * Rounding can still send two close relatives to neighbouring nodes, where neither would meet the
 * other. So an item is compared with the branches of all nodes within a blur of its own point. */
#ifndef INQ_TREE_EXACT_SCAFFOLD_H
#define INQ_TREE_EXACT_SCAFFOLD_H

#include "base/random.h"
#include "tree/exact/ledger.h"
#include "tree/layout.h"

/* An item on its way down. Its path is known as far as `depth`, which is on the edge above `node`
 * or at that node, and goes on by no edge that is there yet. */
typedef struct {
    uint32_t item, node;
    double depth;   /* NAN once a missing distance has stopped it */
    uint32_t group; /* once gathered, the top of the nodes that blur into its own */
    uint32_t turn;  /* breaks ties */
} inq_seeker;

typedef struct {
    double height;  /* NAN until it is known */
    uint32_t home;  /* the node that it lies on, or INQ_NONE */
    uint32_t birth; /* counts the items as they find their homes; 0 in a tree that is added to */
    uint32_t mate;  /* the item that lay on its home before it, or INQ_NONE */

    /* While missing distances keep it waiting. */
    uint32_t tried, links; /* how many settled items it has asked for its height, and measured */
    uint32_t hub;          /* the node that its place is known to be above, or at */
    double excess;         /* of its distance to an item under the hub over that one's height */
    bool guessed;
} inq_settler;

typedef struct {
    inq_ledger *ledger;
    inq_rounding rounding;
    double tie;  /* depths this close are equal */
    double blur; /* nodes this close may be mistaken for each other */
    inq_random random;

    inq_tree_nodes nodes;    /* node 0 is the root; a leaf's name is an item on it */
    INQ_ARRAY(double) depth; /* of each node */
    inq_layout layout;       /* as of the last inq_scaffold_check() */

    inq_settler *items;
    uint32_t size, root;
    inq_indices settled; /* the items that have a home, in order, with room for all */
    INQ_ARRAY(inq_seeker) seekers;
    uint32_t phases;

    uint32_t misfit[2]; /* after a failed check, a pair that the tree gets wrong */
    bool has_misfit;
} inq_scaffold;

/* The last common ancestor of two nodes of the layout. */
static inline uint32_t inq_scaffold_meet(const inq_scaffold *scaffold, uint32_t a, uint32_t b)
{
    const inq_layout *layout = &scaffold->layout;
    return layout->at[inq_layout_meet(layout, layout->place_of[a], layout->place_of[b])].node;
}

/* ---- Building (scaffold.c) ---- */

/* A tree of this one item. */
INQ_MUST_CHECK inq_status inq_scaffold_plant(inq_scaffold *scaffold, uint32_t root);

/* A copy of a tree on some of the items. */
INQ_MUST_CHECK inq_status inq_scaffold_adopt(inq_scaffold *scaffold, const inq_tree *tree);

/* Asks what the ledger wants. */
INQ_MUST_CHECK inq_status inq_scaffold_ask(inq_scaffold *scaffold);

/* Asks the heights of these items. Those that get one become the seekers, at the root. */
INQ_MUST_CHECK inq_status inq_scaffold_enter(inq_scaffold *scaffold, const uint32_t *items,
                                             size_t size);

/* The depth at which the paths to two items fork; NAN if their distance is missing. */
INQ_MUST_CHECK inq_status inq_scaffold_fork(inq_scaffold *scaffold, uint32_t a, uint32_t b,
                                            double *depth);

/* Brings each seeker to a node, its hub, splitting edges as needed. Those that end there are home,
 * and those that were stopped leave; the others remain, in groups. */
INQ_MUST_CHECK inq_status inq_scaffold_gather(inq_scaffold *scaffold);

/* The end of the group of gathered seekers that holds `first`. */
size_t inq_scaffold_group_end(const inq_scaffold *scaffold, size_t first);

/* Gives the seeker `leader` a new edge from its hub, and moves each other one of its group as far
 * along that edge as their paths agree. Gather before branching in that group again. */
INQ_MUST_CHECK inq_status inq_scaffold_branch(inq_scaffold *scaffold, size_t first, size_t end,
                                              size_t leader);

/* The tree so far. Items without a home are guessed to hang from the last point known of their
 * paths. */
INQ_MUST_CHECK inq_status inq_scaffold_export(const inq_scaffold *scaffold, inq_tree **tree);
void inq_scaffold_clear(inq_scaffold *scaffold);

/* ---- Around missing distances (missing.c); these rely on the layout ---- */

/* Infers the height of an item that has no distance to the root, if the tree so far allows it. */
INQ_MUST_CHECK inq_status inq_scaffold_triangulate(inq_scaffold *scaffold, uint32_t item);

/* How far the seeker follows the heavy path from the place `path`, when it has no distance to the
 * item at the end. If that is not sure, it may go farther. */
INQ_MUST_CHECK inq_status inq_scaffold_sound(inq_scaffold *scaffold, const inq_seeker *seeker,
                                             uint32_t path, double *depth, bool *is_sure);

/* Ends a deadlock among these items, all of which have just failed to find a place: one becomes a
 * seeker, or the root. */
INQ_MUST_CHECK inq_status inq_scaffold_guess(inq_scaffold *scaffold, inq_indices *waiting);

/* ---- The two methods ---- */

/* Gives a home to every item that has none. */
INQ_MUST_CHECK inq_status inq_insert_items(inq_scaffold *scaffold);

/* Starts from an empty scaffold, and leaves out the items that meet a missing distance. */
INQ_MUST_CHECK inq_status inq_peel_longest_paths(inq_scaffold *scaffold);

/* ---- Checking (check.c, witness.c) ---- */

/* By how much the tree misses this distance between two items that are home. */
double inq_scaffold_error(const inq_scaffold *scaffold, uint32_t a, uint32_t b, double distance);

/* Lays the tree out and holds it against the ledger's entries from `first` on. INQ_CONTRADICTION
 * leaves a misfit, and no message. */
INQ_MUST_CHECK inq_status inq_scaffold_check(inq_scaffold *scaffold, size_t first);

/* Holds the finished tree against every answer and against spare pairs, or all pairs. Those that
 * the ledger does not keep are counted in the summary. */
INQ_MUST_CHECK inq_status inq_scaffold_verify(inq_scaffold *scaffold, bool all,
                                              inq_tree_summary *summary);

/* Traces the misfit to three or four items that fit no tree, and fails with their story. */
INQ_MUST_CHECK inq_status inq_scaffold_explain(inq_scaffold *scaffold, inq_tree_summary *summary);

#endif
