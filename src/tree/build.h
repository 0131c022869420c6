/* From a learner's nodes to a tree fit to print, and back. */
#pragma once

#include "tree/layout.h"

/* Makes a learner's result from nodes in any order, with exactly one root; `name` is the item.
 * Nodes that lead to no item are dropped, an item on an inner node (the root, say) becomes a leaf,
 * nodes with two neighbours are dissolved, and negative lengths become 0. Copies the names, and
 * marks no item as guessed. */
INQ_MUST_CHECK inq_status inq_tree_build(const inq_tree_node *nodes, size_t size,
                                         const inq_names *names, inq_tree **tree);

/* Turns the edges between `root` and the old root around. The order of the nodes stays. */
void inq_tree_nodes_reroot(inq_tree_node *nodes, uint32_t root);

/* Drops the nodes that lead to no name, dissolves those with one child, and puts the rest in
 * preorder, larger subtrees first. */
INQ_MUST_CHECK inq_status inq_tree_nodes_tidy(inq_tree_nodes *nodes);

/* Makes tidy nodes binary, by adding edges of length 0 that have no support. The root may keep
 * three children. */
INQ_MUST_CHECK inq_status inq_tree_nodes_resolve(inq_tree_nodes *nodes);

/* Leaves out each inner edge of length 0, from tidy nodes. */
INQ_MUST_CHECK inq_status inq_tree_nodes_collapse(inq_tree_nodes *nodes);

/* Fills an empty array with a tidy copy of the tree's nodes, in which only leaves have names: their
 * indices in `names`. INQ_BAD_INPUT if a leaf is nameless, repeated or not among them. */
INQ_MUST_CHECK inq_status inq_tree_match(const inq_tree *tree, const inq_names *names,
                                         inq_tree_nodes *copy);
