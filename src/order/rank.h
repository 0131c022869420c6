/* Which of the tests that ran before a test changed its outcome, to judge by the survey alone. */
#pragma once

#include "order/survey.h"

typedef struct {
    uint32_t place; /* in the pass */
    double support; /* the log of the odds that it is the cause, against the test being flaky */
} inq_order_candidate;

typedef INQ_ARRAY(inq_order_candidate) inq_order_candidates;

/* Lists the tests that ran before `test` in `witness`, the likeliest cause first. The effect to be
 * explained is a failure if `fails`, and else a pass. */
INQ_MUST_CHECK inq_status inq_order_rank(const inq_suite_survey *survey,
                                         const inq_suite_pass *witness, uint32_t test, bool fails,
                                         inq_order_candidates *candidates);
