#include "conflicts/review.h"

/* Returns how many conflicts the set holds, and gives one: if it can, one that is never masked. */
static uint32_t find_cause(const inq_findings *findings, const uint64_t *set, uint32_t *cause)
{
    const size_t words = findings->rules->words;
    uint32_t held = 0;
    *cause = INQ_NONE;
    for (uint32_t item = 0; (item = inq_bits_next(set, words, item)) != INQ_NONE; item++) {
        for (size_t i = 0; i < findings->of_item[item].size; i++) {
            const uint32_t finding = findings->of_item[item].at[i];
            if (*findings->all.at[finding].items.at != item ||
                findings->all.at[finding].kind != INQ_FOUND_CONFLICT ||
                !inq_findings_within(findings, finding, set))
                continue;
            if (held++ == 0 || findings->all.at[finding].masked == INQ_NONE)
                *cause = finding;
        }
    }
    return held;
}

static void count(inq_error_counts *counts, bool truth, uint32_t right, uint32_t wrong)
{
    counts->all[truth] += right + wrong;
    counts->wrong[truth] += wrong;
}

inq_status inq_error_review_run(inq_error_review *review, inq_group_testing *testing)
{
    inq_findings *findings = &testing->findings;
    inq_tests *tests = &testing->tests;
    inq_queries *queries = &tests->queries;
    assert(!tests->transient);
    INQ_TRY(INQ_RESIZE(review->causes, tests->all.size));
    for (size_t i = 0; i < findings->all.size; i++)
        findings->all.at[i].support = 0;
    inq_error_counts seen = {0};
    for (uint32_t set = 0; set < tests->all.size; set++) {
        const uint32_t passes = inq_tests_passes(tests, set);
        const uint32_t failures = inq_tests_failures(tests, set);
        const uint32_t held =
            find_cause(findings, inq_tests_bits(tests, set), &review->causes.at[set]);
        if (held > 0) {
            inq_finding *cause = &findings->all.at[review->causes.at[set]];
            cause->support += held == 1 && failures > 0;
            count(&seen, true, failures, cause->masked == INQ_NONE || failures ? passes : 0);
        } else if (failures > 1 + passes / inq_conflicts_tuning.passes_per_spurious &&
                   inq_queries_test(queries, set, INQ_BOUND_SURE(1)) != INQ_TEST_NO) {
            count(&seen, true, failures, passes); /* its conflict is yet to be found */
        } else if (passes > 0) {
            count(&seen, false, passes, failures);
        }
    }
    queries->noise.seen = seen;
    review->erratic = queries->noise.erratic;
    review->due = queries->replies + 1 + queries->replies / inq_conflicts_tuning.review_growth;
    if (!testing->plan->reliable)
        queries->errors = (inq_error_rate){
            .checked = (uint64_t)(seen.all[0] + seen.all[1]),
            .wrong = review->erratic ? (uint64_t)(seen.wrong[0] + seen.wrong[1]) : 0,
        };
    return INQ_OK;
}
