#include "conflicts/controls.h"

#include "conflicts/change.h"

#include <math.h>

static bool fits_alone(const inq_group_testing *testing, uint32_t item)
{
    const inq_findings *findings = &testing->findings;
    for (size_t i = 0; i < findings->of_item[item].size; i++) {
        const inq_finding *found = &findings->all.at[findings->of_item[item].at[i]];
        if (found->kind != INQ_WITHDRAWN && found->items.size == 1)
            return false;
    }
    return testing->rules.depth[item] == 0 && testing->rules.width[item] <= testing->rules.room;
}

static inq_status queue_control(inq_tests *tests, inq_indices items)
{
    uint32_t set;
    INQ_TRY(inq_tests_enter(tests, items, &set));
    tests->all.at[set].is_control = true;
    tests->chances.at[set] = inq_conflicts_tuning.control_chance;
    return inq_tests_repeat(tests, items);
}

/* Asks a round of single items that are not known to fail, or the empty set if none is left. The
 * same few take turns, so that one which does fail stands out from the rest. */
static inq_status ask_controls(inq_group_testing *testing)
{
    inq_tests *tests = &testing->tests;
    const inq_indices order = testing->rules.order;
    INQ_AUTO inq_indices items = {0};
    for (size_t i = 0; i < order.size && items.size < inq_conflicts_tuning.single_items; i++)
        if (fits_alone(testing, order.at[i]))
            INQ_TRY(INQ_PUSH(items, order.at[i]));
    for (size_t i = 0; i < INQ_MIN(items.size, inq_queries_round(&tests->queries)); i++)
        INQ_TRY(queue_control(
            tests, (inq_indices){&items.at[(tests->queries.replies + i) % items.size], 1}));
    if (items.size == 0)
        INQ_TRY(queue_control(tests, (inq_indices){0}));
    INQ_TRY(inq_tests_ask(tests));
    return inq_queries_fit(&tests->queries, tests->chances.at);
}

static inq_tally count_controls(const inq_tests *tests)
{
    inq_tally all = {0};
    for (uint32_t set = 0; set < tests->all.size; set++) {
        if (tests->chances.at[set] == inq_conflicts_tuning.control_chance) {
            all.no += inq_tests_passes(tests, set);
            all.yes += inq_tests_failures(tests, set);
        }
    }
    return all;
}

/* Sets that fail one time in three may hold a conflict that hides, unless controls do so too. And
 * in a short run, one such set would make up the whole rate of spurious failures. */
static bool needs_controls(const inq_tests *tests, bool at_end)
{
    const inq_tally controls = count_controls(tests);
    const inq_noise *noise = &tests->queries.noise;
    const inq_error_counts *counts = &noise->fit.counts;
    if (controls.yes + controls.no >= inq_conflicts_tuning.most_controls)
        return false;
    if (at_end && counts->all[false] < 2 * inq_conflicts_tuning.rate_answers &&
        lround(counts->wrong[false]) > controls.yes + 1)
        return true;
    return inq_noise_log_odds(noise, false, controls.no, controls.yes) <
           -log(inq_conflicts_tuning.firm);
}

/* Wald's test of a rate of error that is too high, against the highest that is borne. */
static double log_odds_of_rate(const inq_noise *noise, bool truth, double high, double borne)
{
    const double wrong = noise->fit.counts.wrong[truth];
    const double right = noise->fit.counts.all[truth] - wrong;
    return wrong * log(high / borne) + right * log((1 - high) / (1 - borne));
}

static double log_odds_of_coin(const inq_tests *tests)
{
    const inq_noise *noise = &tests->queries.noise;
    return noise->erratic ? log_odds_of_rate(noise, false, 0.5, inq_conflicts_tuning.most_spurious)
                          : (double)tests->passes * log(0.5);
}

static bool is_hopeless(const inq_group_testing *testing)
{
    const double sure = -log(inq_conflicts_tuning.sure);
    return log_odds_of_coin(&testing->tests) > sure ||
           (testing->findings.conflicts > 0 &&
            log_odds_of_rate(inq_group_noise(testing), true, inq_conflicts_tuning.hopeless_missed,
                             inq_conflicts_tuning.most_missed) > sure);
}

/* Adds a few answers on both sides. The audit must then judge the conflicts again. */
static inq_status add_contrast(inq_group_testing *testing)
{
    const inq_findings *findings = &testing->findings;
    for (uint32_t step = 0;
         step < inq_conflicts_tuning.lone_repeats && inq_group_lacks_contrast(testing); step++) {
        for (size_t i = 0; i < findings->all.size; i++)
            if (findings->all.at[i].kind == INQ_FOUND_CONFLICT)
                INQ_TRY(inq_tests_repeat(&testing->tests, findings->all.at[i].items));
        INQ_TRY(ask_controls(testing));
    }
    return INQ_OK;
}

/* Many conflicts that hide can look like a coin too, but they leave some set that keeps passing. */
static inq_status seek_steady_pass(inq_group_testing *testing)
{
    inq_tests *tests = &testing->tests;
    const uint64_t most = tests->failures + inq_conflicts_tuning.coin_failures;
    for (uint32_t asked = 0;
         asked < inq_conflicts_tuning.change_answers && tests->passes > 0 && tests->failures < most;
         asked++)
        INQ_TRY(inq_group_repeat_steadiest(tests, false));
    return inq_queries_fit(&tests->queries, tests->chances.at);
}

inq_status inq_group_check_rates(inq_group_testing *testing, bool at_end)
{
    const inq_tests *tests = &testing->tests;
    const inq_noise *noise = inq_group_noise(testing);
    const bool can_ask = !testing->plan->reliable && tests->least_size == 0;
    for (uint64_t answers = 0;
         can_ask && !is_hopeless(testing) && tests->passes + tests->failures > answers;) {
        const bool may_be_coin = at_end && (noise->erratic || tests->failures == 0) &&
                                 log_odds_of_coin(tests) > log(inq_conflicts_tuning.sure);
        if (!may_be_coin && !(noise->erratic && needs_controls(tests, at_end)))
            break;
        answers = tests->passes + tests->failures;
        INQ_TRY(ask_controls(testing));
    }
    if (!is_hopeless(testing))
        return can_ask && at_end ? add_contrast(testing) : INQ_OK;
    INQ_TRY(inq_group_check_change(testing));
    if (!testing->plan->reliable)
        INQ_TRY(seek_steady_pass(testing));
    if (noise->fit.rate[false] > 0.5)
        INQ_TRY(inq_group_check_empty_set(testing));
    if (!is_hopeless(testing))
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: about %.0f%% of runs fail without "
                    "a cause and %.0f%% pass despite one; look for state that runs leave behind",
                    100 * inq_noise_seen_rate(noise, false),
                    100 * inq_noise_seen_rate(noise, true));
}

inq_status inq_group_check_spurious(inq_group_testing *testing)
{
    const inq_tests *tests = &testing->tests;
    const inq_noise *noise = inq_group_noise(testing);
    if (testing->findings.conflicts > 0 || testing->plan->reliable || tests->least_size > 0 ||
        noise->fit.counts.wrong[false] < inq_conflicts_tuning.many_spurious)
        return INQ_OK;
    const double rate = inq_noise_seen_rate(noise, false);
    const double at_least = rate * (1 - 1 / sqrt(noise->fit.counts.wrong[false]));
    const double end =
        (double)tests->queries.replies + log(inq_conflicts_tuning.sure) / log1p(-at_least);
    while (count_controls(tests).yes == 0 && (double)tests->queries.replies < end)
        INQ_TRY(ask_controls(testing));
    if (count_controls(tests).yes > 0)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: about %.0f%% of runs fail, though "
                    "none with a single item, and no set fails often enough to trace. Let one run "
                    "try several times, and fail if any try does",
                    100 * rate);
}

inq_status inq_group_check_empty_set(inq_group_testing *testing)
{
    inq_tests *tests = &testing->tests;
    const inq_constraints *rules = tests->rules;
    inq_test verdict;
    INQ_TRY(inq_tests_decide(tests, (inq_indices){0}, INQ_BOUND_SURE(1), &verdict));
    if (verdict == INQ_TEST_YES)
        INQ_TRY(inq_tests_prove(tests, (inq_indices){0}, &verdict));
    const size_t tries = INQ_MIN(rules->order.size, inq_conflicts_tuning.single_items);
    INQ_AUTO_CLEAR(inq_independent_clear) inq_independent_set set = {0};
    INQ_TRY(inq_independent_init(&set, &testing->findings));
    for (size_t i = 0; i < tries && verdict == INQ_TEST_YES; i++) {
        inq_independent_restart(&set);
        if (inq_independent_add(&set, &rules->order.at[i], 1) == INQ_SET_FITS)
            INQ_TRY(inq_tests_decide(tests, set.items, INQ_BOUND_SURE(1), &verdict));
    }
    if (verdict != INQ_TEST_YES)
        return INQ_OK;

    /* Passes are taken for hidden failures, so a coin too seems to fail on every set. */
    const double passing =
        (double)tests->passes / (double)(tests->queries.replies - tests->skipped);
    if (tests->queries.noise.erratic && passing >= inq_conflicts_tuning.coin_passes)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: about %.0f%% of runs fail "
                        "whatever items they have; look for state that runs leave behind",
                        100 * (1 - passing));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box fails %s, and with every item tried alone, so the items are not "
                    "the cause. Run it by hand: it may be broken, be started in the wrong place, "
                    "lack an item that must always be there, or pass and fail the other way round",
                    rules->pinned ? "on the items that are always there" : "without any item");
}
