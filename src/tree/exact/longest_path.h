#ifndef INQ_TREE_EXACT_LONGEST_PATH_H
#define INQ_TREE_EXACT_LONGEST_PATH_H

#include "tree/exact/partial.h"

/* Starts from an empty tree, and leaves out the items that meet a missing distance. */
INQ_MUST_CHECK inq_status inq_partial_by_longest_paths(inq_partial_tree *tree);

#endif
