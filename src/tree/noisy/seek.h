/* Many searches at once, against one frozen draft. */
#ifndef INQ_TREE_NOISY_SEEK_H
#define INQ_TREE_NOISY_SEEK_H

#include "tree/noisy/learner.h"

/* An item or subtree in search of its place. */
typedef struct {
    uint32_t item; /* a newcomer, or INQ_NONE and ... */
    uint32_t node; /* ... the top of a subtree, below node 1 */

    /* What was found. */
    inq_spot spot;
    float noise;    /* the misfit for each answer, or NAN if there were too few */
    float gain;     /* of a subtree: the log-likelihood that it would win by moving */
    bool cut_short; /* by the budget */
    uint32_t copy;  /* of a newcomer: an item of the draft at distance 0, or INQ_NONE */
} inq_quest;

INQ_MUST_CHECK inq_status inq_learner_seek(inq_learner *learner, inq_quest *quests, size_t size);

#endif
