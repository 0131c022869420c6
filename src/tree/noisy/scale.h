#ifndef INQ_TREE_NOISY_SCALE_H
#define INQ_TREE_NOISY_SCALE_H

#include "tree/noisy/learner.h"

/* Brings the ceiling and the typical distance up to date with the answers. May ask a few more. */
INQ_MUST_CHECK inq_status inq_noisy_calibrate(inq_noisy_learner *learner);

/* Are the lengths of the given tree in the black box's unit? The distances from item 0 to the first
 * few must be known. */
bool inq_noisy_agrees_with_given(const inq_noisy_learner *learner);

#endif
