/* A limit on the items in a question, and large rounds. Every black box here enforces the limit. */
#include "graph/jobs.h"
#include "graph/pools.h"

#include <math.h>

static void pools_cover_every_pair_within_the_limit(void **state)
{
    (void)state;
    for (uint32_t size = 3; size < 130; size += 7) {
        for (uint32_t most = 2; most < size; most += 1 + most / 3) {
            inq_graph_learner g = {.size = size, .most = most, .random = inq_random_from(size)};
            inq_vertex_pools pools = {0};
            bool seen[130][130] = {{false}};
            assert_ok(inq_vertex_pools_cover(&pools, &g));
            for (size_t i = 0; i < pools.ends.size; i++) {
                const inq_indices pool = inq_vertex_pools_at(&pools, i);
                require(pool.size <= most);
                for (size_t j = 0; j < pool.size * pool.size; j++)
                    seen[pool.at[j / pool.size]][pool.at[j % pool.size]] = true;
            }
            for (uint32_t j = 0; j < size * size; j++)
                require(seen[j / size][j % size]);
            inq_vertex_pools_clear(&pools);
        }
    }
}

static const inq_graph_options graph_methods[] = {
    {INQ_ASK_ANY},
    {INQ_ASK_ANY, "angluin-chen"},
    {INQ_ASK_ANY, "pairs"},
    {INQ_ASK_COUNT},
    {INQ_ASK_COUNT, "search"},
    {INQ_ASK_COUNT, "pairs"},
    {INQ_ASK_COUNT, .simple = true},
    {INQ_ASK_DISTANCE},
};

static const inq_graph_options partition_methods[] = {
    {INQ_ASK_ANY},   {INQ_ASK_ANY, "graph"},    {INQ_ASK_COUNT, .simple = true},
    {INQ_ASK_COUNT}, {INQ_ASK_COUNT, "search"}, {INQ_ASK_COUNT, "graph"},
};

/* `other` is an old map of it. */
static void do_every_job(const inq_graph *graph, const inq_graph *other, uint32_t most,
                         inq_plan plan)
{
    const bool simple = inq_graph_is_simple(graph) && inq_graph_is_simple(other);
    for (size_t i = 0; i < INQ_COUNT_OF(graph_methods); i++) {
        inq_graph_options options = graph_methods[i];
        options.max_items = most;
        if (!simple && (options.ask != INQ_ASK_COUNT || options.simple))
            continue;
        test_graph_learn(graph, options, plan);
        if (options.method)
            continue;
        test_graph_verify(graph, graph, options, plan);
        test_graph_verify(other, graph, options, plan);
        options.known = other;
        test_graph_learn(graph, options, plan);
    }
    for (size_t i = 0; i < INQ_COUNT_OF(partition_methods); i++) {
        inq_graph_options options = partition_methods[i];
        options.max_items = most;
        if (simple || (options.ask == INQ_ASK_COUNT && !options.simple))
            test_graph_part(graph, options, plan);
    }
}

static void every_graph_of_five_vertices_is_learned(void **state)
{
    (void)state;
    for (uint32_t mask = 0; mask < 1024; mask++) {
        inq_graph *graph = test_graph_numbered(5, mask);
        inq_graph *other = test_graph_numbered(5, (mask * 37 + 1) % 1024);
        do_every_job(graph, other, 2 + mask % 3, (inq_plan){mask, .reliable = mask % 5 > 0});
        inq_graph_free(graph);
        inq_graph_free(other);
    }
}

static void every_family_is_learned_with_weights_and_loops(void **state)
{
    (void)state;
    static const struct {
        test_family family;
        uint32_t detail;
    } families[] = {{TEST_RANDOM, 20}, {TEST_RANDOM, 400}, {TEST_TREE},       {TEST_STAR, 30},
                    {TEST_CLIQUE, 12}, {TEST_CLIQUES, 20}, {TEST_CLIQUES, 4}, {TEST_GRID, 5}};
    static const uint32_t limits[] = {3, 8, 13, 39, 0};
    inq_random random = inq_random_from(1);
    for (uint32_t i = 0; i < 2 * INQ_COUNT_OF(families) * INQ_COUNT_OF(limits); i++) {
        const size_t row = i / 2 % INQ_COUNT_OF(families);
        inq_graph *graph = test_graph(families[row].family, 40, families[row].detail, &random);
        inq_graph *other;
        if (i % 2)
            graph = test_graph_weighted(graph, 9, 5, &random);
        assert_ok(
            inq_graph_new(graph->vertices, graph->edges.at + 2, graph->edges.size - 2, &other));
        const uint32_t most = limits[i / 2 / INQ_COUNT_OF(families)];
        do_every_job(graph, other, most, (inq_plan){i, most ? 8 : 96, .reliable = i % 3 == 0});
        do_every_job(other, graph, most, (inq_plan){i, 200, .reliable = true});
        inq_graph_free(graph);
        inq_graph_free(other);
    }
}

static void changes_that_cancel_are_seen(void **state)
{
    (void)state;
    inq_names *names = test_names(12);
    static const inq_edge maps[][2] = {{{0, 1, 2}, {2, 3, 1}},
                                       {{0, 1, 1}, {2, 3, 2}},
                                       {{0, 0, 2}, {2, 3, 1}},
                                       {{0, 1, 2}, {2, 4, 1}},
                                       {{0, 1, 4}, {2, 3, -1}}};
    for (uint32_t i = 0; i < 40; i++) {
        inq_graph *graph, *map;
        assert_ok(inq_graph_new(names, maps[0], 2, &graph));
        assert_ok(inq_graph_new(names, maps[1 + i % 4], 2, &map));
        inq_graph_options options = {INQ_ASK_COUNT, .max_items = 2 + i / 4};
        test_graph_verify(map, graph, options, (inq_plan){i, .reliable = true});
        test_graph_verify(map, map, options, (inq_plan){i, .reliable = true});
        options.known = map;
        test_graph_learn(graph, options, (inq_plan){i, .reliable = true});
        inq_graph_free(graph);
        inq_graph_free(map);
    }
    inq_names_free(names);
}

static const test_graph_job limited_jobs[] = {
    {"graph", TEST_GRAPH, {INQ_ASK_ANY, .max_items = 6}, 1},
    {"colouring", TEST_GRAPH, {INQ_ASK_ANY, "angluin-chen", .max_items = 6}, 1},
    {"weighing", TEST_GRAPH, {INQ_ASK_COUNT, .max_items = 8}, 1},
    {"dense", TEST_GRAPH, {INQ_ASK_COUNT, .max_items = 8}, 4},
    {"search", TEST_GRAPH, {INQ_ASK_COUNT, "search", .max_items = 8}, 1},
    {"large rounds", TEST_GRAPH, {INQ_ASK_COUNT}, 2, .round = 96},
    {"large rounds", TEST_PARTITION, {INQ_ASK_COUNT}, 1, .round = 96},
    {"changes", TEST_CHANGES, {INQ_ASK_ANY, .max_items = 6}, 1},
    {"changes", TEST_CHANGES, {INQ_ASK_COUNT, .max_items = 6}, 1},
    {"degrees by edges", TEST_DEGREES, {INQ_ASK_COUNT, .max_items = 8}, 0.5},
    {"degrees by links", TEST_DEGREES, {INQ_ASK_COUNT, .max_items = 8}, 4},
    {"classes", TEST_PARTITION, {INQ_ASK_ANY, .max_items = 4}, 3},
    {"one pass", TEST_PARTITION, {INQ_ASK_COUNT, .max_items = 8}, 0.6},
    {"passes", TEST_PARTITION, {INQ_ASK_COUNT, .max_items = 6}, 1.5},
    {"verify", TEST_VERIFY, {INQ_ASK_ANY, .max_items = 6}, 1},
    {"verify", TEST_VERIFY, {INQ_ASK_COUNT, .max_items = 6}, 1},
};

static void wrong_answers_are_outvoted(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(limited_jobs); i++) {
        const test_learner learner = test_graph_learner(&limited_jobs[i]);
        test_learner_succeeds(&learner, 30, 4);
        test_learner_outvotes(&learner, 30, 6);
        test_learner_survives_slips(&learner, 24, 60);
        test_learner_notices_death(&learner, 30, 4);
    }
}

static void faults_are_survived(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(limited_jobs); i++) {
        const test_learner learner = test_graph_learner(&limited_jobs[i]);
        test_learner_survives(&learner, 10);
    }
}

static void the_cost_is_near_that_of_seeing_every_pair(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    inq_graph *graph = test_graph(TEST_RANDOM, 300, 30, &random);
    const double cover = 300.0 * 299 / (24 * 23), search = 30 * log2(24 * 23 / 2.0);
    const inq_plan plan = {0, 1, .reliable = true};
    for (inq_ask ask = INQ_ASK_ANY; ask <= INQ_ASK_COUNT; ask++) {
        const inq_graph_options options = {ask, .max_items = 24};
        require((double)test_graph_learn(graph, options, plan) < 2.2 * cover + search);
        require((double)test_graph_verify(graph, graph, options, plan) < 2.2 * cover + 3 * 30);
    }
    inq_graph_free(graph);
}

static inq_facts learn_in_rounds_of(const inq_graph *hidden, uint32_t round)
{
    inq_oracle *oracle = test_graph_oracle(hidden);
    inq_graph *learned;
    assert_ok(inq_graph_learn(oracle, hidden->vertices, &(inq_graph_options){INQ_ASK_COUNT},
                              &(inq_plan){0, round}, &learned));
    require(test_graph_equal(hidden, learned));
    const inq_facts facts = inq_oracle_facts(oracle);
    inq_graph_free(learned);
    inq_oracle_free(oracle);
    return facts;
}

static void large_rounds_are_few(void **state)
{
    (void)state;
    inq_random random = inq_random_from(3);
    inq_graph *graph = test_graph(TEST_RANDOM, 300, 300, &random);
    const inq_facts small = learn_in_rounds_of(graph, 24), large = learn_in_rounds_of(graph, 1000);
    require(large.rounds <= 12 && 4 * large.questions < 5 * small.questions);
    inq_graph_free(graph);
}

static void a_limit_of_one_is_refused(void **state)
{
    (void)state;
    inq_graph *graph = test_graph_numbered(3, 1), *learned;
    inq_oracle *oracle = test_graph_oracle(graph);
    const inq_graph_options options = {INQ_ASK_COUNT, .max_items = 1};
    assert_fails(inq_graph_learn(oracle, graph->vertices, &options, &(inq_plan){0}, &learned),
                 INQ_BAD_INPUT, "two ends");
    inq_oracle_free(oracle);
    inq_graph_free(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pools_cover_every_pair_within_the_limit),
        cmocka_unit_test(every_graph_of_five_vertices_is_learned),
        cmocka_unit_test(every_family_is_learned_with_weights_and_loops),
        cmocka_unit_test(changes_that_cancel_are_seen),
        cmocka_unit_test(wrong_answers_are_outvoted),
        cmocka_unit_test(faults_are_survived),
        cmocka_unit_test(the_cost_is_near_that_of_seeing_every_pair),
        cmocka_unit_test(large_rounds_are_few),
        cmocka_unit_test(a_limit_of_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
