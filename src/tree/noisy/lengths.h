#ifndef INQ_TREE_NOISY_LENGTHS_H
#define INQ_TREE_NOISY_LENGTHS_H

#include "tree/noisy/residuals.h"

/* Gives the open edges the lengths that fit best, none negative, and weighs the residuals anew. */
INQ_MUST_CHECK inq_status inq_residuals_fit_lengths(inq_residuals *residuals,
                                                    inq_noisy_learner *learner);

#endif
