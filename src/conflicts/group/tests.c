#include "conflicts/group/tests.h"

#include <inttypes.h>
#include <xxhash.h>

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    inq_tests *tests = context;
    tests->skipped += answer->reply == INQ_CANNOT_TELL;
    if (answer->reply != INQ_ANSWERED)
        return;
    const bool failed = answer->value != 0;
    tests->streak = failed == tests->failing ? tests->streak + 1 : 1;
    tests->failing = failed;
    ++*(failed ? &tests->failures : &tests->passes);
    tests->first_passes += tests->failures == 0;
    if (failed)
        return;
    const uint64_t *set = inq_tests_bits(tests, number);
    inq_conflict_model_pass(tests->model, set);
    if (inq_tests_passes(tests, number) == 1)
        tests->passed.at[tests->passed.size++] = number;
    if (tests->all.at[number].size == 1)
        inq_bits_unite(tests->passed_alone, set, tests->rules->words);
}

inq_status inq_tests_init(inq_tests *tests)
{
    inq_queries *queries = &tests->queries;
    queries->open_round = 1;
    queries->heard = hear;
    queries->context = tests;
    INQ_TRY(INQ_NEW(tests->passed_alone, tests->rules->words));
    return inq_item_set_init(&tests->entered, tests->rules);
}

void inq_tests_clear(inq_tests *tests)
{
    inq_queries_clear(&tests->queries);
    INQ_FREE(tests->all.at, tests->bits.at, tests->chances.at, tests->passed.at,
             tests->passed_alone);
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
    const size_t size =
        tests->rules->plain ? items.size : inq_bits_count(bits, tests->rules->words);
    INQ_TRY(INQ_RESERVE(tests->passed, tests->all.size + 1));
    INQ_TRY(INQ_PUSH(tests->all, (inq_tested_set){.size = (uint32_t)size}));
    INQ_TRY(INQ_PUSH(tests->chances, 0));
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
    inq_queries *queries = &tests->queries;
    const uint64_t answers = tests->passes + tests->failures;
    queries->done = inq_conflict_model_progress(tests->model);
    const inq_status status = inq_queries_ask_attempts(queries);
    if (tests->passes + tests->failures > answers)
        tests->mixed_round = tests->streak < tests->passes + tests->failures - answers;
    if (inq_has_result(status) && queries->noise.erratic && queries->replies >= tests->fit_due) {
        INQ_TRY(inq_queries_fit(queries, tests->chances.at));
        tests->fit_due = inq_conflicts_next_review(queries->replies);
    }
    if (tests->transient)
        tests->bits.size = 0;
    if (status == INQ_OK && tests->skipped == queries->replies &&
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

inq_status inq_tests_repeat(inq_tests *tests, inq_indices items)
{
    uint32_t number;
    INQ_TRY(inq_tests_enter(tests, items, &number));
    const uint32_t answers = inq_queries_at(&tests->queries, number)->answered + 1U;
    inq_test verdict;
    return test(tests, items, (inq_error_bound){answers, 1, 1}, &verdict);
}
