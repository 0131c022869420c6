/* Verification, and learning the changes from an old map. */
#include "graph/graphs.h"

#include <math.h>

static const inq_ask asks[] = {INQ_ASK_ANY, INQ_ASK_COUNT, INQ_ASK_DISTANCE};

static void every_two_graphs_of_four_vertices(void **state)
{
    (void)state;
    for (uint32_t masks = 0; masks < 64 * 64; masks++) {
        inq_graph *map = test_graph_numbered(4, masks / 64);
        inq_graph *hidden = test_graph_numbered(4, masks % 64);
        for (size_t i = 0; i < INQ_COUNT_OF(asks); i++) {
            const inq_plan plan = {masks, masks % 5};
            test_graph_verify(map, hidden, (inq_graph_options){asks[i]}, plan);
            test_graph_learn(hidden, (inq_graph_options){asks[i], .known = map}, plan);
        }
        inq_graph_free(map);
        inq_graph_free(hidden);
    }
}

static void every_graph_of_five_vertices_with_each_pair_changed(void **state)
{
    (void)state;
    for (uint32_t mask = 0; mask < 1024; mask++) {
        inq_graph *map = test_graph_numbered(5, mask);
        for (uint32_t pair = 0; pair <= 10; pair++) {
            inq_graph *hidden = test_graph_numbered(5, mask ^ 1U << pair);
            for (size_t i = 0; i < INQ_COUNT_OF(asks); i++)
                test_graph_verify(map, hidden, (inq_graph_options){asks[i]}, (inq_plan){mask, 2});
            inq_graph_free(hidden);
        }
        inq_graph_free(map);
    }
}

static void changes_that_keep_every_degree(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 24; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *map = test_graph(TEST_RANDOM, 90, 60 + 10 * seed, &random);
        inq_graph *hidden = test_graph_rewired(map, seed % 6, &random);
        for (size_t i = 0; i < INQ_COUNT_OF(asks); i++) {
            const inq_plan plan = {seed, seed % 4};
            test_graph_verify(map, hidden, (inq_graph_options){asks[i]}, plan);
            test_graph_learn(hidden, (inq_graph_options){asks[i], .known = map}, plan);
        }
        inq_graph_free(map);
        inq_graph_free(hidden);
    }
}

static void the_cost_follows_the_changes(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_graph *map = test_graph(TEST_RANDOM, 1000, 3000, &random);
    const inq_graph_options options = {INQ_ASK_COUNT, .known = map};
    for (uint32_t swaps = 0; swaps <= 16; swaps = 2 * swaps + 1) {
        inq_graph *hidden = test_graph_rewired(map, swaps, &random);
        require(test_graph_learn(hidden, options, (inq_plan){swaps, 1}) <= 90 + 4 * swaps * 30);
        inq_graph_free(hidden);
    }
    inq_graph *unrelated = test_graph(TEST_RANDOM, 1000, 3000, &random);
    require(test_graph_learn(unrelated, options, (inq_plan){0}) <=
            2 * test_graph_learn(unrelated, (inq_graph_options){INQ_ASK_COUNT}, (inq_plan){0}));
    inq_graph_free(unrelated);
    inq_graph_free(map);
}

static void corollary_15_sets_the_number_of_counts(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    inq_graph *graph = test_graph(TEST_RANDOM, 200, 500, &random);
    inq_graph_options options = {INQ_ASK_COUNT};
    assert_int_equal(test_graph_verify(graph, graph, options, (inq_plan){0}), 49 + 1);
    options.error = 0.01;
    assert_int_equal(test_graph_verify(graph, graph, options, (inq_plan){0}), 17 + 1);
    inq_graph_free(graph);
}

/* Lemma 14, over all subsets: the count is odd for a quarter of them or more, and no better. */
static void lemma_14_is_tight(void **state)
{
    (void)state;
    uint32_t fewest = 32;
    for (uint32_t mask = 1; mask < 1024; mask++) {
        inq_graph *graph = test_graph_numbered(5, mask);
        uint32_t odd = 0;
        for (uint64_t set = 0; set < 32; set++)
            odd += (uint32_t)inq_graph_count(graph, &set) % 2;
        fewest = INQ_MIN(fewest, odd);
        inq_graph_free(graph);
    }
    assert_int_equal(fewest, 32 / 4);
}

static void one_count_sees_one_edge_a_quarter_of_the_time(void **state)
{
    (void)state;
    enum {
        TRIALS = 4000
    };
    inq_graph *map = test_graph_numbered(30, 0), *hidden = test_graph_numbered(30, 1 << 20);
    inq_oracle *oracle = test_graph_oracle(hidden);
    const inq_graph_options one_count = {INQ_ASK_COUNT, .error = 0.76};
    double caught = 0;
    for (uint32_t seed = 0; seed < TRIALS; seed++) {
        inq_graph_verdict verdict;
        assert_ok(inq_graph_verify(oracle, map, &one_count, &(inq_plan){seed}, &verdict));
        caught += verdict.differs;
    }
    require(fabs(caught / TRIALS - 0.25) < 0.025);
    inq_oracle_free(oracle);
    inq_graph_free(map);
    inq_graph_free(hidden);
}

static inq_graph *symmetric_matrix(const inq_names *names, inq_random *random, uint32_t changes)
{
    inq_random shared = inq_random_from(7);
    inq_edge entries[21];
    size_t size = 0;
    for (uint32_t row = 0; row < 6; row++)
        for (uint32_t column = 0; column <= row; column++)
            entries[size++] = (inq_edge){row, column, inq_random_below(&shared, 9) - 4.0};
    for (uint32_t i = 0; i < changes; i++)
        entries[inq_random_below(random, size)].weight += i % 2 ? 2 : -2;
    inq_graph *matrix;
    assert_ok(inq_graph_from_weights(names, &(inq_edge_list){entries, size}, &matrix));
    return matrix;
}

static void symmetric_matrices_of_any_sign(void **state)
{
    (void)state;
    inq_names *names = test_names(6);
    for (uint32_t seed = 0; seed < 300; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *map = symmetric_matrix(names, &random, 0);
        inq_graph *hidden = symmetric_matrix(names, &random, seed % 7);
        test_graph_verify(map, hidden, (inq_graph_options){INQ_ASK_COUNT}, (inq_plan){seed});
        test_graph_learn(hidden, (inq_graph_options){INQ_ASK_COUNT, .known = map},
                         (inq_plan){seed});
        inq_graph_free(map);
        inq_graph_free(hidden);
    }
    inq_names_free(names);
}

static void proposition_12_asks_each_edge_of_a_tree(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        inq_random random = inq_random_from(seed);
        const uint32_t size = 2 + seed % 4, heaviest = 1 + seed % 3;
        inq_graph *trees[2];
        for (int i = 0; i < 2; i++)
            trees[i] =
                test_graph_weighted(test_graph(TEST_TREE, size, 0, &random), heaviest, 0, &random);
        const inq_graph_options options = {INQ_ASK_DISTANCE, .tree = true};
        const uint64_t questions =
            test_graph_verify(trees[0], trees[0], options, (inq_plan){.reliable = true});
        require(heaviest > 1 || questions == size - 1);
        if (heaviest == 1 || (inq_graph_is_weighted(trees[0]) && inq_graph_is_weighted(trees[1])))
            test_graph_verify(trees[0], trees[1], options, (inq_plan){0});
        if (heaviest == 1)
            test_graph_learn(trees[1], (inq_graph_options){.tree = true, .known = trees[0]},
                             (inq_plan){0});
        inq_graph_free(trees[0]);
        inq_graph_free(trees[1]);
    }
}

typedef struct {
    inq_graph *map, *hidden;
    inq_graph_options options;
} comparison;

static inq_status find_difference(void *context)
{
    const comparison *c = context;
    inq_oracle *oracle;
    INQ_TRY(inq_graph_simulate(c->hidden, &oracle));
    inq_graph_verdict verdict;
    const inq_status status =
        inq_graph_verify(oracle, c->map, &c->options, &(inq_plan){0}, &verdict);
    inq_oracle_free(oracle);
    require(status != INQ_OK || verdict.differs);
    return status;
}

static void verification_survives_faults(void **state)
{
    (void)state;
    inq_random random = inq_random_from(3);
    comparison c = {test_graph(TEST_TREE, 12, 0, &random), test_graph(TEST_TREE, 12, 0, &random)};
    c.map = test_graph_weighted(c.map, 3, 0, &random);
    for (size_t i = 0; i < 2 * INQ_COUNT_OF(asks); i++) {
        c.options = (inq_graph_options){asks[i / 2], .tree = i % 2};
        test_sweep_allocations(find_difference, &c);
    }
    inq_graph_free(c.map);
    inq_graph_free(c.hidden);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_two_graphs_of_four_vertices),
        cmocka_unit_test(every_graph_of_five_vertices_with_each_pair_changed),
        cmocka_unit_test(changes_that_keep_every_degree),
        cmocka_unit_test(the_cost_follows_the_changes),
        cmocka_unit_test(corollary_15_sets_the_number_of_counts),
        cmocka_unit_test(lemma_14_is_tight),
        cmocka_unit_test(one_count_sees_one_edge_a_quarter_of_the_time),
        cmocka_unit_test(symmetric_matrices_of_any_sign),
        cmocka_unit_test(proposition_12_asks_each_edge_of_a_tree),
        cmocka_unit_test(verification_survives_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
