/* From the findings of a run to the list of conflicts that its caller gets. */
#pragma once

#include "conflicts/completion.h"

/* The run has `finished` unless its budget was spent. A graph gets no notes and no items to drop.
 */
INQ_MUST_CHECK inq_status inq_conflicts_conclude(inq_group_testing *testing,
                                                 const inq_completion *completion, bool finished,
                                                 inq_conflicts **conflicts);
