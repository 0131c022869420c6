#ifndef INQ_TREE_EXACT_CRITICAL_H
#define INQ_TREE_EXACT_CRITICAL_H

#include "tree/exact/partial.h"

/* Lists the numbers of the pairs whose answer could be wrong without clashing with any other. The
 * tree must be whole and laid out, and fit all its answers. */
INQ_MUST_CHECK inq_status inq_partial_find_critical(const inq_partial_tree *tree,
                                                    inq_indices *critical);

#endif
