/* Running tests through the query layer, with an outcome for each. The outcomes are not voted on: a
 * test that disagrees with itself is flaky, which is a finding. */
#pragma once

#include <inquest/order.h>

#include "query/queries.h"

enum {
    INQ_OUTCOME_NONE = INQ_OUTCOME_FATAL + 1 /* the test did not run */
};

static inline bool inq_outcome_is_failure(uint8_t outcome)
{
    return outcome == INQ_OUTCOME_FAILED || outcome == INQ_OUTCOME_FATAL;
}

typedef struct {
    const uint32_t *tests;
    size_t size;
    uint8_t *outcomes; /* receives one for each of `tests` */
    uint32_t number;   /* of the question, while it is asked */
} inq_suite_run;

typedef struct {
    inq_oracle *oracle;
    inq_plan plan;
    const inq_names *names;
    uint32_t *places;  /* 0, 1 and so on */
    uint64_t executed; /* tests */
    double done;

    inq_suite_run *asked; /* those of the current round */
    size_t asked_size;
} inq_suite;

/* `suite` arrives as all zeros. */
INQ_MUST_CHECK inq_status inq_suite_open(inq_suite *suite, inq_oracle *oracle,
                                         const inq_names *names, const inq_plan *plan);
void inq_suite_clear(inq_suite *suite);

/* Makes the runs, side by side. Tests that did not run get INQ_OUTCOME_NONE. A run that `queries`
 * has seen is made afresh. Since it keeps room for the whole suite with each run, each task has its
 * own, which starts as all zeros. */
INQ_MUST_CHECK inq_status inq_suite_ask(inq_suite *suite, inq_queries *queries, inq_suite_run *runs,
                                        size_t count);

/* How many runs to make at once. */
static inline uint32_t inq_suite_round(const inq_suite *suite)
{
    return INQ_MAX(suite->plan.round, 1);
}
