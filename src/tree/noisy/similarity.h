#ifndef INQ_TREE_NOISY_SIMILARITY_H
#define INQ_TREE_NOISY_SIMILARITY_H

#include "tree/noisy/learner.h"

/* Asks the distances from item 0 to itself and to the next few. INQ_BAD_INPUT if the answers look
 * like similarities. */
INQ_MUST_CHECK inq_status inq_noisy_refuse_similarities(inq_noisy_learner *learner);

#endif
