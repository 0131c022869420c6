/* Every answer between two leaves of the tree, held against the tree.
 *
 * A search or an interchange reads a few answers. Yet each item has asked about the top of the tree
 * on its way down, so all answers together know that part far better, at no further cost. */
#pragma once

#include "tree/noisy/learner.h"

typedef struct {
    uint32_t a, b, fork; /* two leaves and their last common ancestor */
    float answer, coverage;
    float residual; /* by how much the answer exceeds the path */
    float weight;   /* the inverse of its variance */
} inq_tree_residual;

/* All zeros is an empty list. Release `at` with inq_free(). */
typedef INQ_ARRAY(inq_tree_residual) inq_residuals;

/* Lists and weighs the answers. Any change to the shape of the tree calls for a new list. */
INQ_MUST_CHECK inq_status inq_residuals_list(inq_residuals *residuals,
                                             const inq_noisy_learner *learner);

/* The same for these pairs alone, by their answers in the cache. */
INQ_MUST_CHECK inq_status inq_residuals_list_pairs(inq_residuals *residuals,
                                                   const inq_noisy_learner *learner,
                                                   const inq_ranked_pairs *pairs);

/* Sets residuals and weights by the depths of the tree. All weights are 0 if it fits exactly. */
void inq_residuals_weigh(inq_residuals *residuals, const inq_noisy_learner *learner);

/* The length that an answer's error is in proportion to. */
double inq_residual_extent(const inq_noisy_learner *learner, const inq_tree_residual *r);

/* Gives the open edges the lengths that fit best, none negative, and weighs the residuals anew. */
INQ_MUST_CHECK inq_status inq_residuals_fit_lengths(inq_residuals *residuals,
                                                    inq_noisy_learner *learner);
