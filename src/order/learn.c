/* Finding the order-dependent tests of a suite from each test's own outcome: a survey of whole
 * orders, and then a short search for each test that failed in it. */
#include "order/explain.h"
#include "order/result.h"
#include "order/tuning.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    inq_order_design design;
    inq_suite suite;
    inq_suite_survey survey;
    INQ_ARRAY(inq_order_suspect) suspects;
    uint32_t passing, unseen; /* tests that have passed, and that have had no outcome */
} order_learner;

static void clear(order_learner *l)
{
    for (size_t i = 0; i < l->suspects.size; i++) {
        inq_free(l->suspects.at[i].sequence.at);
        inq_order_suspect_close(&l->suspects.at[i]);
    }
    inq_free(l->suspects.at);
    inq_suite_survey_clear(&l->survey);
    inq_suite_clear(&l->suite);
}

static int compare_suspects(const void *a, const void *b)
{
    return INQ_ORDER(((const inq_order_suspect *)a)->test, ((const inq_order_suspect *)b)->test);
}

/* The tests that have failed so far, in the order of the suite. One that has always failed is open
 * again, since it may have passed in a new order. */
static inq_status list_suspects(order_learner *l)
{
    INQ_AUTO bool *is_listed = NULL;
    INQ_TRY(INQ_NEW(is_listed, l->survey.size));
    for (size_t i = 0; i < l->suspects.size; i++) {
        inq_order_suspect *suspect = &l->suspects.at[i];
        is_listed[suspect->test] = true;
        if (suspect->role == INQ_ORDER_FAILING)
            suspect->role = INQ_ORDER_UNEXPLAINED;
    }
    l->unseen = l->passing = 0;
    for (uint32_t test = 0; test < l->survey.size; test++) {
        bool has_passed = false, has_failed = false;
        for (size_t i = 0; i < l->survey.passes.size; i++) {
            const uint8_t outcome = inq_suite_pass_outcome(&l->survey.passes.at[i], test);
            has_passed |= outcome == INQ_OUTCOME_PASSED;
            has_failed |= inq_outcome_is_failure(outcome);
        }
        l->passing += has_passed;
        l->unseen += !has_passed && !has_failed;
        if (has_failed && !is_listed[test])
            INQ_TRY(INQ_PUSH(l->suspects, (inq_order_suspect){test, INQ_ORDER_UNEXPLAINED}));
    }
    if (l->suspects.size > 1)
        qsort(l->suspects.at, l->suspects.size, sizeof *l->suspects.at, compare_suspects);
    return INQ_OK;
}

/* Every suspect has its cheap tries before any has a costly one, so that a few flaky tests cannot
 * use up what is allowed. */
static inq_status explain_suspects(order_learner *l, double limit)
{
    l->suite.done = -1;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (size_t i = 0; i < l->suspects.size; i++) {
            inq_order_suspect *suspect = &l->suspects.at[i];
            bool has_tried = false;
            if (suspect->role == INQ_ORDER_UNEXPLAINED)
                INQ_TRY(inq_order_explain(&l->suite, &l->survey, suspect, limit, &has_tried));
            if (suspect->role != INQ_ORDER_UNEXPLAINED)
                inq_order_suspect_close(suspect);
            goes_on |= has_tried;
        }
    }
    return INQ_OK;
}

/* `status` is the survey's. Its failures are listed even if the budget has ended it. */
static inq_status follow_up(order_learner *l, inq_status status, double limit)
{
    if (inq_has_result(status))
        INQ_TRY(list_suspects(l));
    INQ_TRY(status);
    if (l->passing == 0)
        return INQ_FAIL(INQ_BOX_BROKE, "no test passed in any run, so the suite cannot run here");
    return explain_suspects(l, limit);
}

/* The last orders wait until the failures so far are explained, and make do with what is left. */
static inq_status search(order_learner *l, bool alone)
{
    const inq_order_design *design = &l->design;
    const double size = design->size, scale = fmax(size, inq_order_tuning.small_suite);
    const double limit = design->orders * size + inq_order_tuning.overhead * scale;
    const double for_orders = limit - inq_order_tuning.reserve * scale;
    const uint32_t first = 2 * (uint32_t)lround(inq_order_tuning.first_share * design->orders / 2);

    inq_status status = inq_suite_survey_begin(&l->survey, &l->suite, alone);
    if (status == INQ_OK)
        status = inq_suite_survey_extend(&l->survey, &l->suite, design,
                                         CLAMP(first, 1, design->orders), for_orders);
    INQ_TRY(follow_up(l, status, for_orders));
    status = inq_suite_survey_extend(&l->survey, &l->suite, design, design->orders, for_orders);
    return follow_up(l, status, limit);
}

static inq_status make_result(const order_learner *l, inq_order **order)
{
    g_autoptr(inq_order) made = NULL;
    INQ_TRY(inq_order_new(l->suite.names, &made));
    for (size_t i = 0; i < l->suspects.size; i++) {
        const inq_order_suspect *suspect = &l->suspects.at[i];
        const bool has_cause =
            suspect->role == INQ_ORDER_VICTIM || suspect->role == INQ_ORDER_BRITTLE;
        INQ_TRY(inq_order_add(made, suspect->role,
                              has_cause ? suspect->sequence.at : &suspect->test,
                              has_cause ? suspect->sequence.size : 1));
    }
    made->evidence =
        (inq_order_evidence){.orders = l->survey.orders,
                             .covers_a_cleaner = l->survey.orders >= l->design.covering,
                             .executed = l->suite.executed,
                             .unseen = l->unseen};
    for (uint32_t test = 0; test < l->survey.size; test++)
        made->evidence.fatal += l->survey.is_fatal[test];
    *order = g_steal_pointer(&made);
    return INQ_OK;
}

inq_status inq_order_learn(inq_oracle *oracle, const inq_names *names,
                           const inq_order_options *options, const inq_plan *plan,
                           inq_order **order)
{
    *order = NULL;
    const inq_order_options settings = options ? *options : (inq_order_options){0};
    INQ_AUTO_CLEAR(clear) order_learner l = {0};
    INQ_TRY(
        inq_order_design_init(&l.design, names, settings.boundaries, settings.orders, plan->seed));
    INQ_TRY(inq_suite_open(&l.suite, oracle, names, plan));
    const inq_status status = search(&l, settings.alone);
    if (inq_has_result(status))
        INQ_TRY(make_result(&l, order));
    return status;
}
