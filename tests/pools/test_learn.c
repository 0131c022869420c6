#include "pools/plates.h"

#include "base/memory.h"
#include "pools/decode.h"
#include "pools/design.h"

#include <math.h>

typedef struct {
    inq_pools_options options;
    uint32_t singles, pairs, heaviest;
} setting;

static const setting settings[] = {
    {{INQ_POOLS_ITEMS, 8}, 3, 0, 1},
    {{INQ_POOLS_CONFLICTS, 8, .max_items = 7}, 1, 3, 1},
    {{INQ_POOLS_GRAPH, 8}, 0, 8, 1},
    {{INQ_POOLS_COUNTS, 8}, 1, 6, 3},
};

/* ---- The shared suite ---- */

static void *generate(const void *context, inq_random *random, uint32_t size)
{
    const setting *s = context;
    return test_pools_target(size, s->singles, s->pairs, s->heaviest, random);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return test_pools_simulate(target, 0, 0, oracle);
}

static inq_status learn(const void *context, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    inq_pools *pools;
    const inq_status status = inq_pools_learn(oracle, inq_graph_vertices(target),
                                              &((const setting *)context)->options, plan, &pools);
    *result = pools;
    return status;
}

static bool matches(const void *target, const void *result)
{
    return test_pools_match(target, result);
}

static double bound(const void *target)
{
    const double items = inq_names_size(inq_graph_vertices(target));
    return items * items;
}

static void free_target(void *target)
{
    inq_graph_free(target);
}

static void free_result(void *result)
{
    inq_pools_free(result);
}

static test_learner learner_of(const setting *s)
{
    return (test_learner){s, generate, simulate, learn, matches, bound, free_target, free_result};
}

static void each_kind_is_learned(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++) {
        const test_learner learner = learner_of(&settings[i]);
        test_learner_succeeds(&learner, 16, 2);
        test_learner_outvotes(&learner, 16, 2);
    }
}

static void faults_are_survived(void **state)
{
    (void)state;
    static const setting small = {{INQ_POOLS_CONFLICTS, 2}, 1, 1, 1};
    const test_learner learner = learner_of(&small);
    test_learner_survives(&learner, 3);
}

static void death_is_noticed(void **state)
{
    (void)state;
    const test_learner learner = learner_of(&settings[1]);
    test_learner_notices_death(&learner, 30, 10);
}

/* ---- Rounds ---- */

static void any_number_of_rounds_will_do(void **state)
{
    (void)state;
    test_pools_outcomes outcomes = {0};
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++)
        for (uint32_t rounds = 1; rounds <= 3; rounds++) {
            inq_random random = inq_random_from(outcomes.runs);
            inq_graph *target = generate(&settings[i], &random, 24);
            inq_pools_options options = settings[i].options;
            options.rounds = rounds;
            options.expected = settings[i].singles + settings[i].pairs;
            test_pools_try(target, &options, &(inq_plan){0}, 0.02, &outcomes);
            inq_graph_free(target);
        }
    assert_int_equal(outcomes.wrong + outcomes.refused, 0);
    assert_in_range(outcomes.doubtful, 0, 2);
}

static test_pools_outcomes try_seeds(uint32_t seeds, uint32_t items, uint32_t singles,
                                     uint32_t pairs, const inq_pools_options *options, double error)
{
    test_pools_outcomes outcomes = {0};
    for (uint32_t seed = 0; seed < seeds; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *target = test_pools_target(items, singles, pairs, 1, &random);
        test_pools_try(target, options, &(inq_plan){.seed = seed}, error, &outcomes);
        inq_graph_free(target);
    }
    return outcomes;
}

/* One round that is sized for too few leaves much in doubt. */
static void probabilities_are_calibrated(void **state)
{
    (void)state;
    const inq_pools_options options = {INQ_POOLS_GRAPH, 1, .expected = 2};
    const test_pools_outcomes outcomes = try_seeds(16, 30, 0, 16, &options, 0.02);
    require(outcomes.errors > 40 && outcomes.wrong == 0);
    for (size_t i = 0; i < TEST_POOLS_BINS; i++) {
        const double claimed = outcomes.bins[i].claimed, size = outcomes.bins[i].candidates;
        const double variance = size > 0 ? claimed * (1 - claimed / size) : 0;
        require(fabs(outcomes.bins[i].real - claimed) <= 4 * sqrt(variance) + 2);
    }
}

/* One of these runs misreads the well that holds the failing item alone. */
static void a_misread_item_is_not_taken_for_many_pairs(void **state)
{
    (void)state;
    test_pools_outcomes outcomes = {0};
    for (uint32_t trial = 0; trial < 10; trial++) {
        const uint64_t seed = inq_mix(trial) + 52;
        inq_random random = inq_random_from(seed);
        inq_graph *target = test_pools_target(60, 1, 8, 1, &random);
        const inq_pools_options options = {INQ_POOLS_CONFLICTS, 2};
        test_pools_try(target, &options, &(inq_plan){.seed = seed}, 0.05, &outcomes);
        inq_graph_free(target);
    }
    require(outcomes.errors <= 2 * outcomes.expected_errors + 2);
}

/* Too few were expected, so the first round leaves little to go by. */
static void a_noisy_black_box_is_not_refused(void **state)
{
    (void)state;
    const inq_pools_options options = {INQ_POOLS_ITEMS, 3, .expected = 4};
    const test_pools_outcomes outcomes = try_seeds(8, 300, 10, 0, &options, 0.05);
    assert_int_equal(outcomes.wrong + outcomes.refused, 0);
    assert_in_range(outcomes.doubtful, 0, 1);
}

static void a_coin_is_refused_after_one_small_round(void **state)
{
    (void)state;
    const inq_pools_options options = {INQ_POOLS_ITEMS, 1};
    const test_pools_outcomes outcomes = try_seeds(10, 100, 2, 0, &options, 0.5);
    assert_int_equal(outcomes.refused, outcomes.runs);
}

/* A pool that is nearly sure to fail tells little more than the rate of wrong answers. */
static void pools_of_unequal_items_are_often_clean(void **state)
{
    (void)state;
    const inq_pools_model model = {500, 500, .singles = true};
    inq_random random = inq_random_from(1);
    inq_pools_belief belief = {0};
    inq_pools_lists pools = {0};
    assert_ok(inq_pools_guess(&model, 10, &belief));
    for (uint32_t item = 0; item < model.items; item++)
        belief.chance[item] = belief.doubt[item] = (float)(0.2 * pow(0.98, item));
    assert_ok(inq_pools_design(&model, &belief, 30, &(inq_plan){0}, &random, &pools));
    require(pools.ends.size > 30);
    for (size_t i = 0; i < pools.ends.size; i++) {
        const inq_pools_list pool = inq_pools_list_at(&pools, i);
        double clean = 1;
        for (uint32_t j = 0; j < pool.size; j++)
            clean *= 1 - belief.chance[pool.at[j]];
        require(clean > 0.3);
    }
    inq_pools_belief_clear(&belief);
    inq_pools_lists_clear(&pools);
}

/* ---- The decoder ---- */

/* Each item is asked alone 40 times. The first fails in all but 6, and the others never do. */
static void a_finding_survives_several_misses(void **state)
{
    (void)state;
    const inq_pools_model model = {4, 4, .singles = true};
    inq_random random = inq_random_from(1);
    inq_pools_answers answers = {0};
    for (uint32_t item = 0; item < model.items; item++)
        for (uint32_t i = 0; i < 40; i++) {
            assert_ok(inq_pools_lists_add(&answers.pools, (inq_pools_list){&item, 1}));
            assert_ok(INQ_PUSH(answers.values, item == 0 && i >= 6));
        }
    inq_pools_belief belief = {0};
    assert_ok(inq_pools_guess(&model, 0.1, &belief));
    belief.noise.rate[1] = 0.2; /* so that the pilot chain has the item from the start */
    assert_ok(inq_pools_decode(&model, &answers, &(inq_plan){0}, &random, &belief));
    require(belief.chance[0] > 0.99 && belief.noise.rate[0] < 0.05);
    inq_pools_belief_clear(&belief);
    inq_pools_lists_clear(&answers.pools);
    inq_free(answers.values.at);
}

enum {
    ITEMS = 10
};

/* With true answers, a set has the prior 1 / ((k + 1) C(n, k)) if it fits them. */
static void sum_over_sets(const inq_pools_answers *answers, const uint32_t *masks, double *chances)
{
    double total = 0;
    for (uint32_t set = 0; set < 1U << ITEMS; set++) {
        const int size = __builtin_popcount(set);
        double weight = 1.0 / (size + 1);
        for (int i = 0; i < size; i++)
            weight *= (i + 1.0) / (ITEMS - i);
        for (size_t i = 0; i < answers->values.size; i++)
            weight *= ((set & masks[i]) != 0) == answers->values.at[i];
        total += weight;
        for (uint32_t item = 0; item < ITEMS; item++)
            chances[item] += set >> item & 1 ? weight : 0;
    }
    for (uint32_t item = 0; item < ITEMS; item++)
        chances[item] /= total;
}

static void the_decoder_agrees_with_brute_force(void **state)
{
    (void)state;
    const inq_pools_model model = {ITEMS, ITEMS, .singles = true, .reliable = true};
    for (uint32_t seed = 0; seed < 20; seed++) {
        inq_random random = inq_random_from(seed);
        inq_pools_answers answers = {0};
        uint32_t masks[7] = {0}, order[ITEMS];
        for (size_t i = 0; i < INQ_COUNT_OF(masks); i++) {
            inq_random_order(&random, order, ITEMS);
            inq_indices_sort(order, 3);
            masks[i] = 1U << order[0] | 1U << order[1] | 1U << order[2];
            assert_ok(inq_pools_lists_add(&answers.pools, (inq_pools_list){order, 3}));
            assert_ok(INQ_PUSH(answers.values, (masks[i] & 3) != 0));
        }
        double exact[ITEMS] = {0};
        sum_over_sets(&answers, masks, exact);
        inq_pools_belief belief = {0};
        assert_ok(inq_pools_guess(&model, 1, &belief));
        assert_ok(inq_pools_decode(&model, &answers, &(inq_plan){0}, &random, &belief));
        for (uint32_t item = 0; item < ITEMS; item++)
            require(fabs(belief.chance[item] - exact[item]) < 0.12);
        inq_pools_belief_clear(&belief);
        inq_pools_lists_clear(&answers.pools);
        inq_free(answers.values.at);
    }
}

static void limits_are_refused(void **state)
{
    (void)state;
    inq_pools_estimate estimate;
    const inq_plan plan = {0};
    assert_fails(inq_pools_forecast(10, &(inq_pools_options){0}, &plan, &estimate), INQ_BAD_INPUT,
                 "a round or more");
    assert_fails(
        inq_pools_forecast(10, &(inq_pools_options){INQ_POOLS_GRAPH, 2, 1}, &plan, &estimate),
        INQ_BAD_INPUT, "cannot show a pair");
    assert_fails(
        inq_pools_forecast(5001, &(inq_pools_options){INQ_POOLS_GRAPH, 2}, &plan, &estimate),
        INQ_TOO_LARGE, "5,000 items");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_learned),
        cmocka_unit_test(faults_are_survived),
        cmocka_unit_test(death_is_noticed),
        cmocka_unit_test(any_number_of_rounds_will_do),
        cmocka_unit_test(probabilities_are_calibrated),
        cmocka_unit_test(a_misread_item_is_not_taken_for_many_pairs),
        cmocka_unit_test(a_noisy_black_box_is_not_refused),
        cmocka_unit_test(a_coin_is_refused_after_one_small_round),
        cmocka_unit_test(pools_of_unequal_items_are_often_clean),
        cmocka_unit_test(a_finding_survives_several_misses),
        cmocka_unit_test(the_decoder_agrees_with_brute_force),
        cmocka_unit_test(limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
