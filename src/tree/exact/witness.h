#ifndef INQ_TREE_EXACT_WITNESS_H
#define INQ_TREE_EXACT_WITNESS_H

#include "tree/exact/partial.h"

/* Traces the misfit to three or four items that fit no tree, proves their distances, and fails with
 * a message that shows them. Never INQ_OK. */
INQ_MUST_CHECK inq_status inq_partial_find_witness(inq_partial_tree *tree,
                                                   inq_tree_summary *summary);

#endif
