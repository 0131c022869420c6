#include "reduce/program.h"

static const test_program_settings plain = {.core = 5}, tangled = {.core = 5, .tangled = 0.5};

static void it_goes_through_the_suite(void **state)
{
    (void)state;
    const test_learner learner = test_program_learner(&plain);
    test_learner_succeeds(&learner, 300, 20);
    test_learner_survives(&learner, 20);
    test_learner_outvotes(&learner, 100, 20);
    test_learner_survives_slips(&learner, 100, 100);
    test_learner_notices_death(&learner, 100, 60);
}

static void most_subsets_may_be_invalid(void **state)
{
    (void)state;
    const test_learner learner = test_program_learner(&tangled);
    test_learner_succeeds(&learner, 300, 20);
    test_learner_survives(&learner, 20);
}

static void failures_may_hide(void **state)
{
    (void)state;
    const test_learner learner = test_program_learner(&(test_program_settings){5, .hidden = 0.4});
    for (uint32_t seed = 0; seed < 40; seed++) {
        inq_random random = inq_random_from(seed);
        void *target = learner.generate(learner.settings, &random, 200), *result;
        inq_oracle *oracle;
        assert_ok(learner.simulate(target, &oracle));
        assert_ok(learner.learn(NULL, target, oracle, &(inq_plan){.round = 1 + seed % 4}, &result));
        require(learner.matches(target, result));
        const inq_reduction *left = result;
        require(left->repeats_failed < left->repeats);
        learner.free_result(result);
        inq_oracle_free(oracle);
        learner.free_target(target);
    }
}

enum {
    FEW = 10
};

/* Any function of the subsets of a few items: passes, fails, or is invalid. */
static uint32_t outcome_of(uint64_t seed, uint32_t subset)
{
    return subset == (1U << FEW) - 1 ? 1
           : subset                  ? (uint32_t)(inq_mix(seed << FEW | subset) % 3)
                                     : 0;
}

static uint32_t subset_of(const uint32_t *items, size_t size)
{
    uint32_t subset = 0;
    for (size_t i = 0; i < size; i++)
        subset |= 1U << items[i];
    return subset;
}

static inq_status look_up(void *seed, const inq_question *question, inq_answer *answer)
{
    const uint32_t outcome =
        outcome_of(*(uint64_t *)seed, subset_of(question->items, question->size));
    *answer = (inq_answer){outcome == 2 ? INQ_CANNOT_TELL : INQ_ANSWERED, outcome == 1};
    return INQ_OK;
}

static void any_result_fails_and_has_no_item_to_spare(void **state)
{
    (void)state;
    inq_names *names = test_names(FEW);
    for (uint64_t seed = 0; seed < 600; seed++) {
        inq_oracle *oracle;
        inq_reduction *left;
        const inq_plan plan = {.round = 1 + (uint32_t)(seed % 5), .reliable = seed % 2};
        assert_ok(inq_oracle_from_callback(look_up, &seed, 1, &oracle));
        assert_ok(inq_reduce_items(oracle, names, NULL, &plan, &left));
        const uint32_t subset = subset_of(left->items, left->size);
        assert_int_equal(outcome_of(seed, subset), 1);
        for (size_t i = 0; i < left->size; i++)
            assert_int_not_equal(outcome_of(seed, subset ^ 1U << left->items[i]), 1);
        inq_reduction_free(left);
        inq_oracle_free(oracle);
    }
    inq_names_free(names);
}

static inq_status answer_alike(void *value, const inq_question *question, inq_answer *answer)
{
    (void)question;
    answer->value = *(double *)value;
    return INQ_OK;
}

static void one_answer_to_everything_is_refused(void **state)
{
    (void)state;
    inq_names *names = test_names(50);
    for (int fails = 0; fails < 2; fails++) {
        inq_oracle *oracle;
        inq_reduction *left;
        double value = fails;
        assert_ok(inq_oracle_from_callback(answer_alike, &value, 1, &oracle));
        assert_fails(inq_reduce_items(oracle, names, NULL, &(inq_plan){0}, &left), INQ_BOX_BROKE,
                     fails ? "even an empty input fails" : "does not fail in 20 runs");
        assert_null(left);
        inq_oracle_free(oracle);
    }
    inq_names_free(names);
}

static void eight_jobs_need_a_quarter_of_the_rounds(void **state)
{
    (void)state;
    const test_learner learner = test_program_learner(&(test_program_settings){40});
    inq_random random = inq_random_from(1);
    void *target = learner.generate(learner.settings, &random, 1000), *result;
    uint64_t rounds[2];
    for (int many = 0; many < 2; many++) {
        inq_oracle *oracle;
        assert_ok(learner.simulate(target, &oracle));
        assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
        assert_ok(learner.learn(NULL, target, oracle, &(inq_plan){.round = many ? 8 : 1}, &result));
        require(learner.matches(target, result));
        rounds[many] = inq_oracle_facts(oracle).rounds;
        learner.free_result(result);
        inq_oracle_free(oracle);
    }
    require(4 * rounds[1] <= rounds[0]);
    learner.free_target(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_through_the_suite),
        cmocka_unit_test(most_subsets_may_be_invalid),
        cmocka_unit_test(failures_may_hide),
        cmocka_unit_test(any_result_fails_and_has_no_item_to_spare),
        cmocka_unit_test(one_answer_to_everything_is_refused),
        cmocka_unit_test(eight_jobs_need_a_quarter_of_the_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
