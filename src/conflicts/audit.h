/* The audit holds the findings against all answers. A contradiction is asked again: if the answer
 * changes, the black box is erratic and verdicts take more answers from then on; if it stays, an
 * item masks a conflict. Nothing is audited while answers are believed. */
#pragma once

#include "conflicts/group/search.h"
#include "conflicts/review.h"

typedef struct {
    inq_group_searches *searches;
    inq_group_testing *testing;
    inq_error_review review;
    uint64_t budget;       /* of answers, or 0 */
    uint32_t repeated;     /* the findings' version when conflicts were repeated for its sake */
    uint64_t steady_until; /* the number of failures at which to check again for a change */
    inq_item_set set;      /* private */
    inq_independent_set independent; /* private */
} inq_conflict_audit;

/* From now on the searches' findings supersede larger ones, and passes are audited between rounds.
 * `audit` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_conflict_audit_init(inq_conflict_audit *audit,
                                                  inq_group_searches *searches);
void inq_conflict_audit_clear(inq_conflict_audit *audit);

/* Looks into the passes that hold a conflict. INQ_CONTRADICTION if there are too many errors to
 * learn, or any that the plan's promise rules out. */
INQ_MUST_CHECK inq_status inq_conflict_audit_passes(inq_conflict_audit *audit);

/* Does that, repeats whatever the conflicts rest on too lightly, and explains every failure. */
INQ_MUST_CHECK inq_status inq_conflict_audit_all(inq_conflict_audit *audit);

/* For a run that its budget has cut short: withdraws the conflicts that are not confirmed. */
INQ_MUST_CHECK inq_status inq_conflict_audit_unfinished(inq_conflict_audit *audit);

/* Whether some other item was there whenever these passed. */
bool inq_conflict_audit_may_be_masked(inq_conflict_audit *audit, inq_indices items);

/* Asks alone the pairs that most resemble the conflicts. The audit follows up those that fail. */
INQ_MUST_CHECK inq_status inq_ask_predicted_pairs(inq_conflict_audit *audit);
