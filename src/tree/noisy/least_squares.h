#ifndef INQ_TREE_NOISY_LEAST_SQUARES_H
#define INQ_TREE_NOISY_LEAST_SQUARES_H

#include "tree/noisy/learner.h"

/* Asks nothing, but fits the open edges to all answers so far, and interchanges neighbours where
 * that fits better by `least_lead` standard deviations. Which edges are stale is lost. */
INQ_MUST_CHECK inq_status inq_noisy_fit_all(inq_noisy_learner *learner, double least_lead);

#endif
