/* Every method of learning a graph or its partition, against the truth and its stated bound. */
#include "graph/graphs.h"

#include <math.h>

enum {
    SPOT_CHECKS = 12
};

typedef struct {
    bool partition;
    inq_graph_options options;
    double (*bound)(double n, double m, double k);
} method;

static double lg(double n)
{
    return ceil(log2(n));
}

static double all_pairs(double n, double m, double k)
{
    (void)m, (void)k;
    return n * (n + 1) / 2;
}

static double two_searches_an_edge(double n, double m, double k)
{
    (void)k;
    return 1 + 2 * m * lg(n);
}

static double detection(double n, double m, double k)
{
    (void)k;
    return 4 * (m + 1) * (lg(n) + 1);
}

static double proposition_9(double n, double m, double k)
{
    (void)k;
    return 1 + 2 * n + 4 * m * lg(n);
}

static double theorem_8(double n, double m, double k)
{
    (void)m, (void)k;
    return 2 * n + n * lg(n);
}

static double proposition_5(double n, double m, double k)
{
    (void)m;
    return n * k;
}

/* As measured, not proved. */
static double few_a_vertex(double n, double m, double k)
{
    (void)m, (void)k;
    return 8 * n;
}

static const method methods[] = {
    {false, {INQ_ASK_ANY}, detection},
    {false, {INQ_ASK_ANY, "angluin-chen"}, detection},
    {false, {INQ_ASK_ANY, "pairs"}, all_pairs},
    {false, {INQ_ASK_COUNT}, two_searches_an_edge},
    {false, {INQ_ASK_COUNT, .simple = true}, two_searches_an_edge},
    {false, {INQ_ASK_COUNT, "search"}, proposition_9},
    {false, {INQ_ASK_COUNT, "pairs"}, all_pairs},
    {false, {INQ_ASK_DISTANCE}, all_pairs},
    {false, {INQ_ASK_DISTANCE, "pairs"}, all_pairs},
    {true, {INQ_ASK_ANY}, detection},
    {true, {INQ_ASK_ANY, "graph"}, detection},
    {true, {INQ_ASK_COUNT}, few_a_vertex},
    {true, {INQ_ASK_COUNT, .simple = true}, few_a_vertex},
    {true, {INQ_ASK_COUNT, "search"}, theorem_8},
    {true, {INQ_ASK_COUNT, "graph"}, two_searches_an_edge},
    {true, {INQ_ASK_DISTANCE}, proposition_5},
    {true, {INQ_ASK_DISTANCE, "representatives"}, proposition_5},
    {true, {INQ_ASK_DISTANCE, "graph"}, all_pairs},
};

static uint32_t count_components(const inq_graph *graph)
{
    inq_partition *partition;
    assert_ok(inq_graph_components(graph, &partition));
    const uint32_t count = inq_partition_size(partition);
    inq_partition_free(partition);
    return count;
}

static void run(const method *m, const inq_graph *graph, inq_plan plan)
{
    const uint64_t questions =
        (m->partition ? test_graph_part : test_graph_learn)(graph, m->options, plan);
    const double bound = m->bound(graph->size, (double)graph->edges.size, count_components(graph));
    if ((double)questions > bound + SPOT_CHECKS)
        fail_msg("method %td: %.0f questions, bound %.0f", m - methods, (double)questions, bound);
}

static void run_as_tree(const inq_graph *tree, inq_plan plan)
{
    test_graph_learn(tree, (inq_graph_options){INQ_ASK_COUNT, .tree = true}, plan);
    test_graph_learn(tree, (inq_graph_options){INQ_ASK_DISTANCE, .tree = true}, plan);
    test_graph_learn(tree, (inq_graph_options){INQ_ASK_DISTANCE, "longest-path", true}, plan);
    if (inq_graph_is_simple(tree))
        test_graph_learn(tree, (inq_graph_options){INQ_ASK_ANY, .tree = true}, plan);
}

static void every_graph_of_up_to_five_vertices(void **state)
{
    (void)state;
    for (uint32_t size = 1; size <= 5; size++) {
        for (uint32_t mask = 0; mask < 1U << (size * (size - 1) / 2); mask++) {
            inq_graph *graph = test_graph_numbered(size, mask);
            const inq_plan plan = {.seed = mask, .round = mask % 3};
            for (size_t i = 0; i < INQ_COUNT_OF(methods); i++)
                run(&methods[i], graph, plan);
            if (graph->edges.size + 1 == size && count_components(graph) == 1)
                run_as_tree(graph, plan);
            inq_graph_free(graph);
        }
    }
}

static void larger_graphs_of_many_families(void **state)
{
    (void)state;
    static const uint32_t families[][2] = {
        {TEST_RANDOM, 0},  {TEST_RANDOM, 20}, {TEST_RANDOM, 130}, {TEST_RANDOM, 600},
        {TEST_TREE},       {TEST_PATH},       {TEST_MATCHING},    {TEST_STAR, 90},
        {TEST_CLIQUE, 25}, {TEST_CLIQUES, 7}, {TEST_GRID, 10},    {TEST_REGULAR, 3},
    };
    for (uint32_t f = 0; f < INQ_COUNT_OF(families); f++) {
        inq_random random = inq_random_from(f);
        inq_graph *graph = test_graph(families[f][0], 120 + f, families[f][1], &random);
        for (uint32_t i = 0; i < INQ_COUNT_OF(methods); i++)
            run(&methods[i], graph, (inq_plan){.seed = f, .round = (f + i) % 3 * 4 + 1});
        inq_graph_free(graph);
    }
}

static void counts_find_weights_and_loops(void **state)
{
    (void)state;
    static const uint32_t heaviest[] = {1, 3, 1000, UINT32_MAX};
    for (uint32_t seed = 0; seed < 80; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *graph = test_graph(TEST_RANDOM, 5 + seed, 1 + seed * (seed % 5), &random);
        graph = test_graph_weighted(graph, heaviest[seed % 4], seed % 3 * 2, &random);
        for (const method *m = methods; m < methods + INQ_COUNT_OF(methods); m++)
            if (m->options.ask == INQ_ASK_COUNT && !m->options.simple)
                run(m, graph, (inq_plan){seed});
        inq_graph_free(graph);
    }
}

static void trees_have_any_lengths(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 40; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *tree = test_graph(seed % 4 ? TEST_TREE : TEST_PATH, 2 + 3 * seed, 0, &random);
        tree = test_graph_weighted(tree, seed % 2 ? 1 : 50, 0, &random);
        run_as_tree(tree, (inq_plan){seed});
        inq_graph_free(tree);
    }
}

static void degrees_take_one_count_each_and_one_more(void **state)
{
    (void)state;
    enum {
        SIZE = 70
    };
    inq_random random = inq_random_from(1);
    inq_graph *graph = test_graph(TEST_RANDOM, SIZE, 150, &random);
    inq_oracle *oracle = test_graph_oracle(graph);
    int64_t degrees[SIZE];
    assert_ok(inq_graph_learn_degrees(oracle, graph->vertices, &(inq_plan){0}, degrees));
    assert_int_equal(inq_oracle_facts(oracle).questions, SIZE + 1);
    for (uint32_t v = 0; v < SIZE; v++)
        assert_int_equal(degrees[v], inq_graph_degree(graph, v));
    inq_oracle_free(oracle);
    inq_graph_free(graph);
}

static void the_defaults_are_thrifty(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    inq_graph *sparse = test_graph(TEST_RANDOM, 1000, 1300, &random);
    inq_graph *dense = test_graph(TEST_RANDOM, 1000, 10000, &random);
    inq_graph *grid = test_graph(TEST_GRID, 900, 30, &random);
    inq_graph *spot = test_graph(TEST_CLIQUE, 1000, 40, &random);
    const inq_plan plan = {0};
    require(test_graph_learn(sparse, (inq_graph_options){INQ_ASK_COUNT}, plan) < 5600);
    require(test_graph_part(dense, (inq_graph_options){INQ_ASK_COUNT}, plan) < 2000);
    require(test_graph_part(dense, (inq_graph_options){INQ_ASK_ANY}, plan) < 15000);
    require(test_graph_learn(grid, (inq_graph_options){INQ_ASK_DISTANCE}, plan) < 10000);
    require(test_graph_part(spot, (inq_graph_options){INQ_ASK_COUNT}, plan) < 1000);
    inq_graph_free(spot);
    inq_graph_free(sparse);
    inq_graph_free(dense);
    inq_graph_free(grid);
}

/* ---- The shared suite ---- */

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    const method *m = settings;
    return test_graph(m->options.tree ? TEST_TREE : TEST_RANDOM, size, 5 * size / 2, random);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_graph_simulate(target, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const method *m = settings;
    inq_graph *graph = NULL;
    inq_partition *partition = NULL;
    const inq_names *names = inq_graph_vertices(target);
    const inq_status status =
        m->partition ? inq_partition_learn(oracle, names, &m->options, plan, &partition)
                     : inq_graph_learn(oracle, names, &m->options, plan, &graph);
    *result = m->partition ? (void *)partition : graph;
    require((*result != NULL) == (status == INQ_OK || status == INQ_BUDGET_SPENT));
    for (size_t i = 0; graph && !m->options.known && i < graph->edges.size; i++)
        require(inq_graph_weight(target, graph->edges.at[i].first, graph->edges.at[i].second) ==
                graph->edges.at[i].weight);
    return status;
}

static bool same_graph(const void *target, const void *result)
{
    return test_graph_equal(target, result);
}

static bool same_components(const void *target, const void *result)
{
    return test_graph_has_components(target, result);
}

static double generous_bound(const void *target)
{
    return 1000 + pow(((const inq_graph *)target)->size, 2);
}

static void free_graph(void *graph)
{
    inq_graph_free(graph);
}

static void free_partition(void *partition)
{
    inq_partition_free(partition);
}

static void pass_suite(const method *m, uint32_t size)
{
    const test_learner learner = {m,
                                  generate,
                                  simulate,
                                  learn,
                                  m->partition ? same_components : same_graph,
                                  generous_bound,
                                  free_graph,
                                  m->partition ? free_partition : free_graph};
    test_learner_succeeds(&learner, 40, 4);
    test_learner_survives(&learner, size);
}

static void every_method_replays_and_survives_faults(void **state)
{
    (void)state;
    for (const method *m = methods; m < methods + INQ_COUNT_OF(methods); m++)
        pass_suite(m, m->partition && !m->options.method ? 20 : 9);
    pass_suite(&(method){false, {INQ_ASK_DISTANCE, .tree = true}}, 9);

    inq_random random = inq_random_from(3);
    inq_graph *known = test_graph(TEST_RANDOM, 7, 12, &random);
    for (inq_ask ask = INQ_ASK_DISTANCE; ask <= INQ_ASK_COUNT; ask++)
        pass_suite(&(method){false, {ask, .known = known, .error = 1e-4}}, 7);
    inq_graph_free(known);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_graph_of_up_to_five_vertices),
        cmocka_unit_test(larger_graphs_of_many_families),
        cmocka_unit_test(counts_find_weights_and_loops),
        cmocka_unit_test(trees_have_any_lengths),
        cmocka_unit_test(degrees_take_one_count_each_and_one_more),
        cmocka_unit_test(the_defaults_are_thrifty),
        cmocka_unit_test(every_method_replays_and_survives_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
