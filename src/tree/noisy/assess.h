#ifndef INQ_TREE_NOISY_ASSESS_H
#define INQ_TREE_NOISY_ASSESS_H

#include "tree/noisy/learner.h"

/* Completes `guessed`, and counts the missing answers and the groups. */
INQ_MUST_CHECK inq_status inq_noisy_assess(inq_noisy_learner *learner, inq_tree_summary *summary);

#endif
