/* The tree while it is being learned: binary, and hung from one of its leaves.
 *
 * Work alternates between reading a frozen tree, which any number of threads may do, and a few
 * changes followed by inq_binary_arrange(). That numbers the nodes in preorder, so that a subtree
 * is a range of numbers and so is each path that keeps to first children. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "tree/noisy/tuning.h"

/* One side of an edge, the edge included: 2 * node for what lies below the edge above that node,
 * and one more for the rest of the tree. */
typedef uint32_t inq_clade;

/* A clade as seen from its edge's far end. Noise builds up along the edges, so the best average of
 * its leaves weighs the two halves of each fork by their inverse variances (Felsenstein, 1973). */
typedef struct {
    float variance;   /* of that average, in units of length */
    float offset;     /* the distance to the nearest leaf */
    uint32_t nearest; /* that leaf's item */
} inq_clade_summary;

typedef struct {
    uint32_t parent, child[2];
    uint32_t item;  /* INQ_NONE unless a leaf */
    float length;   /* of the edge above; never negative */
    float support;  /* NAN until the edge is weighed */
    bool stale;     /* the edge above has not been weighed since its surroundings changed */
    bool arbitrary; /* it is one of the forks that stand for a large polytomy */

    /* Set by inq_binary_arrange(). */
    uint64_t given; /* the fingerprint of the given items at or below; 0 if there are none */
    uint32_t leaves;
    uint32_t rank; /* likewise, but of the branches of a polytomy only the largest counts */
    uint32_t tip;  /* the leaf that first children lead to */
    uint32_t
        larger[2]; /* the nearest node down that path, and up it, whose second child ranks higher */
    float depth;
    float log_rank;
    float height, height_variance; /* the mean and the variance of the paths down to its leaves */
    inq_clade_summary summary[2];  /* of the clades below and above */
} inq_binary_node;

/* Node 0 is the root leaf, and node 1 its only child. */
typedef struct {
    inq_binary_node *nodes, *spare;
    uint32_t size;
    uint32_t *leaf_of;     /* by item; INQ_NONE for one that is not in the tree */
    uint32_t given;        /* the items before this came in a tree whose shape must be kept */
    bool short_searches;   /* for lack of budget; they cannot average a noisy leaf away */
    float leaf_noise;      /* the variance of a leaf itself */
    const float *coverage; /* by item, or null; a leaf with less is noisier */
} inq_binary_tree;

/* An empty tree with room for this many items. */
INQ_MUST_CHECK inq_status inq_binary_open(inq_binary_tree *tree, uint32_t items);
void inq_binary_close(inq_binary_tree *tree);

/* Adds a node as the next child of `parent`, which is INQ_NONE for the root. */
uint32_t inq_binary_add(inq_binary_tree *tree, uint32_t parent, uint32_t item, float length);

/* A point on the edge above `node`, and the length of an edge that would hang from it. */
typedef struct {
    uint32_t node;
    float height, pendant;
    bool arbitrary; /* the point lies in a polytomy, and ties with too many others to try */
} inq_attachment;

void inq_binary_attach(inq_binary_tree *tree, uint32_t item, inq_attachment attachment);

/* Moves the subtree of `node`, whose parent is not the root, to an attachment outside it. */
void inq_binary_move(inq_binary_tree *tree, uint32_t node, inq_attachment attachment);

/* One child of `node` is to change places with the sibling of `node`. */
typedef struct {
    uint32_t node;
    int child;
    float length, support; /* of the edge above `node`, afterwards */
    float merit;
} inq_interchange;

typedef INQ_ARRAY(inq_interchange) inq_interchanges;

/* Makes them in order of merit, skipping edges that are stale or that an earlier one made so. */
void inq_binary_interchange(inq_binary_tree *tree, inq_interchanges *moves);

void inq_binary_arrange(inq_binary_tree *tree);

/* A hash of a given item, or 0. The fingerprint of a set is the exclusive or of its members'. */
static inline uint64_t inq_binary_fingerprint(const inq_binary_tree *tree, uint32_t item)
{
    return item < tree->given ? inq_mix(item + 1) : 0;
}

static inline bool inq_binary_is_leaf(const inq_binary_tree *tree, uint32_t node)
{
    return tree->nodes[node].item != INQ_NONE;
}

static inline uint32_t inq_binary_sibling(const inq_binary_tree *tree, uint32_t node)
{
    const inq_binary_node *parent = &tree->nodes[tree->nodes[node].parent];
    return parent->child[parent->child[0] == node];
}

/* Does the edge above `node` touch a subtree of new items? Others stay as they were given. */
static inline bool inq_binary_is_open(const inq_binary_tree *tree, uint32_t node)
{
    const inq_binary_node *nodes = tree->nodes, *n = &nodes[node];
    return !n->given || (node > 1 && !nodes[inq_binary_sibling(tree, node)].given) ||
           (n->item == INQ_NONE && !(nodes[n->child[0]].given && nodes[n->child[1]].given));
}

/* Is `node` at or below `top`, which is not the root? */
static inline bool inq_binary_holds(const inq_binary_tree *tree, uint32_t top, uint32_t node)
{
    return node - top < 2 * tree->nodes[top].leaves - 1;
}

static inline inq_clade inq_clade_below(uint32_t node)
{
    return 2 * node;
}

static inline inq_clade inq_clade_above(uint32_t node)
{
    return 2 * node + 1;
}

static inline const inq_clade_summary *inq_clade_summary_of(const inq_binary_tree *tree,
                                                            inq_clade clade)
{
    return &tree->nodes[clade / 2].summary[clade % 2];
}

/* Gives the two clades into which a clade forks, or false if it is a single leaf. */
static inline bool inq_clade_fork(const inq_binary_tree *tree, inq_clade clade, inq_clade halves[2])
{
    const uint32_t node = clade / 2;
    const inq_binary_node *n = &tree->nodes[node];
    if (clade == inq_clade_below(node)) {
        halves[0] = inq_clade_below(n->child[0]);
        halves[1] = inq_clade_below(n->child[1]);
        return n->item == INQ_NONE;
    }
    halves[0] = inq_clade_below(inq_binary_sibling(tree, node));
    halves[1] = inq_clade_above(n->parent);
    return n->parent != 0;
}

/* A few leaves that stand for a clade. */
typedef struct {
    uint32_t size;
    uint32_t item[INQ_MOST_REPRESENTATIVES];
    float weight[INQ_MOST_REPRESENTATIVES]; /* they sum to 1 */
    float offset[INQ_MOST_REPRESENTATIVES]; /* from the far end of the clade's edge */
    float variance;                         /* of the clade, were these its only leaves */
} inq_representatives;

/* Picks up to `size` leaves. Those picked for a smaller size are among them. */
void inq_clade_sample(const inq_binary_tree *tree, inq_clade clade, uint32_t size,
                      inq_representatives *sample);
