#include "bisect/boxes.h"

#include "base/memory.h"
#include "bisect/history.h"

#include <math.h>

/* ---- The shared suite ---- */

typedef struct {
    bool merges, measure;
} setting;

typedef struct {
    inq_names *names;
    inq_history *history;
    uint64_t ancestors[64]; /* of a history's items, as sets */
    uint32_t culprit;
} target;

/* Items branch and merge at random, and the last merges all that is left. */
static void add_history(target *made, inq_random *random, uint32_t size)
{
    assert_ok(inq_history_new(&made->history));
    for (uint32_t item = 0; item < size; item++) {
        uint32_t parents[64];
        const bool is_last = item == size - 1;
        const uint32_t count = is_last ? item : INQ_MIN(item, 1 + !inq_random_below(random, 3));
        made->ancestors[item] = UINT64_C(1) << item;
        for (uint32_t i = 0; i < count; i++) {
            parents[i] = is_last ? i : item - 1 - inq_random_below(random, INQ_MIN(item, 4));
            made->ancestors[item] |= made->ancestors[parents[i]];
        }
        assert_ok(inq_history_add(made->history, parents, count));
    }
}

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    target *made;
    assert_ok(INQ_NEW(made, 1));
    *made = (target){test_names(size), .culprit = 1 + inq_random_below(random, size - 1)};
    if (((const setting *)settings)->merges)
        add_history(made, random, size);
    return made;
}

static inq_status simulate(const void *hidden, inq_oracle **oracle)
{
    const target *t = hidden;
    return inq_bisect_simulate(t->history, t->culprit, oracle);
}

static inq_status learn(const void *settings, const void *hidden, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const target *t = hidden;
    const inq_bisect_options options = {t->history, ((const setting *)settings)->measure};
    inq_culprit *culprit;
    const inq_status status = inq_bisect(oracle, t->names, &options, plan, &culprit);
    *result = culprit;
    return status;
}

static bool matches(const void *hidden, const void *result)
{
    const inq_culprit *culprit = result;
    return culprit->size == 1 && culprit->items[0] == ((const target *)hidden)->culprit;
}

/* For rounds of 8. A history may leave nothing better than to try each item. */
static double bound(const void *hidden)
{
    const target *t = hidden;
    const double size = inq_names_size(t->names);
    return t->history ? size : 2 + 8 * ceil(log(size) / log(9));
}

static void free_target(void *hidden)
{
    inq_names_free(((target *)hidden)->names);
    inq_history_free(((target *)hidden)->history);
    inq_free(hidden);
}

static void free_result(void *result)
{
    inq_culprit_free(result);
}

static void goes_through_the_suite(void **state)
{
    (void)state;
    static const setting settings[] = {{0}, {.merges = true}, {.measure = true}, {true, true}};
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++) {
        const test_learner learner = {&settings[i], generate, simulate,    learn,
                                      matches,      bound,    free_target, free_result};
        for (uint32_t size = 2; size <= 64; size += size / 2)
            test_learner_succeeds(&learner, size, 8);
        test_learner_survives(&learner, 12);
        test_learner_survives_slips(&learner, 60, 20);
        test_learner_outvotes(&learner, 60, 20);
        test_learner_notices_death(&learner, 60, 24);
    }
}

static void ancestors_are_those_of_plain_sets(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        inq_random random = inq_random_from(seed);
        target *t = generate(&(setting){.merges = true}, &random, 50);
        double sums[51] = {0};
        for (int item = 0; item < 50; item++)
            sums[item + 1] = sums[item] + ldexp(1, item);
        for (uint32_t item = 0; item < 50; item++) {
            require(inq_history_weigh(t->history, item, sums) == (double)t->ancestors[item]);
            for (uint32_t other = 0; other < 50; other++)
                require(inq_history_descends(t->history, item, other) ==
                        (t->ancestors[item] >> other & 1));
        }
        free_target(t);
    }
}

static void true_answers_take_one_question_more_than_halving(void **state)
{
    (void)state;
    for (uint32_t size = 3; size < 70; size++) {
        target t = {test_names(size)};
        for (t.culprit = 1; t.culprit < size; t.culprit++) {
            inq_oracle *oracle;
            void *found;
            assert_ok(simulate(&t, &oracle));
            assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
            assert_ok(learn(&(setting){0}, &t, oracle, &(inq_plan){.reliable = true}, &found));
            require(matches(&t, found));
            const bool is_outermost = t.culprit == 1 || t.culprit == size - 1;
            require((double)inq_oracle_facts(oracle).questions <=
                    ceil(log2(size - 1)) + is_outermost);
            free_result(found);
            inq_oracle_free(oracle);
        }
        inq_names_free(t.names);
    }
}

/* ---- Noise ---- */

static void flaky_tests_need_no_option(void **state)
{
    (void)state;
    const test_regression boxes[] = {{.hidden = 0.5}, {.spurious = 0.1}, {0.3, .skipped = 0.2}};
    for (size_t i = 0; i < INQ_COUNT_OF(boxes); i++) {
        const test_bisections ends = test_bisect(boxes[i], 200, (inq_plan){0}, 100);
        assert_in_range(ends.right, 97, 100);
        require(ends.median < 60);
    }
}

static void skipped_items_leave_the_culprit_among_the_candidates(void **state)
{
    (void)state;
    const inq_plan plans[] = {
        {0}, {.reliable = true}, {.round = 5}, {.round = 5, .reliable = true}};
    for (size_t i = 0; i < INQ_COUNT_OF(plans); i++) {
        assert_int_equal(test_bisect((test_regression){.broken = 15}, 40, plans[i], 30).right, 30);
        assert_int_equal(test_bisect((test_regression){.skipped = 0.6}, 40, plans[i], 30).right,
                         30);
    }
}

static void steps_are_found_and_measured_despite_outliers(void **state)
{
    (void)state;
    const test_regression boxes[] = {{.noise = TEST_NORMAL, .step = 3},
                                     {.noise = TEST_TIMINGS, .step = -4},
                                     {.noise = TEST_CAUCHY, .step = 8},
                                     {.noise = TEST_ROUNDED, .step = 4}};
    for (size_t i = 0; i < INQ_COUNT_OF(boxes); i++) {
        const test_bisections ends = test_bisect(boxes[i], 100, (inq_plan){0}, 30);
        assert_in_range(ends.right, 29, 30);
        assert_in_range(ends.partial, 0, 1);
        require(fabs(ends.step / boxes[i].step - 1) < 0.15);
    }
}

static void no_change_gives_no_culprit(void **state)
{
    (void)state;
    const test_regression boxes[] = {{.hidden = 1},
                                     {.spurious = 1},
                                     {0.7, 0.3},
                                     {.noise = TEST_NORMAL},
                                     {.noise = TEST_TIMINGS}};
    for (size_t i = 0; i < INQ_COUNT_OF(boxes); i++)
        for (uint32_t size = 2; size < 200; size *= 7)
            assert_int_equal(test_bisect(boxes[i], size, (inq_plan){0}, 4).refused, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goes_through_the_suite),
        cmocka_unit_test(ancestors_are_those_of_plain_sets),
        cmocka_unit_test(true_answers_take_one_question_more_than_halving),
        cmocka_unit_test(flaky_tests_need_no_option),
        cmocka_unit_test(skipped_items_leave_the_culprit_among_the_candidates),
        cmocka_unit_test(steps_are_found_and_measured_despite_outliers),
        cmocka_unit_test(no_change_gives_no_culprit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
