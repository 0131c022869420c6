/* Edge detection: the learner for the promise that every conflict is a pair. */
#pragma once

#include <inquest/conflicts.h>

/* As inq_conflicts_learn(), for options that have been checked. */
INQ_MUST_CHECK inq_status inq_conflicts_learn_edges(inq_oracle *oracle, const inq_names *names,
                                                    const inq_conflicts_options *options,
                                                    const inq_plan *plan,
                                                    inq_conflicts **conflicts);
