#include "conflicts/review.h"

/* Returns how many conflicts the set holds, and gives one: if it can, one that is never masked. */
static uint32_t find_cause(const inq_findings *findings, const uint64_t *set, uint32_t *cause)
{
    uint32_t held = 0;
    *cause = INQ_NONE;
    for (size_t word = 0; word < findings->rules->words; word++) {
        for (uint64_t bits = set[word] & findings->filers[word]; bits; bits &= bits - 1) {
            const inq_indices filed = findings->filed[word * 64 + (size_t)__builtin_ctzll(bits)];
            for (size_t i = 0; i < filed.size; i++) {
                const inq_finding *found = &findings->all.at[filed.at[i]];
                if (found->kind == INQ_FOUND_CONFLICT &&
                    inq_findings_within(findings, filed.at[i], set) &&
                    (held++ == 0 || found->masked == INQ_NONE))
                    *cause = filed.at[i];
            }
        }
    }
    return held;
}

static float chance_of_failing(const inq_group_testing *testing, uint32_t set, uint32_t cause)
{
    const inq_tested_set *tested = &testing->tests.all.at[set];
    if (cause != INQ_NONE && tested->size > 1 && testing->findings.all.at[cause].masked == INQ_NONE)
        return inq_conflicts_tuning.conflict_chance;
    if (cause != INQ_NONE || inq_group_is_too_large(testing, inq_tests_bits(&testing->tests, set)))
        return inq_conflicts_tuning.even_chance;
    return tested->is_control ? inq_conflicts_tuning.control_chance : 0;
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
    review->weak = 0;
    for (size_t i = 0; i < findings->all.size; i++)
        review->weak += findings->all.at[i].kind == INQ_FOUND_CONFLICT &&
                        findings->all.at[i].support < inq_conflicts_tuning.support;
    review->erratic = tests->queries.noise.erratic;
    review->due = inq_conflicts_next_review(tests->queries.replies);
    return testing->plan->reliable ? INQ_OK : inq_queries_fit(&tests->queries, tests->chances.at);
}
