/* The learner of docs/architecture.md, through the suite that every learner goes through. */
#include "support/harness.h"

#include "example_learner.inc"

#include <math.h>

typedef struct {
    inq_names *names;
    uint32_t culprit;
} target;

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    target *made;
    assert_ok(INQ_NEW(made, 1));
    *made = (target){test_names(size), inq_random_below(random, size)};
    return made;
}

static inq_status holds_culprit(void *context, const inq_question *question, inq_answer *answer)
{
    for (size_t i = 0; i < question->size; i++)
        answer->value += question->items[i] == ((const target *)context)->culprit;
    return INQ_OK;
}

static inq_status simulate(const void *hidden, inq_oracle **oracle)
{
    return inq_oracle_from_callback(holds_culprit, (void *)hidden, 1, oracle);
}

static inq_status learn(const void *settings, const void *hidden, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)settings;
    INQ_TRY(inq_allocate(result, 1, sizeof(uint32_t)));
    return culprit_learn(oracle, ((const target *)hidden)->names, plan, *result);
}

static bool matches(const void *hidden, const void *result)
{
    return ((const target *)hidden)->culprit == *(const uint32_t *)result;
}

static double bound(const void *hidden)
{
    return 1 + ceil(log2(inq_names_size(((const target *)hidden)->names)));
}

static void free_target(void *hidden)
{
    inq_names_free(((target *)hidden)->names);
    inq_free(hidden);
}

static const test_learner example = {NULL,    generate, simulate,    learn,
                                     matches, bound,    free_target, inq_free};

static void finds_the_culprit_whatever_goes_wrong(void **state)
{
    (void)state;
    test_learner_succeeds(&example, 100, 50);
    test_learner_survives(&example, 20);
    test_learner_survives_slips(&example, 100, 20);
    test_learner_outvotes(&example, 100, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_the_culprit_whatever_goes_wrong)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
