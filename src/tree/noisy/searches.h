/* Many searches at once, against one frozen tree. */
#pragma once

#include "tree/noisy/learner.h"

/* An item or subtree in search of its place. */
typedef struct {
    uint32_t item; /* a new item; INQ_NONE for a subtree */
    uint32_t node; /* the top of that subtree, below node 1 */

    /* What was found. */
    inq_attachment attachment;
    float noise;    /* the misfit for each answer, or NAN if there were too few */
    float gain;     /* of a subtree: the log-likelihood that it would win by moving */
    bool cut_short; /* by the budget */
    uint32_t copy;  /* of a new item: an item of the tree at distance 0, or INQ_NONE */
} inq_search_job;

INQ_MUST_CHECK inq_status inq_noisy_search_all(inq_noisy_learner *learner, inq_search_job *jobs,
                                               size_t size);
