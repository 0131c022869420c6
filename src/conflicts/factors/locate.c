/* From a bad run to the values that make it so.
 *
 * No value can be left out of a run, only replaced, and the new one may bring a conflict of its
 * own. So the combination is grown instead, on evidence that such conflicts cannot spoil: one
 * passing run proves that a combination is not yet enough. Bisection between that run and the bad
 * one ends at two runs that differ in one factor, whose value then joins the combination. When no
 * run with it passes any more, the values are dropped without which none passes either. */
#include "conflicts/factors/search.h"

#include <string.h>

inq_status inq_factor_search_recall_pass(inq_factor_search *s, inq_indices values, uint32_t near,
                                         inq_error_bound bound, uint32_t *pass)
{
    for (bool passes = false; !passes;) {
        uint32_t least = UINT32_MAX;
        *pass = INQ_NONE;
        for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++) {
            if (!inq_factor_search_holds(s, run, values) ||
                !inq_runs_may_pass(&s->runs, run, bound))
                continue;
            const uint32_t distance = inq_runs_distance(&s->runs, run, near);
            *pass = distance < least ? run : *pass;
            least = INQ_MIN(least, distance);
        }
        if (*pass == INQ_NONE)
            break;
        INQ_TRY(inq_runs_decide(&s->runs, *pass, bound, &passes));
    }
    return INQ_OK;
}

/* The run that is nearest to the scratch configuration. The values must allow one. */
static inq_status enter_solved(inq_factor_search *s, inq_indices values, uint32_t *run)
{
    bool solved;
    INQ_TRY(inq_nogoods_solve(&s->nogoods, values, s->configuration, &solved));
    assert(solved);
    return inq_runs_enter(&s->runs, s->configuration, run);
}

/* If no run so far will do, it tries the likeliest: values that pass, and none of the witness. */
static inq_status find_pass(inq_factor_search *s, inq_indices values, uint32_t witness,
                            inq_error_bound bound, uint32_t *pass)
{
    INQ_TRY(inq_factor_search_recall_pass(s, values, witness, bound, pass));
    if (*pass != INQ_NONE)
        return INQ_OK;
    const uint32_t *good = inq_runs_at(&s->runs, s->passing), *bad = inq_runs_at(&s->runs, witness);
    for (uint32_t f = 0; f < s->factors->size; f++)
        s->configuration[f] = inq_factors_step(s->factors, good[f], good[f] == bad[f]);
    uint32_t run;
    INQ_TRY(enter_solved(s, values, &run));
    INQ_TRY(inq_runs_settle(&s->runs, (inq_indices){&run, 1}, INQ_RUN_ROUGH));
    return inq_factor_search_recall_pass(s, values, witness, bound, pass);
}

/* ---- Bisection ---- */

static void list_differences(const inq_factor_search *s, uint32_t one, uint32_t other,
                             inq_indices *factors)
{
    const uint32_t *a = inq_runs_at(&s->runs, one), *b = inq_runs_at(&s->runs, other);
    factors->size = 0;
    for (uint32_t f = 0; f < s->factors->size; f++)
        if (a[f] != b[f])
            factors->at[factors->size++] = f;
}

/* Lists up to a round of runs on a random way from the pass to the witness. Nogoods can push one so
 * far aside that it is no nearer to both. */
static inq_status list_between(inq_factor_search *s, const inq_factor_finding *finding,
                               uint32_t pass, inq_indices differences, inq_indices *between)
{
    const size_t ways = INQ_MIN(inq_queries_round(&s->runs.queries) + 1ULL, differences.size);
    inq_random_shuffle(&s->random, differences.at, differences.size);
    for (size_t way = 1; way < ways; way++) {
        const uint32_t *bad = inq_runs_at(&s->runs, finding->witness);
        memcpy(s->configuration, inq_runs_at(&s->runs, pass), s->factors->size * sizeof *bad);
        for (size_t i = 0; i < way * differences.size / ways; i++)
            s->configuration[differences.at[i]] = bad[differences.at[i]];
        uint32_t run;
        INQ_TRY(enter_solved(s, finding->values, &run));
        if (inq_runs_distance(&s->runs, run, pass) < differences.size &&
            inq_runs_distance(&s->runs, run, finding->witness) < differences.size)
            INQ_TRY(INQ_PUSH(*between, run));
    }
    return INQ_OK;
}

/* Moves each end to a run between that is like it, where that brings the two nearer. */
static void close_in(const inq_factor_runs *runs, inq_indices between, uint32_t *bad,
                     uint32_t *pass)
{
    for (size_t i = 0; i < between.size; i++) {
        const bool passes = inq_runs_test(runs, between.at[i], INQ_RUN_ROUGH) == INQ_TEST_NO;
        uint32_t *moved = passes ? pass : bad;
        if (inq_runs_distance(runs, between.at[i], passes ? *bad : *pass) <
            inq_runs_distance(runs, *bad, *pass))
            *moved = between.at[i];
        if (!passes && *moved == between.at[i])
            return;
    }
}

/* Where nogoods tie several factors together, any one of them joins, and may be dropped later. */
static inq_status grow(inq_factor_search *s, inq_factor_finding *finding, uint32_t pass)
{
    INQ_AUTO inq_indices differences = {0}, between = {0};
    INQ_TRY(INQ_RESERVE(differences, s->factors->size));
    list_differences(s, pass, finding->witness, &differences);
    for (uint32_t misses = 0; differences.size > 1 && misses < inq_factors_tuning.shuffles;) {
        between.size = 0;
        INQ_TRY(list_between(s, finding, pass, differences, &between));
        INQ_TRY(inq_runs_settle(&s->runs, between, INQ_RUN_ROUGH));
        close_in(&s->runs, between, &finding->witness, &pass);
        list_differences(s, pass, finding->witness, &differences);
        misses = between.size > 0 ? 0 : misses + 1;
    }
    if (differences.size == 0) /* new rates of error have turned the witness */
        return INQ_OK;
    INQ_TRY(INQ_PUSH(finding->values, inq_runs_at(&s->runs, finding->witness)[differences.at[0]]));
    inq_indices_sort(finding->values.at, finding->values.size);
    return INQ_OK;
}

/* ---- Growing and shrinking ---- */

/* A hidden failure makes a finding too large, so those past the size take more answers. */
static inq_error_bound final_bound(const inq_factor_search *s, const inq_factor_finding *finding)
{
    const double risk = inq_factors_tuning.large_risk;
    return finding->values.size > s->size
               ? (inq_error_bound){inq_factors_tuning.large_answers, risk, risk}
               : INQ_RUN_SURE(2);
}

static inq_status shrink(inq_factor_search *s, inq_factor_finding *finding)
{
    inq_indices *values = &finding->values;
    for (size_t i = values->size; i-- > 0;) {
        const inq_error_bound bound = final_bound(s, finding);
        const uint32_t value = values->at[i];
        values->at[i] = values->at[--values->size];
        uint32_t pass;
        INQ_TRY(find_pass(s, *values, finding->witness, bound, &pass));
        if (pass != INQ_NONE)
            values->at[values->size++] = value;
    }
    inq_indices_sort(values->at, values->size);
    return INQ_OK;
}

inq_status inq_factor_search_locate(inq_factor_search *s, inq_factor_finding *finding)
{
    bool passes;
    for (uint32_t pass;;) {
        INQ_TRY(inq_runs_decide(&s->runs, finding->witness, INQ_RUN_FIRM(1), &passes));
        if (passes)
            break;
        INQ_TRY(find_pass(s, finding->values, finding->witness, INQ_RUN_FIRM(1), &pass));
        if (pass == INQ_NONE)
            break;
        if (finding->values.size >= s->size) /* a slip would otherwise lead on and on */
            INQ_TRY(inq_runs_settle(
                &s->runs, (inq_indices){(uint32_t[]){pass, finding->witness}, 2}, INQ_RUN_FIRM(2)));
        if (inq_runs_test(&s->runs, pass, INQ_RUN_FIRM(1)) == INQ_TEST_NO)
            INQ_TRY(grow(s, finding, pass));
    }
    if (!passes)
        INQ_TRY(inq_runs_decide(&s->runs, finding->witness, final_bound(s, finding), &passes));
    if (!passes)
        INQ_TRY(shrink(s, finding));
    if (passes || finding->values.size == 0)
        finding->witness = INQ_NONE;
    return INQ_OK;
}
