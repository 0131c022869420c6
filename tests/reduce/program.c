#include "reduce/program.h"

#include "base/memory.h"

#include <math.h>

typedef struct {
    inq_names *names;
    uint32_t size;
    test_program_settings settings;
    bool *in_core, *present;
    uint32_t *uses; /* INQ_NONE for none */
    inq_random seed, random;
} test_program;

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    test_program *p;
    assert_ok(INQ_NEW(p, 1));
    *p = (test_program){test_names(size), size, *(const test_program_settings *)settings};
    assert_ok(INQ_NEW(p->in_core, size));
    assert_ok(INQ_NEW(p->present, size));
    assert_ok(INQ_NEW(p->uses, size));
    inq_random_order(random, p->uses, size);
    for (uint32_t i = 0; i < p->settings.core; i++)
        p->in_core[p->uses[i]] = true;
    for (uint32_t item = 0; item < size; item++) {
        const uint32_t back = 1 + inq_random_below(random, 20);
        const bool uses = inq_random_real(random) < p->settings.tangled && back <= item;
        p->uses[item] = uses && !p->in_core[item] ? item - back : INQ_NONE;
    }
    p->seed = inq_random_from(inq_random_bits(random));
    return p;
}

static inq_status run(void *self, const inq_question *question, inq_answer *answer)
{
    test_program *p = self;
    uint32_t kept = 0;
    for (size_t i = 0; i < question->size; i++) {
        const uint32_t item = question->items[i];
        p->present[item] = true;
        kept += p->in_core[item];
        if (p->uses[item] != INQ_NONE && !p->present[p->uses[item]])
            answer->reply = INQ_CANNOT_TELL;
    }
    for (size_t i = 0; i < question->size; i++)
        p->present[question->items[i]] = false;
    answer->value = kept == p->settings.core && inq_random_real(&p->random) >= p->settings.hidden;
    return INQ_OK;
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    test_program *p = (test_program *)target;
    p->random = p->seed;
    return inq_oracle_from_callback(run, p, 1, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)settings;
    return inq_reduce_items(oracle, ((const test_program *)target)->names, NULL, plan,
                            (inq_reduction **)result);
}

static bool matches(const void *target, const void *result)
{
    const test_program *p = target;
    const inq_reduction *left = result;
    for (size_t i = 0; i < left->size; i++)
        if (!p->in_core[left->items[i]])
            return false;
    return left->size == p->settings.core;
}

/* Rounds of 8 take up to three times the questions of single ones, and more in a tangle. */
static double bound(const void *target)
{
    const test_program *p = target;
    return (p->settings.tangled > 0 ? 6 : 3) *
           (p->settings.core * (log2((double)p->size / p->settings.core) + 3) + 13);
}

static void free_target(void *target)
{
    test_program *p = target;
    inq_names_free(p->names);
    INQ_FREE(p->in_core, p->present, p->uses, p);
}

static void free_result(void *result)
{
    inq_reduction_free(result);
}

test_learner test_program_learner(const test_program_settings *settings)
{
    return (test_learner){settings, generate, simulate,    learn,
                          matches,  bound,    free_target, free_result};
}
