#include "support/harness.h"

#include "base/memory.h"
#include "oracle/oracle.h"
#include "support/heap.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

void test_fail_at(const char *file, int line, const char *what, const char *why)
{
    print_error("%s: %s\n", what, why);
    _fail(file, line);
    abort();
}

void test_expect_failure(const char *file, int line, inq_status got, inq_status expected,
                         const char *words)
{
    if (got != expected)
        test_fail_at(file, line, "another status than expected", got ? inq_message() : "success");
    if (!strstr(inq_message(), words))
        test_fail_at(file, line, words, inq_message());
}

inq_names *test_names(uint32_t size)
{
    inq_names *names;
    assert_ok(inq_names_new(&names));
    for (uint32_t i = 0, index; i < size; i++) {
        char name[16];
        snprintf(name, sizeof name, "v%" PRIu32, i);
        assert_ok(inq_names_add(names, name, &index));
    }
    return names;
}

void test_sweep_allocations(inq_status (*job)(void *context), void *context)
{
    for (int lasting = 0; lasting <= 1; lasting++) {
        for (long nth = 1, struck = true; struck; nth++) {
            const long live = test_heap_live();
            test_heap_arm(nth, lasting);
            const inq_status status = job(context);
            struck = test_heap_disarm();
            if (status != INQ_OK && (status != INQ_NO_MEMORY || !struck))
                fail_msg("allocation %ld: status %d, %s", nth, (int)status, inq_message());
            if (test_heap_live() != live)
                fail_msg("allocation %ld: %ld blocks leaked", nth, test_heap_live() - live);
        }
    }
}

/* One run of a learner, behind a spy that checks and digests its questions. */
typedef struct {
    const test_learner *learner;
    const void *target;
    inq_plan plan;
    uint64_t budget, breaks_at, slips_at, dies_at; /* 0 for never */
    double error_rate;

    inq_oracle *simulated;
    inq_random errors;
    uint64_t asked, digest;
    uint64_t first_alive; /* the first answer that a dead black box would not give */
    bool matches;
} trial;

static double corrupt(trial *t, inq_ask ask, double truth)
{
    if (t->learner->corrupt)
        return t->learner->corrupt(t->target, truth, &t->errors);
    if (ask != INQ_ASK_COUNT && ask != INQ_ASK_DISTANCE)
        return truth == 0;
    return fabs(truth + (inq_random_below(&t->errors, 2) ? 1 : -1));
}

static void distort(trial *t, inq_ask ask, inq_reply reply, double *value)
{
    const bool errs = inq_random_real(&t->errors) < t->error_rate || t->asked == t->slips_at;
    if (errs && reply == INQ_ANSWERED && ask != INQ_ASK_EQUIVALENT && !isnan(*value))
        *value = corrupt(t, ask, *value);
    const double dead = ask == INQ_ASK_DISTANCE ? INFINITY : 0;
    if (!t->first_alive && *value != dead)
        t->first_alive = t->asked;
    if (t->dies_at && t->asked >= t->dies_at && ask != INQ_ASK_EQUIVALENT)
        *value = dead;
}

static inq_status spy(void *self, const inq_round *round)
{
    trial *t = self;
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        if (++t->asked == t->breaks_at)
            return INQ_FAIL(INQ_BOX_BROKE, "broken on purpose");
        const inq_question *q = &round->questions[i];
        for (size_t k = 1; k < q->size && !t->learner->tests_order; k++)
            require(q->items[k - 1] < q->items[k] + (inq_ask_payload(q->ask) == INQ_PAYLOAD_PAIR));
        t->digest = q->text ? XXH3_64bits_withSeed(q->text, strlen(q->text), t->digest)
                            : XXH3_64bits_withSeed(q->items, q->size * sizeof *q->items, t->digest);
        inq_answer answer;
        INQ_TRY(inq_oracle_ask(t->simulated, q, 1, &answer));
        for (uint32_t k = 0; k < (answer.values ? answer.size : 1); k++)
            distort(t, q->ask, answer.reply, answer.values ? &answer.values[k] : &answer.value);
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

static inq_status run_trial(void *context)
{
    static const inq_oracle_type spy_type = {.answer = spy};
    trial *t = context;
    t->asked = t->digest = 0;
    t->errors = inq_random_from(~t->plan.seed);
    inq_status status;
    inq_oracle *oracle = NULL;
    void *result = NULL;
    TEST_CHECK(t->learner->simulate(t->target, &oracle));
    t->simulated = oracle;
    TEST_CHECK(inq_oracle_wrap(&oracle, &spy_type, t));
    TEST_CHECK(inq_oracle_add_meter(&oracle, NULL, NULL));
    if (t->budget)
        TEST_CHECK(inq_oracle_add_budget(&oracle, t->budget));
    TEST_CHECK(inq_oracle_add_cache(&oracle));
    status = t->learner->learn(t->learner->settings, t->target, oracle, &t->plan, &result);
done:
    test_heap_pause(true);
    t->matches = status == INQ_OK && t->learner->matches(t->target, result);
    test_heap_pause(false);
    if (result)
        t->learner->free_result(result);
    inq_oracle_free(oracle);
    return status;
}

static inq_status run_to_the_right_result(void *context)
{
    INQ_TRY(run_trial(context));
    return ((trial *)context)->matches ? INQ_OK : INQ_FAIL(INQ_CONTRADICTION, "a wrong result");
}

void test_learner_succeeds(const test_learner *learner, uint32_t size, uint32_t trials)
{
    for (uint32_t seed = 0; seed < trials; seed++) {
        const long live = test_heap_live();
        inq_random random = inq_random_from((uint64_t)size << 32 | seed);
        void *target = learner->generate(learner->settings, &random, size);
        trial first = {learner, target, .plan = {.seed = seed, .round = seed % 2 ? 8 : 1}};
        trial second = first, promised = first;
        promised.plan.reliable = true;
        if (run_to_the_right_result(&promised) != INQ_OK ||
            run_to_the_right_result(&first) != INQ_OK)
            fail_msg("size %" PRIu32 ", seed %" PRIu32 ": %s", size, seed, inq_message());
        if ((double)promised.asked > learner->bound(target))
            fail_msg("size %" PRIu32 ", seed %" PRIu32 ": %" PRIu64 " questions, bound %.0f", size,
                     seed, promised.asked, learner->bound(target));
        assert_ok(run_trial(&second));
        assert_int_equal(first.digest, second.digest);
        learner->free_target(target);
        assert_int_equal(test_heap_live(), live);
    }
}

void test_learner_survives(const test_learner *learner, uint32_t size)
{
    inq_random random = inq_random_from(size);
    void *target = learner->generate(learner->settings, &random, size);
    trial t = {learner, target, .plan = {.round = 3}};
    test_sweep_allocations(run_to_the_right_result, &t);

    const uint64_t whole = t.asked;
    const long live = test_heap_live();
    for (t.breaks_at = 1; t.breaks_at <= whole; t.breaks_at++) {
        assert_fails(run_trial(&t), INQ_BOX_BROKE, "broken on purpose");
        assert_int_equal(test_heap_live(), live);
    }
    t.breaks_at = 0;
    for (t.budget = 1; t.budget < whole; t.budget += 1 + t.budget / 8) {
        const inq_status status = run_trial(&t);
        require(status == INQ_BUDGET_SPENT || status == INQ_OK);
        require(t.asked <= t.budget);
        assert_int_equal(test_heap_live(), live);
    }
    learner->free_target(target);
}

test_outcomes test_learner_outcomes(const test_learner *learner, uint32_t size, double rate,
                                    uint32_t first, uint32_t trials)
{
    test_outcomes outcomes = {0};
    double asked = 0, least = 0;
    for (uint32_t seed = first; seed < first + trials; seed++) {
        const long live = test_heap_live();
        inq_random random = inq_random_from((uint64_t)size << 32 | seed);
        void *target = learner->generate(learner->settings, &random, size);
        trial t = {learner, target, .plan = {.seed = seed, .round = seed % 2 ? 8 : 1}};
        trial promised = t;
        promised.plan.reliable = true;
        assert_ok(run_trial(&promised));
        t.error_rate = rate;
        const inq_status status = run_trial(&t);
        if (status != INQ_OK && !test_is_refusal(status))
            fail_msg("size %" PRIu32 ", seed %" PRIu32 ": %s", size, seed, inq_message());
        outcomes.right += t.matches;
        outcomes.refused += status != INQ_OK;
        outcomes.wrong += status == INQ_OK && !t.matches;
        asked += (double)t.asked;
        least += (double)promised.asked;
        learner->free_target(target);
        assert_int_equal(test_heap_live(), live);
    }
    outcomes.cost = asked / least;
    return outcomes;
}

static const double error_rates[] = {0.002, 0.01, 0.05};

void test_learner_outvotes(const test_learner *learner, uint32_t size, uint32_t trials)
{
    for (size_t i = 0; i < INQ_COUNT_OF(error_rates); i++) {
        const test_outcomes got = test_learner_outcomes(learner, size, error_rates[i], 0, trials);
        if (got.right < trials)
            fail_msg("size %" PRIu32 ", rate %g: %" PRIu32 " refused and %" PRIu32 " wrong", size,
                     error_rates[i], got.refused, got.wrong);
    }
}

void test_learner_survives_slips(const test_learner *learner, uint32_t size, uint32_t places)
{
    inq_random random = inq_random_from(size);
    void *target = learner->generate(learner->settings, &random, size);
    trial t = {learner, target, .plan = {.round = 1}};
    assert_ok(run_to_the_right_result(&t));
    const uint64_t whole = t.asked, step = (whole + places - 1) / places;
    for (t.slips_at = 1; t.slips_at <= whole; t.slips_at += step)
        if (run_to_the_right_result(&t) != INQ_OK)
            fail_msg("answer %" PRIu64 " of %" PRIu64 ": %s", t.slips_at, whole, inq_message());
    learner->free_target(target);
}

void test_learner_notices_death(const test_learner *learner, uint32_t size, uint32_t trials)
{
    for (uint32_t seed = 0; seed < trials; seed++) {
        inq_random random = inq_random_from((uint64_t)size << 32 | seed);
        void *target = learner->generate(learner->settings, &random, size);
        trial t = {learner, target, .plan = {.seed = seed, .round = seed % 2 ? 8 : 1}};
        t.error_rate = seed % 4 < 2 ? 0 : 0.01;
        assert_ok(run_trial(&t));
        const uint64_t first = t.first_alive + 1, whole = t.asked;
        t.dies_at = first + inq_random_below(&random, whole - first + 1) * (seed % 3) / 2;
        const inq_status status = run_trial(&t);
        if (!t.matches && !test_is_refusal(status) && first > 1)
            fail_msg("seed %" PRIu32 ", dead from answer %" PRIu64 " of %" PRIu64 ": %s", seed,
                     t.dies_at, whole, status ? inq_message() : "a wrong result");
        learner->free_target(target);
    }
}

void test_learner_print_outcomes(const char *title, const test_learner *learner, uint32_t size,
                                 uint32_t trials)
{
    const uint32_t first = 1000000; /* far from the seeds of tests, and of all tuning */
    const test_outcomes clean = test_learner_outcomes(learner, size, 0, 0, (trials + 9) / 10);
    printf("| %s | %+.1f%% |", title, 100 * (clean.cost - 1));
    for (uint32_t i = 0; i < INQ_COUNT_OF(error_rates); i++) {
        const test_outcomes got =
            test_learner_outcomes(learner, size, error_rates[i], first + i * trials, trials);
        printf(" %" PRIu32 " / %" PRIu32 " / %" PRIu32 " | %.1f |", got.right, got.refused,
               got.wrong, got.cost);
        fflush(stdout);
    }
    printf("\n");
}
