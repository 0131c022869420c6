#ifndef INQ_TREE_NOISY_SCHEDULE_H
#define INQ_TREE_NOISY_SCHEDULE_H

#include "tree/noisy/learner.h"

/* Gives every edge of the given tree a length in the black box's unit. */
INQ_MUST_CHECK inq_status inq_noisy_remeasure(inq_noisy_learner *learner);

/* Brings all items of the queue into the tree, which may be empty, and improves it. */
INQ_MUST_CHECK inq_status inq_noisy_complete(inq_noisy_learner *learner, bool support);

#endif
