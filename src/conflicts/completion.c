#include "conflicts/completion.h"

#include "conflicts/change.h"
#include "conflicts/controls.h"
#include "conflicts/drop.h"
#include "conflicts/modifier.h"

#include <math.h>

inq_status inq_completion_init(inq_completion *completion, inq_group_searches *searches)
{
    INQ_TRY(inq_conflict_audit_init(&completion->audit, searches));
    return inq_independent_init(&completion->kept, &searches->testing->findings);
}

void inq_completion_clear(inq_completion *completion)
{
    inq_conflict_audit_clear(&completion->audit);
    inq_independent_clear(&completion->kept);
    INQ_FREE(completion->covering.counted_from.at, completion->guessed_needs.at,
             completion->heaviest.at);
}

/* The passes after which no conflict has hidden in all, but for the chance `risk`. */
static double covers_against(const inq_findings *findings, double miss, double risk)
{
    return ceil(log(risk / (findings->conflicts + 1)) / log(miss));
}

/* Until an error is seen, a feared rate counts for as much as the chance that it would not have
 * shown yet. */
static uint32_t count_covers(const inq_group_testing *testing)
{
    const inq_findings *findings = &testing->findings;
    const inq_noise *noise = inq_group_noise(testing);
    if (testing->plan->reliable || inq_tests_believe(&testing->tests))
        return 1;
    double covers = inq_conflicts_tuning.least_covers;
    if (noise->erratic)
        return (uint32_t)fmax(covers, covers_against(findings, inq_noise_rate(noise, true),
                                                     inq_conflicts_tuning.hidden_risk));
    if (testing->rules.limited && findings->conflicts == 0)
        return (uint32_t)covers;
    const double feared[] = {inq_conflicts_tuning.low_feared_miss,
                             inq_conflicts_tuning.high_feared_miss};
    for (size_t i = 0; i < INQ_COUNT_OF(feared); i++) {
        const double miss = feared[i];
        const double unseen = pow(1 - miss, (double)testing->tests.failures);
        covers =
            fmax(covers, covers_against(findings, miss, inq_conflicts_tuning.hidden_risk / unseen));
    }
    return (uint32_t)covers;
}

/* A cover in small questions is long. Repeating the conflicts rules out the feared rates more
 * cheaply than covering more often. */
static inq_status repeat_conflicts(inq_conflict_audit *audit)
{
    inq_group_testing *testing = audit->testing;
    const inq_findings *findings = &testing->findings;
    for (uint32_t answers = 2; findings->conflicts > 0 && !inq_group_noise(testing)->erratic &&
                               count_covers(testing) > inq_conflicts_tuning.least_covers &&
                               answers < inq_conflicts_tuning.most_iterations;
         answers++) {
        for (uint32_t i = 0; i < findings->all.size; i++)
            if (findings->all.at[i].kind == INQ_FOUND_CONFLICT)
                inq_tests_verdict(&testing->tests, findings->all.at[i].items,
                                  INQ_BOUND_SURE(answers));
        INQ_TRY(inq_tests_ask(&testing->tests));
        INQ_TRY(inq_error_review_run(&audit->review, testing));
    }
    return INQ_OK;
}

/* Has each combination without a finding pass as often as the rate of hidden failures requires. */
static inq_status cover(inq_completion *completion)
{
    inq_conflict_audit *audit = &completion->audit;
    const inq_group_testing *testing = audit->testing;
    const inq_constraints *rules = &testing->rules;
    INQ_TRY(inq_conflict_audit_passes(audit));
    if (rules->limited && !inq_findings_suffice(&testing->findings))
        INQ_TRY(repeat_conflicts(audit));
    completion->covers = count_covers(testing);

    /* Screening passed over whatever held a wrong finding. And only a cover counts the combinations
     * that are too large for a question. */
    const bool screened = testing->size <= completion->screened && !testing->findings.refuted;
    const bool oversized = rules->limited && (!rules->plain || rules->room < testing->size);
    const uint32_t times = INQ_MAX(completion->covers - screened, oversized);
    if (times == 0 || inq_findings_suffice(&testing->findings))
        return INQ_OK;
    return inq_covering_run(&completion->covering, audit->searches, times);
}

/* The items that stay also make a good first set of the covering array. */
static inq_status ask_kept(inq_completion *completion)
{
    inq_group_testing *testing = completion->audit.testing;
    inq_independent_set *kept = &completion->kept;
    completion->kept_pass = false;
    INQ_TRY(inq_drop_choose(kept));
    if (testing->rules.items - kept->room > testing->rules.room || kept->items.size == 0)
        return INQ_OK;
    uint32_t set;
    INQ_TRY(inq_covering_join(&completion->covering, &testing->tests, kept->items, &set));
    inq_random_shuffle(&testing->random, kept->items.at, kept->items.size);
    INQ_TRY(inq_group_searches_run_one(completion->audit.searches, kept->items, INQ_BOUND_SURE(1)));
    completion->kept_pass =
        inq_queries_test(&testing->tests.queries, set, INQ_BOUND_ROUGH) == INQ_TEST_NO;
    return INQ_OK;
}

static inq_status iterate(inq_completion *completion)
{
    inq_conflict_audit *audit = &completion->audit;
    inq_group_testing *testing = audit->testing;
    const inq_findings *findings = &testing->findings;
    if (!testing->graph && !inq_findings_suffice(findings))
        INQ_TRY(ask_kept(completion));
    INQ_TRY(cover(completion));
    if (testing->masked && completion->unmasked != findings->version + 1) {
        INQ_TRY(inq_covering_run(NULL, audit->searches, 1));
        completion->unmasked = findings->version + 1;
    }
    if (inq_tests_believe(&testing->tests))
        return INQ_OK;
    if (!testing->graph && !inq_findings_suffice(findings)) {
        if (testing->size > 1 && !testing->plan->reliable)
            INQ_TRY(inq_ask_predicted_pairs(audit));
        if (!testing->rules.limited)
            INQ_TRY(inq_modifier_guess_needs(testing, &completion->guessed_needs));
    }
    INQ_TRY(inq_conflict_audit_all(audit));

    /* A few passes may all be errors of a black box that always fails. */
    const inq_noise *noise = inq_group_noise(testing);
    const double passes = noise->fit.counts.all[false] - noise->fit.counts.wrong[false];
    if (noise->erratic && passes < inq_conflicts_tuning.rate_answers && !completion->kept_pass)
        return inq_group_check_empty_set(testing);
    return INQ_OK;
}

/* A user who asks for conflicts has seen a failure, so if there is none, it may be masked. And a
 * black box that masks one conflict is likely to mask others. */
static bool begin_seeking_masks(inq_group_searches *searches)
{
    inq_group_testing *testing = searches->testing;
    const inq_findings *findings = &testing->findings;
    bool suspected = findings->conflicts == 0;
    for (size_t i = 0; i < findings->all.size && !findings->first_only; i++)
        suspected |= findings->all.at[i].kind == INQ_FOUND_CONFLICT &&
                     findings->all.at[i].masked != INQ_NONE;
    if (!suspected || testing->masked || testing->graph || testing->rules.limited ||
        testing->plan->reliable)
        return false;
    return testing->masked = searches->asks_every_part = true;
}

/* What would call for another iteration, if it changed. */
typedef struct {
    uint32_t version;
    bool erratic, asks_every_part;
} standing;

static standing standing_of(const inq_group_searches *searches)
{
    return (standing){searches->testing->findings.version,
                      inq_group_noise(searches->testing)->erratic, searches->asks_every_part};
}

static bool still_stands(const inq_completion *completion, standing before)
{
    const standing now = standing_of(completion->audit.searches);
    return now.version == before.version && now.erratic == before.erratic &&
           now.asks_every_part == before.asks_every_part &&
           completion->covers >= count_covers(completion->audit.testing);
}

/* A black box that has stopped failing, or passing, fits any findings, so a run ends on both. If
 * the controls change the rates of error, the verdicts must be weighed again. */
static inq_status ask_last_controls(inq_group_testing *testing, bool *same_rates)
{
    const uint64_t replies = testing->tests.queries.replies;
    INQ_TRY(inq_group_check_rates(testing, true));
    *same_rates = testing->tests.queries.replies == replies;
    return *same_rates && !testing->tests.mixed_round ? inq_group_check_change(testing) : INQ_OK;
}

inq_status inq_completion_run(inq_completion *completion)
{
    inq_group_searches *searches = completion->audit.searches;
    inq_group_testing *testing = searches->testing;
    const inq_findings *findings = &testing->findings;
    for (uint32_t count = 0, most_found = 0; count < inq_conflicts_tuning.most_iterations;
         count++) {
        const standing before = standing_of(searches);
        INQ_TRY(iterate(completion));
        if (still_stands(completion, before)) {
            if (testing->tests.believing)
                return INQ_OK;
            bool same_rates;
            INQ_TRY(ask_last_controls(testing, &same_rates));
            if (same_rates && still_stands(completion, before) && !begin_seeking_masks(searches))
                return inq_group_check_spurious(testing);
        }
        if (findings->conflicts > most_found) {
            most_found = findings->conflicts;
            count = 0;
        }
    }
    return INQ_FAIL(INQ_CONTRADICTION, "the black box is too erratic to learn from: its conflicts "
                                       "come and go; look for state that runs leave behind");
}
