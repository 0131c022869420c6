/* Every answer between two leaves of the draft, held against the draft.
 *
 * A search or an interchange reads a few answers. Yet each item has asked about the top of the tree
 * on its way down, so all answers together know that part far better, at no further cost. */
#ifndef INQ_TREE_NOISY_CENSUS_H
#define INQ_TREE_NOISY_CENSUS_H

#include "tree/noisy/learner.h"

typedef struct {
    uint32_t a, b, fork; /* two leaves and their last common ancestor */
    float answer;
    float residual; /* by how much the answer exceeds the path */
    float weight;   /* the inverse of its variance */
} inq_observation;

/* All zeros is an empty census. Release `at` with inq_free(). */
typedef INQ_ARRAY(inq_observation) inq_census;

/* Lists and weighs the answers. Any change to the shape of the draft calls for a new census. */
INQ_MUST_CHECK inq_status inq_census_take(inq_census *census, const inq_learner *learner);

/* Sets residuals and weights by the depths of the draft. All weights are 0 if it fits exactly. */
void inq_census_weigh(inq_census *census, const inq_learner *learner);

/* Gives the open edges the lengths that fit best, none negative (lengths.c). */
INQ_MUST_CHECK inq_status inq_census_fit_lengths(inq_census *census, inq_learner *learner);

#endif
