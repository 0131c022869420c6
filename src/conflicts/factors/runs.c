#include "conflicts/factors/runs.h"

#include <math.h>

void inq_runs_clear(inq_factor_runs *runs)
{
    inq_queries_clear(&runs->queries);
    inq_free(runs->chances.at);
}

inq_status inq_runs_enter(inq_factor_runs *runs, const uint32_t *configuration, uint32_t *run)
{
    const size_t bytes = runs->factors->size * sizeof *configuration;
    INQ_TRY(INQ_RESIZE(runs->chances, inq_runs_size(runs) + 1));
    return inq_queries_enter(&runs->queries, configuration, bytes, run);
}

uint32_t inq_runs_distance(const inq_factor_runs *runs, uint32_t one, uint32_t other)
{
    const uint32_t *a = inq_runs_at(runs, one), *b = inq_runs_at(runs, other);
    uint32_t distance = 0;
    for (uint32_t f = 0; f < runs->factors->size; f++)
        distance += a[f] != b[f];
    return distance;
}

/* ---- Verdicts ---- */

/* "Cannot tell" may be chance too, so it takes as many replies as an answer does. */
inq_test inq_runs_test(const inq_factor_runs *runs, uint32_t run, inq_error_bound bound)
{
    const inq_test test = inq_queries_test(&runs->queries, run, bound);
    const bool is_early = !runs->queries.plan->reliable &&
                          inq_queries_at(&runs->queries, run)->skipped < bound.answers;
    return test == INQ_TEST_SKIPPED && is_early ? INQ_TEST_PENDING : test;
}

bool inq_runs_may_pass(const inq_factor_runs *runs, uint32_t run, inq_error_bound bound)
{
    if (inq_queries_count(&runs->queries, run, false) == 0)
        return false;
    const inq_test test = inq_runs_test(runs, run, bound);
    return test == INQ_TEST_NO || test == INQ_TEST_PENDING;
}

bool inq_runs_may_be_bad(const inq_factor_runs *runs, uint32_t run, inq_error_bound bound)
{
    const inq_query *query = inq_queries_at(&runs->queries, run);
    if (query->answered == 0)
        return query->skipped > 0;
    return inq_queries_count(&runs->queries, run, true) > 0 &&
           inq_runs_test(runs, run, bound) != INQ_TEST_NO;
}

/* ---- Asking ---- */

static inq_status fit_rates(inq_factor_runs *runs)
{
    const inq_noise *noise = &runs->queries.noise;
    if (!noise->erratic || runs->queries.replies < runs->fit_due)
        return INQ_OK;
    runs->fit_due = runs->queries.replies + runs->queries.replies / inq_factors_tuning.fit_growth;
    INQ_TRY(inq_queries_fit(&runs->queries, runs->chances.at));
    const double most[] = {inq_factors_tuning.most_spurious, inq_factors_tuning.most_missed};
    for (int truth = 0; truth < 2; truth++)
        if (noise->fit.counts.all[truth] >= inq_factors_tuning.rate_answers &&
            noise->fit.rate[truth] > most[truth])
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the black box is too erratic to learn from: about %.0f%% of runs %s; "
                            "look for state that runs leave behind",
                            100 * noise->fit.rate[truth],
                            truth ? "pass despite a cause" : "fail without a cause");
    return INQ_OK;
}

static uint64_t count_passes(const inq_factor_runs *runs, inq_indices asked)
{
    uint64_t passes = 0;
    for (size_t i = 0; i < asked.size; i++)
        passes += inq_queries_count(&runs->queries, asked.at[i], false);
    return passes;
}

static inq_status check_silence(inq_factor_runs *runs, uint32_t run)
{
    const uint32_t answers = inq_queries_at(&runs->queries, run)->answered;
    if (answers == 0 || inq_runs_test(runs, run, INQ_RUN_FIRM(answers + 1)) != INQ_TEST_SKIPPED)
        return INQ_OK;
    runs->queries.errors.doubtful = runs->queries.replies - runs->last_pass;
    return INQ_FAIL(INQ_BOX_BROKE, "the black box can no longer tell about a configuration that it "
                                   "has answered before; it seems to have died");
}

inq_status inq_runs_ask(inq_factor_runs *runs, inq_indices asked)
{
    const uint64_t passes = count_passes(runs, asked);
    for (size_t i = 0; i < asked.size; i++) {
        const inq_question question = {INQ_ASK_ANY, .size = runs->factors->size,
                                       .items = inq_runs_at(runs, asked.at[i])};
        if (!inq_queries_at(&runs->queries, asked.at[i])->queued)
            INQ_TRY(inq_queries_queue_attempt(&runs->queries, asked.at[i], &question));
    }
    INQ_TRY(inq_queries_ask_attempts(&runs->queries));
    if (count_passes(runs, asked) > passes)
        runs->last_pass = runs->queries.replies;
    for (size_t i = 0; i < asked.size; i++)
        INQ_TRY(check_silence(runs, asked.at[i]));
    return fit_rates(runs);
}

inq_status inq_runs_settle(inq_factor_runs *runs, inq_indices asked, inq_error_bound bound)
{
    INQ_AUTO inq_indices pending = {0};
    for (;; pending.size = 0) {
        for (size_t i = 0; i < asked.size; i++)
            if (inq_runs_test(runs, asked.at[i], bound) == INQ_TEST_PENDING)
                INQ_TRY(INQ_PUSH(pending, asked.at[i]));
        if (pending.size == 0)
            return INQ_OK;
        INQ_TRY(inq_runs_ask(runs, pending));
    }
}

inq_status inq_runs_decide(inq_factor_runs *runs, uint32_t run, inq_error_bound bound, bool *passes)
{
    INQ_TRY(inq_runs_settle(runs, (inq_indices){&run, 1}, bound));
    *passes = inq_runs_test(runs, run, bound) == INQ_TEST_NO;
    return INQ_OK;
}

/* ---- Errors that are not chance ---- */

inq_status inq_runs_check_spurious(inq_factor_runs *runs, uint32_t passing)
{
    const inq_noise *noise = &runs->queries.noise;
    if (noise->fit.counts.wrong[false] >= inq_factors_tuning.many_spurious) {
        const double wanted = fmin(log(inq_factors_tuning.firm) / log1p(-noise->fit.rate[false]),
                                   inq_factors_tuning.longest_streak);
        while (inq_queries_count(&runs->queries, passing, true) == 0 &&
               inq_queries_count(&runs->queries, passing, false) < wanted)
            INQ_TRY(inq_runs_ask(runs, (inq_indices){&passing, 1}));
    }
    runs->fit_due = 0;
    return fit_rates(runs);
}

inq_status inq_runs_check_change(inq_factor_runs *runs)
{
    inq_queries *queries = &runs->queries;
    const inq_streak streak = queries->streak;
    const bool missed = streak.value == 0;
    uint32_t steadiest = 0, seen = 0;
    for (uint32_t run = 0; run < inq_runs_size(runs); run++) {
        const uint32_t count = inq_queries_count(queries, run, missed);
        steadiest = count > inq_queries_count(queries, steadiest, missed) ? run : steadiest;
        seen += count;
    }
    if (seen == 0 || queries->plan->reliable)
        return INQ_OK;

    /* The streak may come from runs that could not have ended it. And a run that ends it once may
     * do so more often than chance would, which the next fit then shows. */
    for (uint32_t i = 0; i < inq_factors_tuning.least_repeats; i++)
        INQ_TRY(inq_runs_ask(runs, (inq_indices){&steadiest, 1}));
    for (uint64_t i = queries->streak.size;
         i < inq_factors_tuning.longest_streak && queries->streak.after == streak.after; i++)
        INQ_TRY(inq_runs_ask(runs, (inq_indices){&steadiest, 1}));
    if (queries->streak.after != streak.after)
        return INQ_OK;

    /* The chance that errors at a steady rate would all have come before the streak. */
    const double chance = pow((double)streak.after / (double)queries->replies, seen);
    if (chance > inq_factors_tuning.change_risk)
        return INQ_OK;
    queries->errors.doubtful = queries->replies - streak.after;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "the last %s all %s, though %s %s before; the black box seems to have "
                    "died, or to keep state between runs",
                    INQ_COUNTED(queries->streak.size, "run"), missed ? "passed" : "failed",
                    INQ_COUNTED(seen, ""), missed ? "failed" : "passed");
}
