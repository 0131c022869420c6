#include "support/harness.h"

#include "base/memory.h"

#include <math.h>
#include <stdatomic.h>

static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

typedef struct {
    atomic_int calls;
    uint32_t fails_on;
} counter;

/* A question's answer is its one item. */
static inq_status echo(void *context, const inq_question *question, inq_answer *answer)
{
    counter *c = context;
    c->calls++;
    if (question->items[0] == c->fails_on)
        return INQ_FAIL(INQ_BOX_BROKE, "no power");
    answer->value = question->items[0];
    return INQ_OK;
}

static inq_question about(size_t item, uint32_t attempt)
{
    return (inq_question){INQ_ASK_COUNT, attempt, 1, &numbers[item]};
}

static inq_oracle *stack(counter *c, uint32_t jobs, uint64_t budget)
{
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(echo, c, jobs, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    assert_ok(inq_oracle_add_budget(&oracle, budget));
    assert_ok(inq_oracle_add_cache(&oracle));
    return oracle;
}

static void repeats_are_asked_once_an_attempt(void **state)
{
    (void)state;
    for (uint32_t jobs = 1; jobs <= 4; jobs += 3) {
        counter c = {0, INQ_NONE};
        inq_oracle *oracle = stack(&c, jobs, 100);
        const inq_question questions[] = {about(1, 0), about(2, 0), about(1, 0), about(1, 1)};
        inq_answer answers[4];
        for (int round = 0; round < 2; round++) {
            assert_ok(inq_oracle_ask(oracle, questions, 4, answers));
            for (size_t i = 0; i < 4; i++)
                require(answers[i].reply == INQ_ANSWERED &&
                        answers[i].value == *questions[i].items);
        }
        const inq_facts facts = inq_oracle_facts(oracle);
        require(c.calls == 3 && facts.questions == 3 && facts.rounds == 1 && facts.budget == 100);
        inq_oracle_free(oracle);
    }
}

static void a_budget_lets_the_earliest_through(void **state)
{
    (void)state;
    counter c = {0, INQ_NONE};
    inq_oracle *oracle = stack(&c, 3, 2);
    const inq_question questions[] = {about(5, 0), about(5, 0), about(6, 0), about(7, 0),
                                      about(6, 0)};
    inq_answer answers[5];
    assert_fails(inq_oracle_ask(oracle, questions, 5, answers), INQ_BUDGET_SPENT, "2 answers");
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(answers[i].reply, i == 3 ? INQ_OPEN : INQ_ANSWERED);
    assert_ok(inq_oracle_ask(oracle, questions, 3, answers));
    assert_int_equal(c.calls, 2);
    inq_oracle_free(oracle);
}

static void a_failure_loses_no_answer(void **state)
{
    (void)state;
    for (uint32_t jobs = 1; jobs <= 8; jobs++) {
        counter c = {0, 6};
        inq_oracle *oracle = stack(&c, jobs, 100);
        inq_question questions[10];
        inq_answer answers[10];
        for (size_t i = 0; i < 10; i++)
            questions[i] = about(i, 0);
        assert_fails(inq_oracle_ask(oracle, questions, 10, answers), INQ_BOX_BROKE, "no power");
        c.fails_on = INQ_NONE;
        assert_ok(inq_oracle_ask(oracle, questions, 10, answers));
        assert_int_equal(c.calls, 11);
        inq_oracle_free(oracle);
    }
}

static inq_status say(void *value, const inq_question *question, inq_answer *answer)
{
    (void)question;
    answer->value = *(double *)value;
    return INQ_OK;
}

static void answers_of_the_wrong_kind_are_refused(void **state)
{
    (void)state;
    double values[] = {0.5, NAN, INFINITY};
    for (size_t i = 0; i < INQ_COUNT_OF(values); i++) {
        inq_oracle *oracle;
        inq_answer answer;
        const inq_question question = about(0, 0);
        assert_ok(inq_oracle_from_callback(say, &values[i], 1, &oracle));
        assert_fails(inq_oracle_ask(oracle, &question, 1, &answer), INQ_BOX_BROKE, "whole number");
        inq_oracle_free(oracle);
    }
}

static inq_status stop_at_three(void *context, uint64_t questions)
{
    (void)context;
    return questions < 3 ? INQ_OK : INQ_FAIL(INQ_INTERRUPTED, "enough");
}

static void a_watcher_stops_a_round(void **state)
{
    (void)state;
    counter c = {0, INQ_NONE};
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(echo, &c, 1, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, stop_at_three, NULL));
    const inq_question questions[] = {about(0, 0), about(1, 0), about(2, 0), about(3, 0)};
    inq_answer answers[4];
    assert_fails(inq_oracle_ask(oracle, questions, 4, answers), INQ_INTERRUPTED, "enough");
    require(c.calls == 3 && answers[2].reply == INQ_ANSWERED && answers[3].reply == INQ_OPEN);
    inq_oracle_free(oracle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_are_asked_once_an_attempt),
        cmocka_unit_test(a_budget_lets_the_earliest_through),
        cmocka_unit_test(a_failure_loses_no_answer),
        cmocka_unit_test(answers_of_the_wrong_kind_are_refused),
        cmocka_unit_test(a_watcher_stops_a_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
