#ifndef INQ_TREE_ROOT_H
#define INQ_TREE_ROOT_H

#include <inquest/tree.h>

/* If `model`, a tree on some of the leaves, has a root with two children, roots the tree alike. */
INQ_MUST_CHECK inq_status inq_tree_root_like(inq_tree *tree, const inq_tree *model);

#endif
