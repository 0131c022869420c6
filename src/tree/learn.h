/* The methods of inq_tree_learn(). Each gets nothing null, some name, and a zeroed summary. */
#pragma once

#include "tree/build.h"

typedef inq_status inq_tree_learner(inq_oracle *oracle, const inq_names *names,
                                    const inq_tree_options *options, const inq_plan *plan,
                                    inq_tree **tree, inq_tree_summary *summary);

inq_tree_learner inq_tree_learn_exact; /* by insertion or by longest paths */
inq_tree_learner inq_tree_learn_noisy;
