/* Running the whole suite in many orders, and the record of every outcome. */
#pragma once

#include "order/design.h"
#include "order/suite.h"

/* Every test once, in one run or in several. */
typedef struct {
    uint32_t *tests;   /* by position */
    uint8_t *outcomes; /* by position */
    uint32_t *starts;  /* by position: where its run began */
    uint32_t *places;  /* by test: its position */
} inq_suite_pass;

typedef struct {
    uint32_t size; /* of the suite */
    INQ_ARRAY(inq_suite_pass) passes;
    bool *is_fatal; /* by test: it has ended a run */
    inq_queries queries;
    uint32_t orders; /* the first so many of the design were run to their end */
} inq_suite_survey;

/* Makes the short runs. `survey` arrives as all zeros, and holds what was seen whatever the status.
 */
INQ_MUST_CHECK inq_status inq_suite_survey_begin(inq_suite_survey *survey, inq_suite *suite,
                                                 bool alone);

/* Goes on to so many orders in all, but not past `limit` tests executed. */
INQ_MUST_CHECK inq_status inq_suite_survey_extend(inq_suite_survey *survey, inq_suite *suite,
                                                  const inq_order_design *design, uint32_t orders,
                                                  double limit);
void inq_suite_survey_clear(inq_suite_survey *survey);

static inline uint8_t inq_suite_pass_outcome(const inq_suite_pass *pass, uint32_t test)
{
    return pass->outcomes[pass->places[test]];
}

/* How many tests ran before this one, in the same run. */
static inline uint32_t inq_suite_pass_before(const inq_suite_pass *pass, uint32_t test)
{
    return pass->places[test] - pass->starts[pass->places[test]];
}
