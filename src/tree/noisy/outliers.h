#ifndef INQ_TREE_NOISY_OUTLIERS_H
#define INQ_TREE_NOISY_OUTLIERS_H

#include "tree/noisy/learner.h"

/* Has the answers that may be grossly wrong repeated, and corrected in the cache. A duplicate that
 * proves to be none joins the queue. The tree is left as it is. Once it `is_whole`, the answers
 * that it could not contradict are repeated too. */
INQ_MUST_CHECK inq_status inq_noisy_repeat_outliers(inq_noisy_learner *learner, bool is_whole);

#endif
