/* From the findings of a run to the list of conflicts that its caller gets. */
#pragma once

#include "conflicts/completion.h"

/* What a learner has beside its findings. */
typedef struct {
    inq_independent_set kept; /* all but the items to drop */
    bool kept_pass;
    inq_indices guessed_needs;
} inq_conflict_advice;

/* Makes a result if `status` allows one, and returns that status or a failure of its own. `advice`
 * is null for a graph, whose edges get no notes. */
INQ_MUST_CHECK inq_status inq_conflicts_conclude(inq_status status, inq_group_testing *testing,
                                                 const inq_completion *completion,
                                                 const inq_conflict_advice *advice,
                                                 inq_conflicts **conflicts);
