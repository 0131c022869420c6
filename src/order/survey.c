/* The first pass deals the tests out to short runs, so that neighbours are parted. That exposes a
 * brittle test which any of many neighbours would set up, and shows at little cost which tests end
 * a run. Those go last in the whole orders, where they cut nothing off. */
#include "order/survey.h"

#include <math.h>
#include <string.h>

typedef INQ_ARRAY(inq_suite_run) run_list;

void inq_suite_survey_clear(inq_suite_survey *survey)
{
    for (size_t i = 0; i < survey->passes.size; i++) {
        const inq_suite_pass *pass = &survey->passes.at[i];
        INQ_FREE(pass->tests, pass->outcomes, pass->starts, pass->places);
    }
    INQ_FREE(survey->passes.at, survey->is_fatal);
    inq_queries_clear(&survey->queries);
}

static inq_status add_pass(inq_suite_survey *survey)
{
    INQ_TRY(INQ_PUSH(survey->passes, (inq_suite_pass){0}));
    inq_suite_pass *pass = &INQ_LAST(survey->passes);
    INQ_TRY(INQ_NEW(pass->tests, survey->size));
    INQ_TRY(INQ_NEW(pass->outcomes, survey->size));
    INQ_TRY(INQ_NEW(pass->starts, survey->size));
    memset(pass->outcomes, INQ_OUTCOME_NONE, survey->size);
    return INQ_NEW(pass->places, survey->size);
}

static inq_status plan_run(const inq_suite_pass *pass, uint32_t first, uint32_t end, run_list *runs)
{
    for (uint32_t place = first; place < end; place++) {
        pass->starts[place] = first;
        pass->places[pass->tests[place]] = place;
    }
    return INQ_PUSH(*runs,
                    (inq_suite_run){pass->tests + first, end - first, pass->outcomes + first});
}

/* Notes the test that ended the run, if one did. Returns how many tests were left. */
static uint32_t note_fatal(inq_suite_survey *survey, const inq_suite_run *run)
{
    const uint8_t *fatal = memchr(run->outcomes, INQ_OUTCOME_FATAL, run->size);
    if (!fatal)
        return 0;
    const size_t place = (size_t)(fatal - run->outcomes);
    survey->is_fatal[run->tests[place]] = true;
    return (uint32_t)(run->size - place - 1);
}

/* ---- Short runs ---- */

inq_status inq_suite_survey_begin(inq_suite_survey *survey, inq_suite *suite, bool alone)
{
    survey->size = inq_names_size(suite->names);
    const uint32_t count = alone ? survey->size : (uint32_t)ceil(sqrt(survey->size));
    INQ_TRY(INQ_NEW(survey->is_fatal, survey->size));
    INQ_TRY(add_pass(survey));
    const inq_suite_pass *pass = &INQ_LAST(survey->passes);
    INQ_AUTO run_list runs = {0};
    for (uint32_t run = 0, end = 0; run < count; run++) {
        const uint32_t first = end;
        for (uint32_t test = run; test < survey->size; test += count)
            pass->tests[end++] = test;
        INQ_TRY(plan_run(pass, first, end, &runs));
    }
    for (size_t next = 0; next < runs.size;) {
        const size_t batch_end = INQ_MIN(next + inq_suite_round(suite), runs.size);
        INQ_AUTO_CLEAR(inq_queries_clear) inq_queries queries = {0};
        INQ_TRY(inq_suite_ask(suite, &queries, runs.at + next, batch_end - next));
        for (; next < batch_end; next++) {
            const inq_suite_run run = runs.at[next];
            const uint32_t end = (uint32_t)(run.tests + run.size - pass->tests);
            const uint32_t left = note_fatal(survey, &run);
            if (left)
                INQ_TRY(plan_run(pass, end - left, end, &runs));
        }
    }
    return INQ_OK;
}

/* ---- Whole orders ---- */

/* Gives how many tests come before those that have ended a run. */
static inq_status plan_order(inq_suite_survey *survey, const inq_order_design *design,
                             uint32_t index, run_list *runs, uint32_t *sound)
{
    INQ_TRY(add_pass(survey));
    const inq_suite_pass *pass = &INQ_LAST(survey->passes);
    INQ_AUTO uint32_t *order = NULL;
    INQ_TRY(INQ_NEW(order, survey->size));
    INQ_TRY(inq_order_design_write(design, index, order));
    uint32_t size = 0;
    for (int fatal = 0; fatal <= 1; fatal++) {
        *sound = size;
        for (uint32_t i = 0; i < survey->size; i++)
            if (survey->is_fatal[order[i]] == fatal)
                pass->tests[size++] = order[i];
    }
    return plan_run(pass, 0, size, runs);
}

/* An order that a test has cut short is run again before the later ones, with that test last. */
inq_status inq_suite_survey_extend(inq_suite_survey *survey, inq_suite *suite,
                                   const inq_order_design *design, uint32_t orders, double limit)
{
    bool is_done[INQ_ORDER_MOST_ORDERS + 1] = {0};
    uint32_t indices[INQ_ORDER_MOST_ORDERS], sound = 0;
    INQ_AUTO run_list runs = {0};
    do {
        const double affordable = floor((limit - (double)suite->executed) / survey->size);
        const size_t batch = (size_t)fmax(0, fmin(inq_suite_round(suite), affordable));
        runs.size = 0;
        for (uint32_t index = survey->orders; index < orders && runs.size < batch; index++) {
            if (is_done[index])
                continue;
            indices[runs.size] = index;
            INQ_TRY(plan_order(survey, design, index, &runs, &sound));
        }
        const uint64_t executed = suite->executed;
        suite->done = (double)suite->executed / limit;
        INQ_TRY(inq_suite_ask(suite, &survey->queries, runs.at, runs.size));
        for (size_t i = 0; i < runs.size; i++) {
            const inq_suite_run *run = &runs.at[i];
            if (suite->executed == executed)
                return INQ_FAIL(INQ_BOX_BROKE, "a run of the whole suite gave no test an outcome");
            is_done[indices[i]] = note_fatal(survey, run) <= survey->size - sound;
        }
        while (is_done[survey->orders])
            survey->orders++;
    } while (runs.size > 0);
    return INQ_OK;
}
