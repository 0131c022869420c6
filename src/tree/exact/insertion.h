#ifndef INQ_TREE_EXACT_INSERTION_H
#define INQ_TREE_EXACT_INSERTION_H

#include "tree/exact/partial.h"

/* Places every item that the tree lacks. */
INQ_MUST_CHECK inq_status inq_partial_insert_rest(inq_partial_tree *tree);

#endif
