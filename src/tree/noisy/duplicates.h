#ifndef INQ_TREE_NOISY_DUPLICATES_H
#define INQ_TREE_NOISY_DUPLICATES_H

#include "tree/noisy/learner.h"

/* Asks the distance from item 0 to all new items, and sets `duplicate_of`. */
INQ_MUST_CHECK inq_status inq_noisy_find_duplicates(inq_noisy_learner *learner);

/* Adds those that all the answers show in the end. They stay in the tree, for the export to move.
 */
INQ_MUST_CHECK inq_status inq_noisy_merge_duplicates(inq_noisy_learner *learner);

#endif
