/* The inside of a tree, and how learners and readers make one. */
#ifndef INQ_TREE_TREE_H
#define INQ_TREE_TREE_H

#include <inquest/tree.h>

#include "base/memory.h"

typedef struct {
    uint32_t parent;        /* INQ_NONE for the root */
    uint32_t name;          /* an index into names, or INQ_NONE */
    double length, support; /* of the edge to the parent; support is NAN if there is none */
} inq_tree_node;

typedef INQ_ARRAY(inq_tree_node) inq_tree_nodes;

struct inq_tree {
    inq_tree_nodes nodes; /* in preorder */
    inq_names *names;
    bool *guessed; /* by name; null unless a learner built the tree */
    int digits;    /* that lengths are written with; 0 if the tree came without lengths */
    uint32_t followers;
};

enum {
    INQ_TREE_ALL_DIGITS = 12
};

/* Makes a learner's result from nodes in any order, with exactly one root; `name` is the item.
 * Nodes that lead to no item are dropped, an item on an inner node (the root, say) becomes a leaf,
 * nodes with two neighbours are dissolved, and negative lengths become 0. Copies the names,
 * and takes none for guessed. */
INQ_MUST_CHECK inq_status inq_tree_build(const inq_tree_node *nodes, size_t size,
                                         const inq_names *names, inq_tree **tree);

/* For each node, the index in `names` of the leaf that it is, or INQ_NONE if it is an inner node.
 * INQ_BAD_INPUT if a leaf is nameless, repeated or not among the names. */
INQ_MUST_CHECK inq_status inq_tree_match(const inq_tree *tree, const inq_names *names,
                                         uint32_t **items);

/* If `model`, a tree on some of the leaves, has a root with two children, roots the tree alike. */
INQ_MUST_CHECK inq_status inq_tree_root_like(inq_tree *tree, const inq_tree *model);

/* Turns the edges between `root` and the old root around. The order of the nodes stays. */
void inq_tree_nodes_reroot(inq_tree_node *nodes, uint32_t root);

/* Drops the nodes that lead to no name, dissolves those with one child, and puts the rest in
 * preorder, larger subtrees first. */
INQ_MUST_CHECK inq_status inq_tree_nodes_tidy(inq_tree_nodes *nodes);

#endif
