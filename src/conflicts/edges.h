/* Edge detection: the learner for the promise that every conflict is a pair. */
#pragma once

#include "conflicts/completion.h"

INQ_MUST_CHECK inq_status inq_conflicts_learn_edges(inq_group_searches *searches,
                                                    inq_completion *completion,
                                                    const inq_conflicts_options *options);
