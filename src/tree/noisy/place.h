#ifndef INQ_TREE_NOISY_PLACE_H
#define INQ_TREE_NOISY_PLACE_H

#include "tree/noisy/learner.h"

/* Searches places for the next `count` items of the queue, and attaches those that do not crowd
 * each other. One whose search is cut short is postponed, or in the end guessed. */
INQ_MUST_CHECK inq_status inq_noisy_place(inq_noisy_learner *learner, size_t count);

/* Moves the subtrees that fit much better elsewhere, and leaves stale only the edges that this
 * changes. If there are more than `most`, those on the longest edges search, as they have most to
 * gain. */
INQ_MUST_CHECK inq_status inq_noisy_regraft(inq_noisy_learner *learner, size_t most,
                                            uint32_t *moves);

#endif
