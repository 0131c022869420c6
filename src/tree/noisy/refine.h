#ifndef INQ_TREE_NOISY_REFINE_H
#define INQ_TREE_NOISY_REFINE_H

#include "tree/noisy/learner.h"

/* Gives each stale edge a length and a support, and interchanges neighbours where that is shorter.
 */
INQ_MUST_CHECK inq_status inq_noisy_refine(inq_noisy_learner *learner, inq_sample_limits most);

#endif
