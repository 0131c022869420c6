/* The learner for distances that only estimate path lengths. */
#ifndef INQ_TREE_NOISY_LEARN_H
#define INQ_TREE_NOISY_LEARN_H

#include <inquest/tree.h>

/* As inq_tree_learn(), with nothing null, at least one name, and a zeroed summary. */
INQ_MUST_CHECK inq_status inq_tree_learn_noisy(inq_oracle *oracle, const inq_names *names,
                                               const inq_tree_options *options,
                                               const inq_plan *plan, inq_tree **tree,
                                               inq_tree_summary *summary);

#endif
