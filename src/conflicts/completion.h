/* After screening: covers and audits by turns, until the findings are complete and stand. */
#pragma once

#include "conflicts/audit.h"
#include "conflicts/covering.h"

/* Starts as zeros. */
typedef struct {
    inq_conflict_audit audit;
    inq_covering covering;
    uint32_t screened; /* every combination of up to this many items has had a pass already */
    uint32_t covers;   /* the passes that each has had in all */
} inq_completion;

void inq_completion_clear(inq_completion *completion);

/* Has each combination without a finding pass as often as the rate of hidden failures requires. */
INQ_MUST_CHECK inq_status inq_completion_cover(inq_completion *completion);

/* Repeats `iterate`, which should cover and then audit, until that changes nothing. */
INQ_MUST_CHECK inq_status inq_completion_run(inq_completion *completion,
                                             inq_status (*iterate)(void *context), void *context);
