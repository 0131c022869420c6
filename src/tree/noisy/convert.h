#ifndef INQ_TREE_NOISY_CONVERT_H
#define INQ_TREE_NOISY_CONVERT_H

#include "tree/noisy/learner.h"

/* Starts from the user's tree. `ranks` holds the item of each node, as inq_tree_match(). */
INQ_MUST_CHECK inq_status inq_noisy_import(inq_noisy_learner *learner, const inq_tree *given,
                                           const uint32_t *ranks);

/* Does the user's tree have the split that the inner edge above `node` makes, and no other edge? */
bool inq_noisy_must_keep(const inq_noisy_learner *learner, uint32_t node);

INQ_MUST_CHECK inq_status inq_noisy_export(const inq_noisy_learner *learner, bool support,
                                           inq_tree **result);

#endif
