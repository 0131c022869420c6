/* Placing items whose distances are partly missing. These rely on the layout. */
#ifndef INQ_TREE_EXACT_MISSING_H
#define INQ_TREE_EXACT_MISSING_H

#include "tree/exact/partial.h"

/* Asks the heights of these items, or infers them where the distance to the root is missing. Each
 * that gets one is given a cursor at the root. */
INQ_MUST_CHECK inq_status inq_partial_find_heights(inq_partial_tree *tree, const uint32_t *items,
                                                   size_t size);

/* How far the cursor follows the heavy path from the place `path`, when it has no distance to the
 * item at the end. If that is not sure, it may go farther. */
INQ_MUST_CHECK inq_status inq_partial_infer_fork(inq_partial_tree *tree,
                                                 const inq_tree_cursor *cursor, uint32_t path,
                                                 double *depth, bool *is_sure);

/* Ends a deadlock among these items, all of which have just failed to find a place: one gets a
 * cursor, or becomes the root. */
INQ_MUST_CHECK inq_status inq_partial_guess(inq_partial_tree *tree, inq_indices *waiting);

#endif
