#ifndef INQ_TREE_EXACT_LEARN_H
#define INQ_TREE_EXACT_LEARN_H

#include <inquest/tree.h>

/* inq_tree_learn() for INQ_TREE_EXACT and INQ_TREE_LONGEST_PATH. */
INQ_MUST_CHECK inq_status inq_tree_learn_exact(inq_oracle *oracle, const inq_names *names,
                                               const inq_tree_options *options,
                                               const inq_plan *plan, inq_tree **tree,
                                               inq_tree_summary *summary);

#endif
