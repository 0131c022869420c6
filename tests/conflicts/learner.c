#include "conflicts/learner.h"

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    return test_conflicts_random(random, size, ((const test_conflict_setting *)settings)->counts);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_conflicts_simulate(target, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    inq_conflicts *found;
    const inq_status status =
        inq_conflicts_learn(oracle, inq_conflicts_names(target),
                            &((const test_conflict_setting *)settings)->options, plan, &found);
    *result = found;
    return status;
}

static bool matches(const void *target, const void *result)
{
    return test_conflicts_equal(target, result);
}

/* Loose enough for ddmin; test_learn.c tests the default's own figures. */
static double bound(const void *target)
{
    return 6 * test_conflicts_bound(target) + 300;
}

static void release(void *conflicts)
{
    inq_conflicts_free(conflicts);
}

test_learner test_conflict_learner(const test_conflict_setting *setting)
{
    return (test_learner){
        .settings = setting,
        .generate = generate,
        .simulate = simulate,
        .learn = learn,
        .matches = matches,
        .bound = bound,
        .free_target = release,
        .free_result = release,
    };
}
