#include "tree/noise.h"

#include "base/pool.h"

#include <stdatomic.h>

enum {
    TASKS = 500,
    THREADS = 4
};

typedef struct {
    int runs[TASKS];
    atomic_bool in_use[THREADS];
    size_t first_to_fail;
} tally;

static inq_status count_run(void *context, size_t task, uint32_t thread)
{
    tally *t = context;
    if (atomic_exchange(&t->in_use[thread], true))
        return INQ_FAIL(INQ_CONTRADICTION, "two tasks on one thread");
    t->runs[task]++;
    t->in_use[thread] = false;
    return task < t->first_to_fail ? INQ_OK : INQ_FAIL(INQ_BOX_BROKE, "task %zu.", task);
}

static void the_pool_runs_each_task_once_and_reports_the_earliest_failure(void **state)
{
    (void)state;
    inq_pool *pool;
    assert_ok(inq_pool_new(THREADS, &pool));
    for (size_t count = 0; count <= TASKS; count += 25) {
        tally t = {.first_to_fail = TASKS};
        assert_ok(inq_pool_run(pool, count, count_run, &t));
        for (size_t task = 0; task < TASKS; task++)
            assert_int_equal(t.runs[task], task < count);
        t.first_to_fail = 123;
        assert_fails(inq_pool_run(pool, TASKS, count_run, &t), INQ_BOX_BROKE, "task 123.");
    }
    inq_pool_free(pool);
}

static char *learn_with(const inq_tree *target, uint32_t threads, uint64_t budget, uint64_t *asked)
{
    const test_outcome got = test_noisy_learn(target, (test_noise){0.15, .built_in = true},
                                              (inq_tree_options){.support = true},
                                              (inq_plan){.threads = threads}, budget);
    char *text;
    require(got.tree);
    assert_ok(inq_tree_write(got.tree, NULL, &text));
    inq_tree_free(got.tree);
    *asked = got.facts.questions;
    return text;
}

static void threads_change_neither_the_tree_nor_its_cost(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(1, 700);
    for (uint64_t budget = 0; budget <= 14000; budget += 14000) {
        uint64_t asked[2];
        char *alone = learn_with(target, 1, budget, &asked[0]);
        char *together = learn_with(target, THREADS, budget, &asked[1]);
        assert_string_equal(alone, together);
        assert_int_equal(asked[0], asked[1]);
        inq_free(alone);
        inq_free(together);
    }
    inq_tree_free(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pool_runs_each_task_once_and_reports_the_earliest_failure),
        cmocka_unit_test(threads_change_neither_the_tree_nor_its_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
