/* Each pass of the survey tests every candidate at once. The cause must come before the test, and
 * with c cleaners at random places it takes effect over a share d of the suite with a chance of
 * (1 - d)^c. The likelihood of the outcomes is averaged over a few values of c, a model for
 * cleaners that stay near, and models with a second cause. Without cleaners that names the cause
 * outright; with many, it favours the near. */
#include "order/rank.h"

#include "order/tuning.h"

#include <math.h>
#include <stdlib.h>

enum {
    MODELS = 7
};

/* The likelihood of a flaky test, at the rate that suits it best, is the measure of all others. */
static double effect_rate(const inq_suite_survey *survey, uint32_t test, bool fails)
{
    double effects = 0, runs = 0;
    for (size_t i = 0; i < survey->passes.size; i++) {
        const uint8_t outcome = inq_suite_pass_outcome(&survey->passes.at[i], test);
        runs += outcome != INQ_OUTCOME_NONE;
        effects += outcome != INQ_OUTCOME_NONE && inq_outcome_is_failure(outcome) == fails;
    }
    return effects / runs;
}

static double support(const inq_suite_survey *survey, uint32_t cause, uint32_t test, bool fails,
                      double rate)
{
    const double stray = inq_order_tuning.stray_rate, others = rate * rate;
    const double other_causes[MODELS] = {stray, stray, stray, stray, stray, others, others};
    double ratios[MODELS] = {1, 1, 1, 1, 1, 1, 1};
    for (size_t i = 0; i < survey->passes.size; i++) {
        const inq_suite_pass *pass = &survey->passes.at[i];
        const uint8_t outcome = inq_suite_pass_outcome(pass, test);
        if (outcome == INQ_OUTCOME_NONE)
            continue;
        const bool shows = inq_outcome_is_failure(outcome) == fails;
        const double per_flaky = 1 / (shows ? rate : 1 - rate);
        const double distance = (double)pass->places[test] - pass->places[cause];
        const bool precedes = distance > 0 && distance <= inq_suite_pass_before(pass, test);
        const double one = precedes ? 1 - (distance - 1) / survey->size : 0;
        const double four = one * one * one * one;
        const double sixteen = four * four * four * four,
                     blind = precedes * inq_order_tuning.blind_reach;
        const double reach[MODELS] = {precedes, one, four, sixteen, blind, precedes, one};
        for (size_t model = 0; model < MODELS; model++) {
            const double none = (1 - (1 - stray) * reach[model]) * (1 - other_causes[model]);
            ratios[model] *= (shows ? 1 - none : none) * per_flaky;
        }
    }
    double sum = 0;
    for (size_t model = 0; model < MODELS; model++)
        sum += ratios[model];
    const double near = INQ_MIN(2 * inq_order_tuning.near, survey->size);
    const bool is_near = INQ_MAX(cause, test) - INQ_MIN(cause, test) <= inq_order_tuning.near;
    const double prior = (1 - inq_order_tuning.near_prior) / survey->size +
                         is_near * inq_order_tuning.near_prior / near;
    return log(prior * sum / MODELS);
}

static int compare_candidates(const void *a, const void *b)
{
    const inq_order_candidate *x = a, *y = b;
    return x->support != y->support ? INQ_ORDER(y->support, x->support)
                                    : INQ_ORDER(y->place, x->place);
}

inq_status inq_order_rank(const inq_suite_survey *survey, const inq_suite_pass *witness,
                          uint32_t test, bool fails, inq_order_candidates *candidates)
{
    const double rate = effect_rate(survey, test, fails);
    const uint32_t end = witness->places[test];
    candidates->size = 0;
    for (uint32_t place = witness->starts[end]; place < end; place++) {
        const double found = support(survey, witness->tests[place], test, fails, rate);
        INQ_TRY(INQ_PUSH(*candidates, (inq_order_candidate){place, found}));
    }
    if (candidates->size > 1)
        qsort(candidates->at, candidates->size, sizeof *candidates->at, compare_candidates);
    return INQ_OK;
}
