/* After screening, these steps are repeated until the findings are complete and stand:
 *
 * 1. Choose the items to drop, and ask the rest (drop.c).
 * 2. Ask a covering array, which repeats the passes and reaches larger sizes (covering.c).
 * 3. Ask alone the pairs that resemble the conflicts, in case they were masked (prediction.c).
 * 4. Audit the result (audit.c).
 *
 * If there is no conflict or one is masked, masked ones are sought too. Control questions end the
 * run. A graph takes only steps 2 and 4. */
#pragma once

#include "conflicts/audit.h"
#include "conflicts/covering.h"

/* Starts as zeros. */
typedef struct {
    inq_conflict_audit audit;
    inq_covering covering;
    uint32_t screened; /* every combination of up to this many items has had a pass already */
    uint32_t covers;   /* the passes that each has had in all */
    uint32_t unmasked; /* one more than the findings' version when masks were last sought */

    inq_independent_set kept; /* all but the items to drop */
    bool kept_pass;
    inq_indices guessed_needs;
    inq_indices heaviest; /* if failure follows the size of a set */
} inq_completion;

/* Starts the audit of the searches. `completion` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_completion_init(inq_completion *completion,
                                              inq_group_searches *searches);
void inq_completion_clear(inq_completion *completion);

INQ_MUST_CHECK inq_status inq_completion_run(inq_completion *completion);
