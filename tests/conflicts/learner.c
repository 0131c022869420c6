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

/* Adds what was found to the hidden conflicts, and returns whether any of it was new. */
static bool adds_any(inq_conflicts *hidden, const inq_conflicts *found)
{
    const uint32_t before = inq_conflicts_size(hidden);
    size_t size;
    const uint32_t *items;
    for (uint32_t i = 0; (items = inq_conflicts_at(found, i, &size)); i++)
        assert_ok(inq_conflicts_add(hidden, items, size));
    return inq_conflicts_size(hidden) > before;
}

test_conflict_outcomes test_conflicts_try(test_conflict_box box,
                                          const test_conflict_setting *setting, uint32_t items,
                                          uint32_t trials)
{
    test_conflict_outcomes ends = {0};
    for (box.seed = 0; box.seed < trials; box.seed++) {
        inq_random random = inq_random_from(box.seed);
        inq_conflicts *hidden = test_conflicts_random(&random, items, setting->counts), *found;
        box.hidden = hidden;
        const inq_status status =
            test_conflicts_learn(&box, &setting->options, (inq_plan){box.seed}, &found);
        if (status == INQ_OK)
            ++*(test_conflicts_equal(hidden, found) ? &ends.right : &ends.wrong);
        else if (status == INQ_BUDGET_SPENT)
            ++*(adds_any(hidden, found) ? &ends.wrong : &ends.unfinished);
        else
            ends.refused++;
        ends.questions += (double)box.cost.questions / trials;
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
    return ends;
}
