#include "order/suites.h"

#include "base/memory.h"

#include <math.h>
#include <xxhash.h>

enum {
    FILE_SIZE = 40
};

typedef enum {
    BYSTANDER,
    CAUSE,
    CLEANER,
    VICTIM,
    BRITTLE,
    FLAKY,
    FAILING,
    FATAL
} test_part;

typedef struct {
    test_part part;
    uint32_t subject; /* the victim or brittle test whose state it sets, clears or reads */
    double rate;
} planted_test;

struct test_suite {
    test_suite_settings settings;
    uint32_t size;
    inq_names *names;
    planted_test *tests;
    inq_order_boundary *boundaries;
    uint64_t seed;
};

/* In the file of `near`, unless that is INQ_NONE or crowded. */
static uint32_t plant(test_suite *suite, inq_random *random, uint32_t near, planted_test test)
{
    for (uint32_t tries = 0;; tries++) {
        const uint32_t at = near == INQ_NONE || tries > 1000
                                ? inq_random_below(random, suite->size)
                                : near - near % FILE_SIZE + inq_random_below(random, FILE_SIZE);
        if (at < suite->size && suite->tests[at].part == BYSTANDER) {
            suite->tests[at] = test;
            return at;
        }
    }
}

static void plant_dependent(test_suite *suite, inq_random *random, test_part part)
{
    const test_suite_settings *settings = &suite->settings;
    const test_placement placement = settings->placement;
    const uint32_t subject = plant(suite, random, INQ_NONE, (planted_test){part});
    suite->tests[subject].subject = subject;
    const uint32_t home =
        placement == PLACED_IN_FILE || placement == PLACED_ON_FIXTURE ? subject : INQ_NONE;
    uint32_t cause = 0;
    for (uint32_t i = 0; i < INQ_MAX(settings->causes, 1); i++)
        cause = plant(suite, random, home, (planted_test){CAUSE, subject});
    for (uint32_t i = 0; i < settings->cleaners; i++)
        plant(suite, random,
              placement != PLACED_NEAR_BOTH ? home
              : i % 2                       ? cause
                                            : subject,
              (planted_test){CLEANER, subject});
}

test_suite *test_suite_new(const test_suite_settings *settings, inq_random *random, uint32_t size)
{
    static const double rates[] = {0.02, 0.05, 0.1, 0.2, 0.5};
    test_suite *suite;
    assert_ok(INQ_NEW(suite, 1));
    *suite = (test_suite){*settings, size, test_names(size), .seed = inq_random_bits(random)};
    assert_ok(INQ_NEW(suite->tests, size));
    assert_ok(INQ_NEW(suite->boundaries, size));
    const bool has_fixtures = settings->has_fixtures || settings->placement == PLACED_ON_FIXTURE;
    for (uint32_t i = 0; i < size; i++)
        suite->boundaries[i] =
            (inq_order_boundary){i % FILE_SIZE > 0, i % FILE_SIZE > 0 && has_fixtures};
    for (uint32_t i = 0; i < settings->victims + settings->brittle; i++)
        plant_dependent(suite, random, i < settings->victims ? VICTIM : BRITTLE);
    for (uint32_t i = 0; i < settings->flaky; i++) {
        const double rate =
            settings->flaky_rate > 0 ? settings->flaky_rate : rates[i % INQ_COUNT_OF(rates)];
        plant(suite, random, INQ_NONE, (planted_test){FLAKY, .rate = rate});
    }
    for (uint32_t i = 0; i < settings->failing + settings->fatal; i++)
        plant(suite, random, INQ_NONE, (planted_test){i < settings->failing ? FAILING : FATAL});
    return suite;
}

void test_suite_free(test_suite *suite)
{
    inq_names_free(suite->names);
    INQ_FREE(suite->tests, suite->boundaries, suite);
}

/* `set_at` holds, for each subject, the stretch of the run in which its state was set. */
static inq_test_outcome outcome_of(const test_suite *suite, uint32_t index, uint32_t stretch,
                                   uint32_t *set_at, inq_random *random)
{
    const planted_test test = suite->tests[index];
    const bool is_set = set_at[test.subject] == stretch;
    if (test.part == CAUSE || test.part == CLEANER)
        set_at[test.subject] = test.part == CAUSE ? stretch : 0;
    if (test.part == FATAL || (test.part == VICTIM && is_set && suite->settings.victims_crash))
        return INQ_OUTCOME_FATAL;
    const bool fails = test.part == FAILING || (test.part == VICTIM && is_set) ||
                       (test.part == BRITTLE && !is_set) ||
                       (test.part == FLAKY && inq_random_real(random) < test.rate);
    return fails ? INQ_OUTCOME_FAILED : INQ_OUTCOME_PASSED;
}

static inq_status answer_run(void *context, const inq_question *question, inq_answer *answer)
{
    const test_suite *suite = context;
    const uint32_t *tests = question->items;
    INQ_AUTO uint32_t *set_at = NULL;
    INQ_TRY(INQ_NEW(set_at, suite->size));
    if (question->ask == INQ_ASK_PERTURB)
        INQ_TRY(inq_answer_new_values(answer, suite->size));
    inq_random random = inq_random_from(XXH3_64bits_withSeed(tests, question->size * sizeof *tests,
                                                             suite->seed + question->attempt));
    inq_test_outcome outcome = INQ_OUTCOME_PASSED;
    for (uint32_t i = 0, stretch = 1; i < question->size && outcome != INQ_OUTCOME_FATAL; i++) {
        stretch += suite->settings.placement == PLACED_ON_FIXTURE && i > 0 &&
                   tests[i] / FILE_SIZE != tests[i - 1] / FILE_SIZE;
        outcome = outcome_of(suite, tests[i], stretch, set_at, &random);
        if (answer->values)
            answer->values[tests[i]] = outcome;
        else if (outcome != INQ_OUTCOME_PASSED)
            answer->value = 1;
    }
    return INQ_OK;
}

test_score test_suite_score(const test_suite *suite, const inq_order *order)
{
    test_score score = {suite->settings.victims + suite->settings.brittle};
    for (uint32_t i = 0; i < inq_order_size(order); i++) {
        const inq_order_finding found = inq_order_at(order, i);
        const uint32_t test = found.items[found.size - 1];
        const planted_test first = suite->tests[found.items[0]];
        score.unexplained += found.role == INQ_ORDER_UNEXPLAINED;
        if (found.role != INQ_ORDER_VICTIM && found.role != INQ_ORDER_BRITTLE)
            continue;
        const bool is_right =
            found.size == 2 && first.part == CAUSE && first.subject == test &&
            suite->tests[test].part == (found.role == INQ_ORDER_VICTIM ? VICTIM : BRITTLE);
        score.found += is_right;
        score.blamed += !is_right;
    }
    return score;
}

/* ---- For the harness ---- */

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    return test_suite_new(settings, random, size);
}

static inq_status simulate(const void *suite, inq_oracle **oracle)
{
    return inq_oracle_from_callback(answer_run, (void *)suite, 1, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)settings;
    const test_suite *suite = target;
    const inq_order_options options = {.boundaries = suite->boundaries};
    return suite->settings.has_one_verdict
               ? inq_shuffle_learn(oracle, suite->names, NULL, plan, (inq_order **)result)
               : inq_order_learn(oracle, suite->names, &options, plan, (inq_order **)result);
}

inq_status test_suite_learn(const test_suite *suite, const inq_plan *plan, inq_order **order)
{
    inq_oracle *oracle;
    *order = NULL;
    INQ_TRY(simulate(suite, &oracle));
    const inq_status status = learn(NULL, suite, oracle, plan, (void **)order);
    inq_oracle_free(oracle);
    return status;
}

static bool matches(const void *suite, const void *order)
{
    const test_score score = test_suite_score(suite, order);
    return score.found == score.planted && score.blamed == 0;
}

/* The orders, the short runs, and a search for each planted test. */
static double bound(const void *target)
{
    const test_suite *suite = target;
    const double planted = suite->settings.victims + suite->settings.brittle;
    if (suite->settings.has_one_verdict) /* a round of 8 may be spent on each halving */
        return 26 + planted * 8 * (2 * log2(suite->size) + 1);
    return 26 + ceil(sqrt(suite->size)) + planted * (2 * log2(suite->size) + 12);
}

static void free_suite(void *suite)
{
    test_suite_free(suite);
}

static void free_order(void *order)
{
    inq_order_free(order);
}

test_learner test_suite_learner(const test_suite_settings *settings)
{
    return (test_learner){settings,   generate,   simulate,           learn, matches, bound,
                          free_suite, free_order, .tests_order = true};
}
