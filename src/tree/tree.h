/* The inside of a tree. */
#pragma once

#include <inquest/tree.h>

#include "base/memory.h"
#include "io/source.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_tree, inq_tree_free)

typedef struct {
    uint32_t parent;        /* INQ_NONE for the root */
    uint32_t name;          /* an index into names, or INQ_NONE */
    double length, support; /* of the edge to the parent; support is NAN if there is none */
} inq_tree_node;

typedef INQ_ARRAY(inq_tree_node) inq_tree_nodes;

/* A node without a support value. */
static inline inq_tree_node inq_tree_node_of(uint32_t parent, uint32_t name, double length)
{
    return (inq_tree_node){.parent = parent, .name = name, .length = length, .support = NAN};
}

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

/* If `model`, a tree on some of the leaves, has a root with two children, roots the tree alike. */
INQ_MUST_CHECK inq_status inq_tree_root_like(inq_tree *tree, const inq_tree *model);
