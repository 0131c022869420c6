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

static inq_status fail_only_at_first(void *context, const inq_question *question,
                                     inq_answer *answer)
{
    (void)question;
    answer->value = ++*(uint32_t *)context == 1;
    return INQ_OK;
}

static void a_spurious_failure_is_not_split_down_to_single_items(void **state)
{
    (void)state;
    inq_names *names = test_names(500);
    for (inq_conflicts_method method = 0; method <= INQ_CONFLICTS_DDMIN; method++) {
        uint32_t questions = 0;
        inq_oracle *oracle;
        inq_conflicts *found;
        assert_ok(inq_oracle_from_callback(fail_only_at_first, &questions, 1, &oracle));
        assert_ok(inq_conflicts_learn(oracle, names, &(inq_conflicts_options){method},
                                      &(inq_plan){0}, &found));
        assert_int_equal(inq_conflicts_size(found), 0);
        assert_in_range(questions, 3, 80);
        inq_conflicts_free(found);
        inq_oracle_free(oracle);
    }
    inq_names_free(names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_outvotes_wrong_answers),
        cmocka_unit_test(a_short_run_is_right_too),
        cmocka_unit_test(the_rate_of_error_is_reported),
        cmocka_unit_test(a_spurious_failure_is_not_split_down_to_single_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
