#include "order/suites.h"

#include "base/memory.h"
#include "order/design.h"

static void every_three_tests_are_ordered_with_each_outside(void **state)
{
    (void)state;
    enum {
        SIZE = 60
    };
    for (uint32_t seed = 0; seed < 12; seed++) {
        const uint32_t size = seed < 3 ? seed + 1 : SIZE;
        inq_random random = inq_random_from(seed);
        inq_order_boundary boundaries[SIZE];
        for (uint32_t i = 0; i < size; i++)
            boundaries[i] = (inq_order_boundary){(uint8_t)inq_random_below(&random, 1 + seed % 4)};
        inq_names *names = test_names(size);
        inq_order_design design;
        assert_ok(inq_order_design_init(&design, names, boundaries, 0, seed));
        require(design.covering <= 12);

        uint32_t order[SIZE], places[12][SIZE];
        for (uint32_t index = 0; index < design.covering; index++) {
            assert_ok(inq_order_design_write(&design, index, order));
            for (uint32_t place = 0; place < size; place++)
                places[index][order[place]] = place;
        }
        for (uint32_t triple = 0; triple < size * size * size; triple++) {
            const uint32_t polluter = triple % size, victim = triple / size % size;
            const uint32_t cleaner = triple / size / size;
            bool is_exposed = polluter == victim;
            for (uint32_t index = 0; index < design.covering; index++) {
                const uint32_t *at = places[index];
                is_exposed |= at[polluter] < at[victim] &&
                              !(at[polluter] < at[cleaner] && at[cleaner] < at[victim]);
            }
            require(is_exposed);
        }
        inq_names_free(names);
    }
}

static void tests_on_one_fixture_are_never_parted(void **state)
{
    (void)state;
    inq_order_boundary boundaries[64];
    for (uint32_t i = 0; i < 64; i++) { /* files of 16, with classes of 4 */
        const uint8_t shared = (uint8_t)((i % 16 > 0) + (i % 4 > 0));
        boundaries[i] = (inq_order_boundary){shared, shared};
    }
    inq_names *names = test_names(64);
    inq_order_design design;
    assert_ok(inq_order_design_init(&design, names, boundaries, 0, 1));
    for (uint32_t index = 0, order[64]; index < design.orders; index++) {
        assert_ok(inq_order_design_write(&design, index, order));
        uint64_t seen = 0;
        for (uint32_t place = 0; place < 64; place++) {
            seen |= UINT64_C(1) << order[place];
            assert_int_equal(order[place] / 16, order[place - place % 16] / 16);
            assert_int_equal(order[place] / 4, order[place - place % 4] / 4);
        }
        require(seen == UINT64_MAX);
    }
    inq_names_free(names);
}

static void outcomes_go_through_the_harness(void **state)
{
    (void)state;
    const test_suite_settings settings = {2, 1, .cleaners = 1};
    const test_learner learner = test_suite_learner(&settings);
    test_learner_succeeds(&learner, 100, 20);
    const test_suite_settings small = {1, .fatal = 1};
    const test_learner small_learner = test_suite_learner(&small);
    test_learner_survives(&small_learner, 5);
}

static void verdicts_go_through_the_harness(void **state)
{
    (void)state;
    const test_suite_settings settings = {2, .cleaners = 1, .has_one_verdict = true};
    const test_learner learner = test_suite_learner(&settings);
    test_learner_succeeds(&learner, 100, 30);
    test_learner_survives(&learner, 6);
    test_learner_outvotes(&learner, 50, 20);
    test_learner_survives_slips(&learner, 50, 40);
    test_learner_notices_death(&learner, 50, 30);
}

static void a_thousand_tests_cost_at_most_thirty_times_as_many(void **state)
{
    (void)state;
    static const test_suite_settings cases[] = {
        {15, 5, .flaky = 10, .failing = 5, .fatal = 3, .cleaners = 1},
        {15, 5, .cleaners = 1, .placement = PLACED_ON_FIXTURE},
        {3, .cleaners = 1, .victims_crash = true},
        {5, .causes = 5},
    };
    for (uint32_t seed = 0; seed < 3 * INQ_COUNT_OF(cases); seed++) {
        inq_random random = inq_random_from(seed);
        test_suite *suite = test_suite_new(&cases[seed % INQ_COUNT_OF(cases)], &random, 1000);
        inq_order *order;
        assert_ok(
            test_suite_learn(suite, &(inq_plan){.seed = seed, .round = 1 + seed % 3}, &order));
        const test_score score = test_suite_score(suite, order);
        assert_int_equal(score.found, score.planted);
        assert_int_equal(score.blamed, 0);
        require(inq_order_shown(order).covers_a_cleaner);
        require(inq_order_shown(order).executed <= 30000);
        inq_order_free(order);
        test_suite_free(suite);
    }
}

static void flaky_tests_are_not_blamed_on_order(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        const test_suite_settings settings = {.flaky = 3, .flaky_rate = (1 + seed % 9) / 10.0};
        inq_random random = inq_random_from(seed);
        test_suite *suite = test_suite_new(&settings, &random, 4 + seed);
        inq_order *order;
        assert_ok(test_suite_learn(suite, &(inq_plan){.seed = seed}, &order));
        assert_int_equal(test_suite_score(suite, order).blamed, 0);
        inq_order_free(order);
        test_suite_free(suite);
    }
}

static inq_status read_sequences(void *names)
{
    static const char text[] = "v2\tv0\n\n v1 \t\n";
    inq_source *source;
    inq_order *order;
    INQ_TRY(inq_source_from_memory("known", text, sizeof text - 1, &source));
    inq_status status = inq_order_read(source, names, &order);
    INQ_AUTO char *written = NULL;
    if (status == INQ_OK && (status = inq_order_write(order, NULL, &written)) == INQ_OK)
        assert_string_equal(written, "v2\tv0\nv1\n");
    inq_order_free(order);
    inq_source_free(source);
    return status;
}

static void sequences_are_read_in_their_order(void **state)
{
    (void)state;
    inq_names *names = test_names(3), *too_few = test_names(2);
    test_sweep_allocations(read_sequences, names);
    assert_fails(read_sequences(too_few), INQ_BAD_INPUT, "known:1: 'v2' is not among the items");
    inq_names_free(names);
    inq_names_free(too_few);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_three_tests_are_ordered_with_each_outside),
        cmocka_unit_test(tests_on_one_fixture_are_never_parted),
        cmocka_unit_test(outcomes_go_through_the_harness),
        cmocka_unit_test(verdicts_go_through_the_harness),
        cmocka_unit_test(a_thousand_tests_cost_at_most_thirty_times_as_many),
        cmocka_unit_test(flaky_tests_are_not_blamed_on_order),
        cmocka_unit_test(sequences_are_read_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
