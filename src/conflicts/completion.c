#include "conflicts/completion.h"

#include <math.h>

void inq_completion_clear(inq_completion *completion)
{
    inq_conflict_audit_clear(&completion->audit);
    inq_free(completion->covering.counted_from.at);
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
    for (size_t i = 0; i < INQ_COUNT_OF(inq_conflicts_tuning.feared_miss); i++) {
        const double miss = inq_conflicts_tuning.feared_miss[i];
        const double unseen = pow(1 - miss, noise->seen.all[true] - noise->seen.wrong[true]);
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
                inq_tests_verdict(&testing->tests, inq_findings_items(findings, i),
                                  findings->all.at[i].size, INQ_BOUND_SURE(answers));
        INQ_TRY(inq_tests_ask(&testing->tests));
        INQ_TRY(inq_error_review_run(&audit->review, testing));
    }
    return INQ_OK;
}

inq_status inq_completion_cover(inq_completion *completion)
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

inq_status inq_completion_run(inq_completion *completion, inq_status (*iterate)(void *context),
                              void *context)
{
    const inq_group_searches *searches = completion->audit.searches;
    const inq_group_testing *testing = searches->testing;
    const inq_findings *findings = &testing->findings;
    for (uint32_t count = 0, most_found = 0; count < inq_conflicts_tuning.most_iterations;
         count++) {
        const uint32_t version = findings->version;
        const bool erratic = inq_group_noise(testing)->erratic, strict = searches->asks_every_part;
        INQ_TRY(iterate(context));
        if (version == findings->version && erratic == inq_group_noise(testing)->erratic &&
            strict == searches->asks_every_part && completion->covers >= count_covers(testing))
            return INQ_OK;
        if (findings->conflicts > most_found) {
            most_found = findings->conflicts;
            count = 0;
        }
    }
    return INQ_FAIL(INQ_CONTRADICTION, "the black box is too erratic to learn from: its conflicts "
                                       "come and go; look for state that runs leave behind");
}
