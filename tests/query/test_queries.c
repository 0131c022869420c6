/* The query layer, under a learner that reads a row of numbers and knows their sum. */
#include "support/harness.h"

#include "oracle/oracle.h"
#include "query/queries.h"

#include <math.h>
#include <string.h>

enum {
    MOST = 1000
};

typedef struct {
    uint32_t size, round, width;
    uint64_t budget;
    bool reliable, needs_answers, proves_clash;
    double error_rate, skip_rate;
    double tolerance, margin;
    uint64_t slips_at; /* the one answer that is wrong, from 1 */
    double claimed;    /* added to the sum that the learner expects */

    inq_random random;
    uint32_t attempts[MOST];
    uint64_t asked, rounds;
    inq_error_rate errors;
    inq_queries queries;
    double read[MOST];
} scene;

static double number_of(scene *s, uint32_t item)
{
    const bool errs = s->asked == s->slips_at || inq_random_real(&s->random) < s->error_rate;
    return item + errs * (1.0 + inq_random_below(&s->random, 1000));
}

static inq_status answer_round(void *self, const inq_round *round)
{
    scene *s = self;
    s->rounds++;
    require(round->size <= s->round);
    for (size_t i = 0; i < round->size; i++) {
        const uint32_t item = round->questions[i].items[0];
        assert_int_equal(round->questions[i].attempt, s->attempts[item]++);
        s->asked++;
        inq_answer answer = {INQ_CANNOT_TELL};
        if (inq_random_real(&s->random) >= s->skip_rate)
            answer = (inq_answer){INQ_ANSWERED, number_of(s, item)};
        if (s->width) {
            answer.size = s->width;
            INQ_TRY(INQ_NEW(answer.values, s->width));
            for (uint32_t k = 0; k < s->width; k++)
                answer.values[k] = number_of(s, item);
        }
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

/* Needs each answer before it forms the next question, as a search does. */
static inq_status read_all(void *context)
{
    scene *s = context;
    double sum = 0;
    for (uint32_t item = 0; item < s->size; item++) {
        const inq_question question = {s->width ? INQ_ASK_PERTURB : INQ_ASK_COUNT, .size = 1,
                                       .items = &item};
        INQ_TRY(inq_queries_ask(&s->queries, &question, INQ_WORKING, &s->read[item]));
        for (uint32_t k = 0; k < inq_queries_width(&s->queries) && !isnan(s->read[item]); k++)
            sum += inq_queries_votes(&s->queries, item)[k].value - item;
    }
    if (sum == s->claimed)
        return INQ_OK;
    inq_message_set("the sum is off");
    return s->proves_clash ? inq_queries_real_clash(&s->queries) : INQ_CONTRADICTION;
}

static inq_status run(scene *s)
{
    static const inq_oracle_type type = {.answer = answer_round};
    s->round = s->round ? s->round : 1;
    const inq_plan plan = {.round = s->round, .reliable = s->reliable, .errors = &s->errors};
    inq_names *names = test_names(s->size);
    inq_oracle *oracle;
    assert_ok(inq_oracle_new(&type, s, &oracle));
    if (s->budget)
        assert_ok(inq_oracle_add_budget(&oracle, s->budget));
    s->queries =
        (inq_queries){oracle, &plan, names, .width = s->width, .needs_answers = s->needs_answers};
    s->queries.tolerance = s->tolerance;
    s->queries.margin = s->margin;
    const inq_status status = inq_queries_learn(&s->queries, read_all, s);
    inq_queries_clear(&s->queries);
    inq_oracle_free(oracle);
    inq_names_free(names);
    return status;
}

static void a_true_black_box_costs_a_few_controls(void **state)
{
    (void)state;
    scene usual = {.size = 300}, promised = {.size = 300, .reliable = true};
    assert_ok(run(&usual));
    assert_ok(run(&promised));
    assert_int_equal(promised.asked, 300);
    assert_int_equal(usual.asked, 303);
    assert_int_equal(usual.errors.checked, 6);
    assert_int_equal(usual.errors.wrong, 0);
}

static void wrong_answers_are_outvoted_and_counted(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 20; seed++) {
        scene s = {.size = 400, .round = 1 + seed, .width = seed % 2 ? 3 : 0, .error_rate = 0.1};
        s.random = inq_random_from(seed);
        assert_ok(run(&s));
        for (uint32_t item = 0; item < s.size; item++)
            require(s.read[item] == item);
        require(fabs((double)s.errors.wrong / (double)s.errors.checked - 0.1) < 0.025);
    }
}

/* The last answer is a control about item 128, and is up to 1,000 too high. */
static void close_numbers_agree(void **state)
{
    (void)state;
    scene strict = {.size = 200, .slips_at = 202}, relative = strict, absolute = strict;
    relative.tolerance = 16;
    absolute.margin = 1000;
    assert_ok(run(&strict));
    assert_ok(run(&relative));
    assert_ok(run(&absolute));
    assert_int_equal(strict.errors.wrong, 1);
    assert_int_equal(relative.errors.wrong + absolute.errors.wrong, 0);
}

static void the_promise_makes_a_clash_final(void **state)
{
    (void)state;
    scene s = {.size = 50, .slips_at = 7, .reliable = true};
    assert_fails(run(&s), INQ_CONTRADICTION, "the sum is off");
    assert_int_equal(s.asked, 50);
}

static void a_real_clash_is_named_after_repeats_in_full_rounds(void **state)
{
    (void)state;
    scene few = {.size = 48, .round = 24, .claimed = 1}, many = {.size = MOST, .claimed = 1};
    assert_fails(run(&few), INQ_CONTRADICTION, "the sum is off; repeats did not change");
    assert_int_equal(few.asked, 4 * 48);
    assert_int_equal(few.rounds, 48 + 2 + 2 + 2 + 1);
    assert_fails(run(&many), INQ_CONTRADICTION, "the sum is off");
    assert_int_equal(many.asked, 2 * MOST);

    scene noisy = {.size = 100, .claimed = -1, .error_rate = 0.05};
    assert_fails(run(&noisy), INQ_CONTRADICTION, "the sum is off");
    scene proved = {.size = 100, .claimed = 1, .proves_clash = true};
    assert_fails(run(&proved), INQ_CONTRADICTION, "the sum is off");
    assert_int_equal(proved.asked, 100 + 1);
}

static void a_coin_is_refused_soon(void **state)
{
    (void)state;
    scene s = {.size = 100, .error_rate = 0.9};
    assert_fails(run(&s), INQ_CONTRADICTION, "too erratic");
    require(s.asked < 400);
}

static void a_budget_that_ends_among_the_repeats_leaves_a_result(void **state)
{
    (void)state;
    scene s = {.size = 50, .round = 8, .slips_at = 45, .budget = 70};
    assert_fails(run(&s), INQ_BUDGET_SPENT, "being repeated, since the sum is off");
    assert_int_equal(s.asked, 70);
}

static void cannot_tell_is_retried_while_that_helps(void **state)
{
    (void)state;
    scene sometimes = {.size = 60, .skip_rate = 0.2}, always = {.size = 60, .skip_rate = 1};
    assert_ok(run(&sometimes));
    assert_ok(run(&always));
    for (uint32_t item = 0; item < 60; item++)
        require(sometimes.read[item] == item && isnan(always.read[item]));
    assert_int_equal(always.asked, 60 + 8);

    scene unlucky = {.size = 1000, .skip_rate = 0.4, .needs_answers = true};
    assert_ok(run(&unlucky));

    scene needy = {.size = 60, .skip_rate = 1, .needs_answers = true};
    assert_fails(run(&needy), INQ_BOX_BROKE,
                 "in 5 attempts the black box could not tell count of v0");
}

static inq_status mislead_at_first(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    answer->value = question->items[0] + (question->attempt == 0 ? 5 : 0);
    return INQ_OK;
}

/* Item 0 shows the noise. A wrong answer about item 1 is then believed, until it is proved.
 */
static inq_status read_and_prove(void *context)
{
    scene *s = context;
    const inq_question first = {INQ_ASK_COUNT, .size = 1, .items = (uint32_t[]){0}};
    const inq_question second = {INQ_ASK_COUNT, .size = 1, .items = (uint32_t[]){1}};
    INQ_TRY(inq_queries_ask(&s->queries, &first, INQ_CONFIRMED, &s->read[0]));
    INQ_TRY(inq_queries_ask(&s->queries, &second, INQ_BELIEVED, &s->read[1]));
    return inq_queries_ask(&s->queries, &second, INQ_PROVED, &s->read[2]);
}

static void an_overturned_verdict_starts_a_replay(void **state)
{
    (void)state;
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(mislead_at_first, NULL, 1, &oracle));
    scene s = {.queries = {oracle, &(inq_plan){0}}};
    assert_ok(inq_queries_learn(&s.queries, read_and_prove, &s));
    require(s.read[0] == 0 && s.read[1] == 1 && s.read[2] == 1);
    inq_queries_clear(&s.queries);
    inq_oracle_free(oracle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_black_box_costs_a_few_controls),
        cmocka_unit_test(wrong_answers_are_outvoted_and_counted),
        cmocka_unit_test(close_numbers_agree),
        cmocka_unit_test(the_promise_makes_a_clash_final),
        cmocka_unit_test(a_real_clash_is_named_after_repeats_in_full_rounds),
        cmocka_unit_test(a_coin_is_refused_soon),
        cmocka_unit_test(an_overturned_verdict_starts_a_replay),
        cmocka_unit_test(a_budget_that_ends_among_the_repeats_leaves_a_result),
        cmocka_unit_test(cannot_tell_is_retried_while_that_helps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
