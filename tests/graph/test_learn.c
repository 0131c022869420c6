/* Every method of learning a graph or its partition, against the truth and its stated bound. */
#include "graph/jobs.h"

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
    (m->partition ? test_graph_part : test_graph_learn)(graph, m->options, plan);
    plan.reliable = true;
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
    assert_ok(
        inq_graph_learn_degrees(oracle, graph->vertices, &(inq_plan){.reliable = true}, degrees));
    assert_int_equal(inq_oracle_facts(oracle).questions, SIZE + 1);
    for (uint32_t v = 0; v < SIZE; v++)
        assert_int_equal(degrees[v], inq_graph_degree(graph, v));
    inq_oracle_free(oracle);
    inq_graph_free(graph);
}

static void the_defaults_ask_few_questions(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    inq_graph *sparse = test_graph(TEST_RANDOM, 1000, 1300, &random);
    inq_graph *dense = test_graph(TEST_RANDOM, 1000, 10000, &random);
    inq_graph *grid = test_graph(TEST_GRID, 900, 30, &random);
    inq_graph *spot = test_graph(TEST_CLIQUE, 1000, 40, &random);
    const inq_plan plan = {.reliable = true};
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

static void every_method_replays_and_survives_faults(void **state)
{
    (void)state;
    for (const test_graph_job *job = test_graph_jobs; job->title; job++) {
        const test_learner learner = test_graph_learner(job);
        test_learner_succeeds(&learner, 40, 4);
        test_learner_survives(&learner,
                              job->goal == TEST_PARTITION && !job->options.method ? 18 : 8);
    }
}

static void every_method_outvotes_wrong_answers(void **state)
{
    (void)state;
    for (const test_graph_job *job = test_graph_jobs; job->title; job++) {
        const test_learner learner = test_graph_learner(job);
        test_learner_outvotes(&learner, 24, 12);
        test_learner_survives_slips(&learner, 24, 100);
        test_learner_notices_death(&learner, 24, 40);
    }
}

static void a_long_run_pays_little_for_its_checks(void **state)
{
    (void)state;
    for (const test_graph_job *job = test_graph_jobs; job->title; job++) {
        /* No answer to a partition by distances checks another, so it repeats thousands. A tree
         * is searched for cycles. */
        if (job->options.method || job->options.tree ||
            (job->goal == TEST_PARTITION && job->options.ask == INQ_ASK_DISTANCE))
            continue;
        const test_learner learner = test_graph_learner(job);
        const double cost = test_learner_outcomes(
                                &learner, job->options.ask == INQ_ASK_COUNT ? 2000 : 1000, 0, 0, 1)
                                .cost;
        if (cost > (job->options.ask == INQ_ASK_ANY ? 1.2 : 1.05))
            fail_msg("%s: %.3f times the questions", job->title, cost);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_graph_of_up_to_five_vertices),
        cmocka_unit_test(larger_graphs_of_many_families),
        cmocka_unit_test(counts_find_weights_and_loops),
        cmocka_unit_test(trees_have_any_lengths),
        cmocka_unit_test(degrees_take_one_count_each_and_one_more),
        cmocka_unit_test(the_defaults_ask_few_questions),
        cmocka_unit_test(every_method_replays_and_survives_faults),
        cmocka_unit_test(every_method_outvotes_wrong_answers),
        cmocka_unit_test(a_long_run_pays_little_for_its_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
