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

static float chance_of_failing(const inq_group_testing *testing, uint32_t set, uint32_t cause)
{
    const bool control = inq_tests_is_control(&testing->tests, set);
    if (cause != INQ_NONE && !control && testing->findings.all.at[cause].masked == INQ_NONE)
        return inq_conflicts_tuning.conflict_chance;
    if (cause != INQ_NONE || inq_group_is_too_large(testing, inq_tests_bits(&testing->tests, set)))
        return inq_conflicts_tuning.even_chance;
    return control ? inq_conflicts_tuning.control_chance : 0;
}

inq_status inq_error_review_run(inq_error_review *review, inq_group_testing *testing)
{
    inq_findings *findings = &testing->findings;
    inq_tests *tests = &testing->tests;
    assert(!tests->transient);
    INQ_TRY(INQ_RESIZE(review->causes, tests->all.size));
    for (size_t i = 0; i < findings->all.size; i++)
        findings->all.at[i].support = 0;
    for (uint32_t set = 0; set < tests->all.size; set++) {
        uint32_t *cause = &review->causes.at[set];
        if (find_cause(findings, inq_tests_bits(tests, set), cause) == 1)
            findings->all.at[*cause].support += inq_tests_failures(tests, set) > 0;
        tests->chances.at[set] = chance_of_failing(testing, set, *cause);
    }
    review->erratic = tests->queries.noise.erratic;
    review->due = inq_conflicts_next_review(tests->queries.replies);
    return testing->plan->reliable ? INQ_OK : inq_queries_fit(&tests->queries, tests->chances.at);
}
