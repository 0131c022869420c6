/* Every method on black boxes whose answers are flipped. */
#include "conflicts/learner.h"

#include "base/memory.h"

#include <math.h>

static const test_conflict_setting settings[] = {
    {{0}, {1, 4, 0}},
    {{.size = 3}, {0, 4, 2}},
    {{.max_items = 9}, {0, 3, 0}},
    {{.graph = true}, {0, 8, 0}},
    {{.method = INQ_CONFLICTS_ANGLUIN_CHEN}, {1, 4, 0}},
    {{.method = INQ_CONFLICTS_ANGLUIN_CHEN, .graph = true}, {0, 8, 0}},
    {{.method = INQ_CONFLICTS_DDMIN}, {1, 4, 0}},
    {{.method = INQ_CONFLICTS_DDMIN, .graph = true}, {0, 4, 0}},
};

static void every_method_outvotes_wrong_answers(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++) {
        const test_learner learner = test_conflict_learner(&settings[i]);
        test_learner_outvotes(&learner, 20, 12);
        test_learner_outvotes(&learner, 2, 12);
        test_learner_survives_slips(&learner, 16, 60);
    }
}

/* Few questions give an error little chance to show, and two in a row make up a conflict. */
static void a_short_run_is_right_too(void **state)
{
    (void)state;
    const test_learner learner = test_conflict_learner(&(test_conflict_setting){{0}, {0, 1, 0}});
    assert_in_range(test_learner_outcomes(&learner, 16, 0.05, 0, 2000).right, 1998, 2000);
}

static void the_rate_of_error_is_reported(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(60, "v1\nv2\tv3\nv4\tv5\nv6\tv7\n"), *found;
    const double rate = 0.1;
    inq_error_rate errors = {0};
    uint64_t questions = 0;
    for (uint32_t seed = 0; seed < 90; seed++) {
        test_conflict_box box = {hidden, .miss = rate / (1 - rate), .spurious = rate, .seed = seed};
        assert_ok(test_conflicts_learn(&box, &(inq_conflicts_options){seed % 3},
                                       (inq_plan){seed, .errors = &errors}, &found));
        questions += box.cost.questions;
        inq_conflicts_free(found);
    }
    assert_in_range(errors.checked, questions * 99 / 100, questions);
    assert_true(fabs((double)errors.wrong / (double)errors.checked - rate) < 0.005);
    inq_conflicts_free(hidden);
}

/* How many of so many runs end right. None may end wrong, or print a false conflict. */
static uint32_t count_right(test_conflict_box box, test_conflict_setting how, uint32_t items,
                            uint32_t trials)
{
    const test_conflict_outcomes ends = test_conflicts_try(box, &how, items, trials);
    assert_int_equal(ends.wrong, 0);
    return ends.right;
}

static void many_spurious_or_hidden_failures_are_outvoted(void **state)
{
    (void)state;
    const test_conflict_box boxes[] = {{.spurious = 0.15}, {.spurious = 0.3}, {.miss = 0.7}};
    for (size_t i = 0; i < INQ_COUNT_OF(boxes); i++)
        assert_int_equal(count_right(boxes[i], (test_conflict_setting){{0}, {0, 1}}, 100, 25), 25);
}

/* Here the controls mostly fail too, and for a reason. */
static void many_items_that_fail_alone_are_not_taken_for_noise(void **state)
{
    (void)state;
    const test_conflict_box box = {.miss = 0.15, .spurious = 0.02};
    assert_int_equal(count_right(box, (test_conflict_setting){{0}, {3}}, 3, 30), 30);
    assert_int_equal(count_right(box, (test_conflict_setting){{0}, {30}}, 40, 10), 10);
    assert_in_range(
        count_right((test_conflict_box){.miss = 0.3}, (test_conflict_setting){{0}, {20}}, 40, 15),
        14, 15);
}

static void steady_spurious_failures_make_no_conflict(void **state)
{
    (void)state;
    const double rates[] = {0.05, 0.15, 0.3};
    for (size_t i = 0; i < INQ_COUNT_OF(rates); i++)
        assert_int_equal(count_right((test_conflict_box){.spurious = rates[i]},
                                     (test_conflict_setting){0}, 40, 8),
                         8);
}

static void an_unfinished_run_prints_no_false_conflict(void **state)
{
    (void)state;
    for (uint64_t budget = 12; budget <= 1000; budget *= 3)
        for (inq_conflicts_method method = 0; method <= INQ_CONFLICTS_DDMIN; method++)
            count_right((test_conflict_box){.spurious = 0.3, .budget = budget},
                        (test_conflict_setting){{method}}, 100, 3000 / (uint32_t)(budget + 50));
}

static void a_coin_is_always_refused(void **state)
{
    (void)state;
    const test_conflict_setting hows[] = {{{0}}, {{.max_items = 8}}};
    for (size_t i = 0; i < INQ_COUNT_OF(hows); i++)
        assert_int_equal(
            test_conflicts_try((test_conflict_box){.spurious = 0.5}, &hows[i], 12, 100).refused,
            100);
}

static void a_conflict_that_hardly_ever_shows_is_not_called_none(void **state)
{
    (void)state;
    const test_conflict_outcomes ends = test_conflicts_try(
        (test_conflict_box){.miss = 0.9}, &(test_conflict_setting){{0}, {0, 1}}, 100, 8);
    assert_int_equal(ends.wrong, 0);
}

static void first_blames_no_innocent_item_of_a_chain(void **state)
{
    (void)state;
    inq_needs *chain;
    assert_ok(inq_needs_new(1000, &chain));
    for (uint32_t item = 1; item < 1000; item++)
        assert_ok(inq_needs_add(chain, item, item - 1));
    const test_conflict_setting how = {{.first = true, .needs = chain}, {1}};
    assert_in_range(test_conflicts_try((test_conflict_box){.miss = 0.3}, &how, 1000, 200).right,
                    198, 200);
    inq_needs_free(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_outvotes_wrong_answers),
        cmocka_unit_test(a_short_run_is_right_too),
        cmocka_unit_test(the_rate_of_error_is_reported),
        cmocka_unit_test(many_spurious_or_hidden_failures_are_outvoted),
        cmocka_unit_test(many_items_that_fail_alone_are_not_taken_for_noise),
        cmocka_unit_test(steady_spurious_failures_make_no_conflict),
        cmocka_unit_test(an_unfinished_run_prints_no_false_conflict),
        cmocka_unit_test(a_coin_is_always_refused),
        cmocka_unit_test(a_conflict_that_hardly_ever_shows_is_not_called_none),
        cmocka_unit_test(first_blames_no_innocent_item_of_a_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
