/* Black boxes that die or change in the middle of a run. */
#include "tree/noise.h"

#include <math.h>

static const inq_tree_method methods[] = {INQ_TREE_NOISY, INQ_TREE_EXACT, INQ_TREE_LONGEST_PATH};

/* A change at any point must end the run, unless it came too late or too early to matter. */
static void sweep(inq_tree_method method, test_noise noise, uint32_t size)
{
    inq_tree *target = test_tree_yule(size, size);
    const inq_tree_options options = {method};
    const test_outcome clean = test_noisy_learn(target, noise, options, (inq_plan){0}, 0);
    assert_ok(clean.status);
    const uint64_t whole = clean.facts.questions;

    /* Without a diagonal, a constant from the start is a star. */
    for (uint64_t after = noise.no_diagonal ? 6 : 1; after < whole;
         after += 1 + INQ_MIN(after, whole - after) / 4) {
        noise.changes_after = after;
        const test_outcome got = test_noisy_learn(target, noise, options, (inq_plan){0}, 0);
        if (got.status == INQ_OK)
            require(!got.summary.guessed && test_splits_missed(clean.tree, got.tree) == 0);
        else
            require(got.status == INQ_BOX_BROKE || got.status == INQ_CONTRADICTION);
        require(method != INQ_TREE_NOISY || got.facts.questions < 3 * whole + 600);
        inq_tree_free(got.tree);
    }
    inq_tree_free(clean.tree);
    inq_tree_free(target);
}

static void no_change_gives_a_wrong_tree(void **state)
{
    (void)state;
    static const test_noise changes[] = {
        {.then_plus = INFINITY}, {.then_plus = 0}, {.then_plus = 0.17}, {.then_times = 100}};
    for (size_t i = 0; i < INQ_COUNT_OF(changes); i++) {
        for (size_t k = 0; k < INQ_COUNT_OF(methods); k++) {
            sweep(methods[k], changes[i], 7);
            sweep(methods[k], changes[i], 60);
        }
        test_noise noise = changes[i];
        noise.jitter = 0.02;
        sweep(INQ_TREE_NOISY, noise, 40);
        noise = changes[i];
        noise.no_diagonal = true;
        sweep(INQ_TREE_NOISY, noise, 40);
    }
}

static void the_likely_cause_is_named(void **state)
{
    (void)state;
    static const struct {
        test_noise noise;
        const char *words;
    } cases[] = {
        {{.then_plus = INFINITY}, "died"},
        {{.then_plus = 1}, "died"},
        {{.then_times = 1000}, "changed its units"},
        {{.jitter = 0.1, .then_times = 0.01}, "changed its units"},
        {{.then_times = 1, .then_plus = 0.3}, "keep state"},
    };
    inq_tree *target = test_tree_yule(1, 200);
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        test_noise noise = cases[i].noise;
        noise.changes_after = 1500;
        const test_outcome got =
            test_noisy_learn(target, noise, (inq_tree_options){0}, (inq_plan){0}, 0);
        assert_fails(got.status, INQ_BOX_BROKE, cases[i].words);

        /* All answers since the change are in doubt, and not all before it. */
        assert_in_range(got.facts.questions - got.errors.doubtful, 500, 1500);
    }
    inq_tree_free(target);
}

static void a_black_box_that_only_errs_is_not_taken_for_changed(void **state)
{
    (void)state;
    static const test_noise noises[] = {
        {.gross = 0.1}, {.jitter = 0.3, .gross = 0.05}, {.jitter = 0.1, .floor = 0.005}};
    for (uint64_t seed = 0; seed < 150; seed++) {
        inq_tree *target = test_tree_yule(seed, 2 + (uint32_t)seed / 3 % 25);
        const test_outcome got = test_noisy_learn(target, noises[seed % 3], (inq_tree_options){0},
                                                  (inq_plan){.seed = seed}, 0);
        assert_ok(got.status);
        require(got.gross || !got.errors.wrong);
        inq_tree_free(got.tree);
        inq_tree_free(target);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_change_gives_a_wrong_tree),
        cmocka_unit_test(the_likely_cause_is_named),
        cmocka_unit_test(a_black_box_that_only_errs_is_not_taken_for_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
