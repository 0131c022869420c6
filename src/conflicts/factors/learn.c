/* The learner of conflicts among factors. It finds a configuration that passes, and then repeats
 * these steps until they change nothing:
 *
 * 1. Run a covering array that avoids the findings, until every other tuple has passed often enough
 *    (coverage.c). Each bad run leads to a finding (locate.c), which is confirmed (confirm.c).
 * 2. Audit: confirm each finding again, by the runs that hold no other. One that has no such run
 *    follows from the others, and is dropped.
 * 3. Repeat a pass and a failure, to see that the black box still gives both.
 *
 * Every step judges by all answers so far, under the latest rates of error. So a wrong answer needs
 * no undoing: the next cycle finds what has come to rest on it. */
#include "conflicts/factors/result.h"

#include <math.h>
#include <string.h>

typedef struct {
    inq_factor_search s;
    bool first_only;
    bool has_changed; /* the findings, in this cycle */
    inq_indices round;
} factor_learner;

static void clear_learner(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    for (size_t i = 0; i < s->findings.size; i++)
        inq_free(s->findings.at[i].values.at);
    inq_runs_clear(&s->runs);
    inq_nogoods_clear(&s->nogoods);
    INQ_FREE(s->findings.at, s->configuration, l->round.at);
}

/* ---- Findings ---- */

static bool fails(const inq_factor_search *s, uint32_t run)
{
    return inq_queries_count(&s->runs.queries, run, true) > 0;
}

static uint32_t count_conflicts(const inq_factor_search *s)
{
    uint32_t conflicts = 0;
    for (size_t i = 0; i < s->findings.size; i++)
        conflicts += fails(s, s->findings.at[i].witness);
    return conflicts;
}

static bool has_enough(const factor_learner *l)
{
    return l->first_only && count_conflicts(&l->s) > 0;
}

/* Makes the findings the nogoods, but for the one at `spared`. */
static inq_status avoid_findings(inq_factor_search *s, size_t spared)
{
    inq_nogoods_truncate(&s->nogoods, s->forbidden);
    for (size_t i = 0; i < s->findings.size; i++)
        if (i != spared)
            INQ_TRY(inq_nogoods_push(&s->nogoods, s->findings.at[i].values));
    for (uint32_t run = 0; spared == SIZE_MAX && run < inq_runs_size(&s->runs); run++)
        s->runs.chances.at[run] =
            inq_factor_search_explains(s, run) ? inq_factors_tuning.conflict_chance : 0;
    return INQ_OK;
}

/* Asks the run again until it gets its old answer, or its verdict gives way. */
static inq_status repeat_control(factor_learner *l, uint32_t run, bool failing)
{
    inq_factor_runs *runs = &l->s.runs;
    const uint32_t before = inq_queries_count(&runs->queries, run, failing);
    while (inq_queries_count(&runs->queries, run, failing) == before) {
        if (inq_runs_test(runs, run, INQ_RUN_FIRM(1)) != (failing ? INQ_TEST_YES : INQ_TEST_NO)) {
            l->has_changed = true;
            return inq_runs_check_change(runs);
        }
        INQ_TRY(inq_runs_ask(runs, (inq_indices){&run, 1}));
    }
    return INQ_OK;
}

/* A black box that has stopped passing would otherwise make a finding of every open tuple. */
static inq_status check_passing(factor_learner *l)
{
    const inq_factor_runs *runs = &l->s.runs;
    const bool is_due =
        runs->queries.replies - runs->last_pass > inq_factors_tuning.control_interval;
    return is_due && !runs->queries.plan->reliable ? repeat_control(l, l->s.passing, false)
                                                   : INQ_OK;
}

static inq_status explain(factor_learner *l, uint32_t run)
{
    inq_factor_search *s = &l->s;
    INQ_AUTO inq_factor_finding finding = {.witness = run};
    INQ_TRY(inq_factor_search_locate(s, &finding));
    INQ_TRY(inq_factor_search_confirm(s, &finding));
    INQ_TRY(check_passing(l));
    l->has_changed = true;
    if (finding.witness == INQ_NONE)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(s->findings, finding));
    finding.values.at = NULL;
    return avoid_findings(s, SIZE_MAX);
}

/* A run may lead to a finding that it does not hold, so it may be met again later. */
static inq_status explain_runs(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++) {
        if (!inq_runs_may_be_bad(&s->runs, run, INQ_RUN_FIRM(1)) ||
            inq_factor_search_explains(s, run) || has_enough(l))
            continue;
        bool passes;
        INQ_TRY(inq_runs_decide(&s->runs, run, INQ_RUN_FIRM(1), &passes));
        if (!passes)
            INQ_TRY(explain(l, run));
    }
    return INQ_OK;
}

static inq_status audit_finding(factor_learner *l, size_t index)
{
    inq_factor_search *s = &l->s;
    inq_factor_finding *kept = &s->findings.at[index];
    INQ_AUTO inq_factor_finding finding = {.witness = kept->witness};
    INQ_TRY(INQ_APPEND(finding.values, kept->values.at, kept->values.size));
    INQ_TRY(avoid_findings(s, index));
    INQ_TRY(inq_factor_search_confirm(s, &finding));
    l->has_changed |=
        finding.witness == INQ_NONE || finding.values.size != kept->values.size ||
        memcmp(finding.values.at, kept->values.at, kept->values.size * sizeof(uint32_t)) != 0;
    inq_free(kept->values.at);
    if (finding.witness == INQ_NONE) {
        *kept = s->findings.at[--s->findings.size];
    } else {
        *kept = finding;
        finding.values.at = NULL;
    }
    return INQ_OK;
}

/* Where findings follow from each other, the larger ones go. */
static inq_status audit(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    for (size_t size = s->factors->size; size > 0; size--)
        for (size_t i = s->findings.size; i-- > 0;)
            if (s->findings.at[i].values.size == size)
                INQ_TRY(audit_finding(l, i));
    return avoid_findings(s, SIZE_MAX);
}

/* ---- A configuration that passes ---- */

static inq_status refuse_no_pass(inq_factor_search *s)
{
    INQ_TRY(inq_runs_check_change(&s->runs));
    const uint32_t tried = inq_runs_size(&s->runs);
    if (s->runs.queries.answers_heard == 0)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell about any of %s",
                        INQ_COUNTED(tried, "configuration"));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "none of %s passes%s. Run the black box by hand: it may be broken, pass and "
                    "fail the other way round, or fail on every value of some factor. If you know "
                    "a configuration that passes, list its values first",
                    INQ_COUNTED(tried, "configuration"),
                    s->runs.queries.noise.erratic ? " steadily" : "");
}

/* The first try has the first value of each factor, and the others random ones. */
static inq_status enter_try(inq_factor_search *s, uint32_t *run)
{
    for (uint32_t f = 0; f < s->factors->size; f++) {
        const uint32_t choices =
            inq_runs_size(&s->runs) ? inq_factors_count_values(s->factors, f) : 1;
        s->configuration[f] = s->factors->starts.at[f] + inq_random_below(&s->random, choices);
    }
    bool solved;
    INQ_TRY(inq_nogoods_solve(&s->nogoods, (inq_indices){0}, s->configuration, &solved));
    if (!solved)
        return INQ_FAIL(INQ_BAD_INPUT, "every configuration holds a forbidden combination");
    return inq_runs_enter(&s->runs, s->configuration, run);
}

static inq_status find_passing(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    inq_nogoods_truncate(&s->nogoods, s->forbidden);
    for (size_t tries = 0;; tries += l->round.size) {
        uint32_t pass;
        INQ_TRY(inq_factor_search_recall_pass(s, (inq_indices){0}, 0, INQ_RUN_SURE(2), &pass));
        s->passing = pass;
        if (pass != INQ_NONE)
            return avoid_findings(s, SIZE_MAX);
        if (tries >= inq_factors_tuning.first_tries)
            return refuse_no_pass(s);
        l->round.size = 0;
        INQ_TRY(INQ_RESIZE(l->round, INQ_MIN(inq_queries_round(&s->runs.queries), 2 * tries + 2)));
        for (size_t i = 0; i < l->round.size; i++)
            INQ_TRY(enter_try(s, &l->round.at[i]));
        INQ_TRY(inq_runs_settle(&s->runs, l->round, INQ_RUN_ROUGH));
    }
}

/* ---- Covering ---- */

static uint32_t count_covers(const inq_factor_search *s)
{
    const inq_queries *queries = &s->runs.queries;
    if (queries->plan->reliable)
        return 1;
    const uint32_t by_conflicts[] = {inq_factors_tuning.quiet_covers,
                                     inq_factors_tuning.lone_covers,
                                     inq_factors_tuning.least_covers};
    const uint32_t conflicts = count_conflicts(s), least = by_conflicts[INQ_MIN(conflicts, 2)];
    if (!queries->noise.erratic)
        return least;

    /* The rate may be higher than it seems, by about its standard error. */
    const double rate = inq_noise_rate(&queries->noise, true);
    const double missed =
        rate + sqrt(rate * (1 - rate) / (queries->noise.fit.counts.all[true] + 8));
    return (uint32_t)fmax(least, ceil(log(inq_factors_tuning.hidden_risk) / log(missed)));
}

typedef struct {
    inq_tuple_counts coverage;
    inq_indices counted; /* by run: its passes that are in the coverage */
} covering_array;

static void clear_array(covering_array *array)
{
    inq_tuple_counts_clear(&array->coverage);
    inq_free(array->counted.at);
}

static inq_status count_passes(const inq_factor_search *s, covering_array *array, uint32_t run,
                               uint32_t passes)
{
    INQ_TRY(INQ_RESIZE(array->counted, inq_runs_size(&s->runs)));
    inq_tuple_counts_add(&array->coverage, inq_runs_at(&s->runs, run),
                         (int32_t)passes - (int32_t)array->counted.at[run]);
    array->counted.at[run] = passes;
    return INQ_OK;
}

/* Each run of the round is counted as if it had passed, so that the next holds other tuples. */
static inq_status form_round(factor_learner *l, covering_array *array)
{
    inq_factor_search *s = &l->s;
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++) {
        const uint32_t passes = inq_queries_count(&s->runs.queries, run, false);
        INQ_TRY(count_passes(s, array, run, inq_factor_search_explains(s, run) ? 0 : passes));
    }
    array->coverage.times = count_covers(s);
    for (l->round.size = 0; l->round.size < inq_queries_round(&s->runs.queries);) {
        bool built;
        INQ_TRY(inq_tuple_counts_next(&array->coverage, &s->nogoods, (inq_indices){0}, &s->random,
                                      s->configuration, &built));
        if (!built)
            break;
        uint32_t run;
        INQ_TRY(inq_runs_enter(&s->runs, s->configuration, &run));
        INQ_TRY(INQ_PUSH(l->round, run));
        INQ_TRY(count_passes(s, array, run,
                             (run < array->counted.size ? array->counted.at[run] : 0) + 1));
    }
    return INQ_OK;
}

static inq_status cover(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    INQ_AUTO_CLEAR(clear_array) covering_array array = {0};
    INQ_TRY(inq_tuple_counts_init(&array.coverage, s->factors, s->size));
    for (;;) {
        INQ_TRY(explain_runs(l));
        if (has_enough(l))
            return INQ_OK;
        INQ_TRY(form_round(l, &array));
        if (l->round.size == 0)
            return INQ_OK;
        INQ_TRY(inq_runs_ask(&s->runs, l->round));
    }
}

/* ---- Cycles ---- */

static inq_status ask_controls(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    INQ_TRY(repeat_control(l, s->passing, false));
    for (size_t i = 0; i < s->findings.size; i++)
        if (fails(s, s->findings.at[i].witness))
            return repeat_control(l, s->findings.at[i].witness, true);
    return inq_runs_check_change(&s->runs);
}

static bool is_all_explained(const inq_factor_search *s)
{
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++)
        if (inq_runs_may_be_bad(&s->runs, run, INQ_RUN_FIRM(1)) &&
            !inq_factor_search_explains(s, run))
            return false;
    return true;
}

static inq_status learn(factor_learner *l)
{
    inq_factor_search *s = &l->s;
    const inq_queries *queries = &s->runs.queries;
    for (size_t cycle = 0; cycle < inq_factors_tuning.most_cycles + 2 * s->findings.size; cycle++) {
        const bool was_erratic = queries->noise.erratic;
        l->has_changed = false;
        INQ_TRY(find_passing(l));
        INQ_TRY(cover(l));
        const uint32_t covers = count_covers(s);
        INQ_TRY(audit(l));
        if (!l->has_changed && !queries->plan->reliable)
            INQ_TRY(ask_controls(l));
        INQ_TRY(inq_runs_check_spurious(&s->runs, s->passing));
        if (!l->has_changed && queries->noise.erratic == was_erratic && count_covers(s) <= covers &&
            (has_enough(l) || is_all_explained(s))) {
            s->covers = has_enough(l) ? 0 : covers;
            return INQ_OK;
        }
    }
    INQ_TRY(inq_runs_check_change(&s->runs));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: what seems to "
                    "fail keeps changing; look for state that runs leave behind");
}

static inq_status forbid(inq_factor_search *s, const inq_conflicts *forbidden)
{
    const inq_names *names = s->factors->names;
    const uint32_t *factor_of = s->factors->factor_of.at;
    if (inq_names_size(inq_conflicts_names(forbidden)) != inq_names_size(names))
        return INQ_FAIL(INQ_BAD_INPUT, "the forbidden combinations must be of the factors' names");
    INQ_AUTO inq_indices values = {0};
    size_t size;
    for (const uint32_t *items;
         (items = inq_conflicts_at(forbidden, (uint32_t)s->forbidden, &size)); s->forbidden++) {
        for (size_t i = 1; i < size; i++)
            if (factor_of[items[i - 1]] == factor_of[items[i]])
                return INQ_FAIL(INQ_BAD_INPUT,
                                "a forbidden combination has both '%.200s' and '%.200s', which no "
                                "configuration has; forbid one combination for each",
                                inq_names_at(names, items[i - 1]), inq_names_at(names, items[i]));
        values.size = 0;
        INQ_TRY(INQ_APPEND(values, items, size));
        INQ_TRY(inq_nogoods_push(&s->nogoods, values));
    }
    return INQ_OK;
}

static inq_status prepare(inq_factor_search *s, const inq_factors_options *options)
{
    if (s->factors->size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there are no factors");
    if (options->size > INQ_CONFLICTS_MOST_SIZE)
        return INQ_FAIL(INQ_TOO_LARGE, "the size of a combination can be at most %d",
                        INQ_CONFLICTS_MOST_SIZE);
    s->size = INQ_MIN(options->size ? options->size : 2, s->factors->size);

    /* Too many tuples are refused before any run is paid for. */
    INQ_AUTO_CLEAR(inq_tuple_counts_clear) inq_tuple_counts coverage = {0};
    INQ_TRY(inq_tuple_counts_init(&coverage, s->factors, s->size));
    INQ_TRY(INQ_NEW(s->configuration, s->factors->size));
    INQ_TRY(inq_nogoods_init(&s->nogoods, s->factors));
    return options->forbidden ? forbid(s, options->forbidden) : INQ_OK;
}

inq_status inq_factors_learn(inq_oracle *oracle, const inq_factors *factors,
                             const inq_factors_options *options, const inq_plan *plan,
                             inq_factor_conflicts **found)
{
    *found = NULL;
    const inq_factors_options chosen = options ? *options : (inq_factors_options){0};
    const inq_queries queries = {oracle,          plan,       factors->names,
                                 .open_round = 1, .done = -1, .skips_controls = true};
    INQ_AUTO_CLEAR(clear_learner)
    factor_learner l = {{factors, .random = inq_random_from(plan->seed), .runs = {queries, factors},
                         .passing = INQ_NONE},
                        chosen.first};
    INQ_TRY(prepare(&l.s, &chosen));
    const inq_status status = learn(&l);
    if (inq_has_result(status))
        INQ_TRY(inq_factor_search_conclude(&l.s, status == INQ_OK, found));
    return status;
}
