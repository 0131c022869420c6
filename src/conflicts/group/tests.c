#include "conflicts/group/tests.h"

#include <float.h>
#include <inttypes.h>
#include <xxhash.h>

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    inq_tests *tests = context;
    tests->skipped += answer->reply == INQ_CANNOT_TELL;
    if (answer->reply == INQ_ANSWERED && answer->value == 0) {
        tests->passes++;
        inq_conflict_model_pass(tests->model, inq_tests_bits(tests, number));
    }
}

inq_status inq_tests_init(inq_tests *tests)
{
    inq_queries *queries = &tests->queries;
    queries->open_round = 1;
    queries->counts_errors = true;
    queries->noise.prior = (inq_error_counts){
        .wrong = {inq_conflicts_tuning.spurious_prior, inq_conflicts_tuning.miss_prior},
        .all = {inq_conflicts_tuning.clean_answers, inq_conflicts_tuning.failing_answers}};
    queries->heard = hear;
    queries->context = tests;
    return inq_item_set_init(&tests->entered, tests->rules);
}

void inq_tests_clear(inq_tests *tests)
{
    inq_queries_clear(&tests->queries);
    INQ_FREE(tests->all.at, tests->bits.at);
    inq_item_set_clear(&tests->entered);
}

static inq_status keep_bits(inq_tests *tests, uint32_t number)
{
    tests->all.at[number].start = tests->bits.size;
    return INQ_APPEND(tests->bits, tests->entered.bits, tests->rules->words);
}

inq_status inq_tests_enter(inq_tests *tests, inq_indices items, uint32_t *number)
{
    INQ_TRY(tests->status);
    uint64_t *bits = tests->entered.bits;
    inq_constraints_close(tests->rules, items, bits);
    const XXH128_hash_t key = XXH3_128bits(bits, tests->rules->words * sizeof *bits);
    INQ_TRY(inq_queries_enter(&tests->queries, &key, sizeof key, number));
    if (*number < tests->all.size)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(tests->all, (inq_tested_set){0}));
    return tests->transient ? INQ_OK : keep_bits(tests, *number);
}

static inq_status test(inq_tests *tests, inq_indices items, inq_error_bound bound,
                       inq_test *verdict)
{
    uint32_t number;
    INQ_TRY(inq_tests_enter(tests, items, &number));
    *verdict = inq_queries_test(&tests->queries, number, bound);
    if (*verdict != INQ_TEST_PENDING || inq_queries_at(&tests->queries, number)->queued)
        return INQ_OK;
    if (tests->transient)
        INQ_TRY(keep_bits(tests, number));
    const inq_item_set *set = &tests->entered;
    const inq_question question = {
        .ask = INQ_ASK_ANY,
        .size = inq_constraints_spell(tests->rules, set->bits, set->list.at),
        .items = set->list.at,
    };
    return inq_queries_queue_attempt(&tests->queries, number, &question);
}

inq_test inq_tests_verdict(inq_tests *tests, inq_indices items, inq_error_bound bound)
{
    if (items.size < tests->least_size)
        return INQ_TEST_NO;
    if (inq_tests_believe(tests))
        bound.answers = 1;
    inq_test verdict = INQ_TEST_PENDING;
    tests->status = test(tests, items, bound, &verdict);
    return verdict;
}

inq_status inq_tests_ask(inq_tests *tests)
{
    INQ_TRY(tests->status);

    /* The query layer takes a share of 0 for none, which would hide the bar at first. */
    tests->queries.done = inq_conflict_model_progress(tests->model) + DBL_MIN;
    const inq_status status = inq_queries_ask_attempts(&tests->queries);
    if (tests->transient)
        tests->bits.size = 0;
    if (status == INQ_OK && tests->skipped == tests->queries.replies &&
        tests->skipped >= inq_conflicts_tuning.most_skipped)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box could not tell in any of %" PRIu64 " runs; try it by hand",
                        tests->skipped);
    return status;
}

inq_status inq_tests_decide(inq_tests *tests, inq_indices items, inq_error_bound bound,
                            inq_test *verdict)
{
    while ((*verdict = inq_tests_verdict(tests, items, bound)) == INQ_TEST_PENDING)
        INQ_TRY(inq_tests_ask(tests));
    return INQ_OK;
}

inq_status inq_tests_prove(inq_tests *tests, inq_indices items, inq_test *verdict)
{
    const bool believing = tests->believing;
    tests->believing = false;
    const inq_status status = inq_tests_decide(
        tests, items, INQ_BOUND_SURE(inq_conflicts_tuning.proving_answers), verdict);
    tests->believing = believing;
    return status;
}

inq_error_rate inq_tests_errors_in_repeats(const inq_tests *tests)
{
    inq_error_rate errors = {0};
    for (uint32_t set = 0; set < tests->all.size; set++) {
        const uint32_t passes = inq_tests_passes(tests, set);
        const uint32_t failures = inq_tests_failures(tests, set);
        errors.checked += passes + failures > 1 ? passes + failures : 0;
        errors.wrong += INQ_MIN(passes, failures);
    }
    return errors;
}
