#include "graph/jobs.h"

#include <math.h>

const test_graph_job test_graph_jobs[] = {
    {"`graph`, any", TEST_GRAPH, {INQ_ASK_ANY}, 2},
    {"`graph`, any, angluin-chen", TEST_GRAPH, {INQ_ASK_ANY, "angluin-chen"}, 2},
    {"`graph`, any, pairs", TEST_GRAPH, {INQ_ASK_ANY, "pairs"}, 2},
    {"`graph`, count", TEST_GRAPH, {INQ_ASK_COUNT}, 2},
    {"`graph`, count, search", TEST_GRAPH, {INQ_ASK_COUNT, "search"}, 2},
    {"`graph`, count, pairs", TEST_GRAPH, {INQ_ASK_COUNT, "pairs"}, 2},
    {"`graph`, distance", TEST_GRAPH, {INQ_ASK_DISTANCE}, 2},
    {"`graph`, distance, pairs", TEST_GRAPH, {INQ_ASK_DISTANCE, "pairs"}, 2},
    {"`graph --tree`, distance", TEST_GRAPH, {INQ_ASK_DISTANCE, .tree = true}},
    {"`graph --known`, any", TEST_CHANGES, {INQ_ASK_ANY}, 2},
    {"`graph --known`, count", TEST_CHANGES, {INQ_ASK_COUNT}, 2},
    {"`graph --known`, distance", TEST_CHANGES, {INQ_ASK_DISTANCE}, 2},
    {"`graph --degrees`", TEST_DEGREES, {INQ_ASK_COUNT}, 2},
    {"`partition`, any, sparse", TEST_PARTITION, {INQ_ASK_ANY}, 0.8},
    {"`partition`, any, dense", TEST_PARTITION, {INQ_ASK_ANY}, 3},
    {"`partition`, count, sparse", TEST_PARTITION, {INQ_ASK_COUNT}, 0.6},
    {"`partition`, count, dense", TEST_PARTITION, {INQ_ASK_COUNT}, 1.5},
    {"`partition`, count, search", TEST_PARTITION, {INQ_ASK_COUNT, "search"}, 1},
    {"`partition`, count, graph", TEST_PARTITION, {INQ_ASK_COUNT, "graph"}, 1},
    {"`partition`, distance", TEST_PARTITION, {INQ_ASK_DISTANCE}, 1},
    {"`partition`, distance, representatives",
     TEST_PARTITION,
     {INQ_ASK_DISTANCE, "representatives"},
     1},
    {"`verify`, any", TEST_VERIFY, {INQ_ASK_ANY}, 2},
    {"`verify`, count", TEST_VERIFY, {INQ_ASK_COUNT}, 2},
    {"`verify`, distance", TEST_VERIFY, {INQ_ASK_DISTANCE}, 2},
    {0},
};

typedef struct {
    const test_graph_job *job;
    inq_graph *hidden, *map;
} target;

typedef struct {
    inq_graph *graph;
    inq_partition *partition;
    int64_t *degrees;
    inq_graph_verdict verdict;
} result;

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    const test_graph_job *job = settings;
    target *t;
    assert_ok(INQ_NEW(t, 1));
    t->job = job;
    t->hidden = test_graph(job->options.tree ? TEST_TREE : TEST_RANDOM, size,
                           (uint32_t)(job->density * size), random);
    if (job->goal == TEST_CHANGES)
        t->map = test_graph_rewired(t->hidden, size < 16 ? 1 : 2, random);
    if (job->goal == TEST_VERIFY) {
        t->map = t->hidden;
        const size_t kept = t->map->edges.size - inq_random_below(random, 2);
        assert_ok(inq_graph_new(t->map->vertices, t->map->edges.at, kept, &t->hidden));
    }
    return t;
}

static inq_status simulate(const void *hidden, inq_oracle **oracle)
{
    return inq_graph_simulate(((const target *)hidden)->hidden, oracle);
}

static inq_status learn(const void *settings, const void *hidden, inq_oracle *box,
                        const inq_plan *given, void **made)
{
    const test_graph_job *job = settings;
    inq_plan *plan = &(inq_plan){0};
    *plan = *given;
    plan->round = job->round ? job->round : given->round;
    const target *t = hidden;
    const inq_names *names = t->hidden->vertices;
    inq_graph_options options = job->options;
    g_autoptr(inq_oracle) oracle = NULL;
    INQ_TRY(test_graph_limit(box, &options, &oracle));
    result *r;
    INQ_TRY(INQ_NEW(r, 1));
    *made = r;
    if (job->goal == TEST_VERIFY)
        return inq_graph_verify(oracle, t->map, &options, plan, &r->verdict);
    if (job->goal == TEST_DEGREES) {
        INQ_TRY(INQ_NEW(r->degrees, t->hidden->size));
        return inq_graph_learn_degrees_within(oracle, names, options.max_items, plan, r->degrees);
    }
    options.known = t->map;
    const inq_status status =
        job->goal == TEST_PARTITION
            ? inq_partition_learn(oracle, names, &options, plan, &r->partition)
            : inq_graph_learn(oracle, names, &options, plan, &r->graph);
    require((r->graph || r->partition) == inq_has_result(status));
    for (size_t i = 0;
         status == INQ_BUDGET_SPENT && job->goal == TEST_GRAPH && i < r->graph->edges.size; i++) {
        const inq_edge edge = r->graph->edges.at[i];
        require(inq_graph_weight(t->hidden, edge.first, edge.second) == edge.weight);
    }
    return status;
}

static bool matches(const void *hidden, const void *made)
{
    const target *t = hidden;
    const result *r = made;
    if (t->job->goal == TEST_VERIFY)
        return r->verdict.differs != test_graph_equal(t->hidden, t->map);
    if (t->job->goal == TEST_PARTITION)
        return test_graph_has_components(t->hidden, r->partition);
    if (t->job->goal != TEST_DEGREES)
        return test_graph_equal(t->hidden, r->graph);
    for (uint32_t v = 0; v < t->hidden->size; v++)
        if (r->degrees[v] != (int64_t)inq_graph_degree(t->hidden, v))
            return false;
    return true;
}

/* test_learn.c holds each method to its own bound. None may ask much more than every pair. */
static double all_pairs(const void *hidden)
{
    const double size = ((const target *)hidden)->hidden->size;
    const inq_graph_options *options = &((const target *)hidden)->job->options;
    return size * (size + 3) / 2 * (options->max_items ? 2 : options->method ? 1.1 : 1);
}

/* A wrong distance is off by one, or misses a path, or sees one where there is none. */
static double corrupt_distance(const void *hidden, double truth, inq_random *random)
{
    (void)hidden;
    if (isinf(truth))
        return 1 + inq_random_below(random, 4);
    return inq_random_below(random, 4) ? truth + 2.0 * inq_random_below(random, 2) - 1 : INFINITY;
}

static void free_target(void *hidden)
{
    target *t = hidden;
    inq_graph_free(t->hidden);
    inq_graph_free(t->map);
    inq_free(t);
}

static void free_result(void *made)
{
    result *r = made;
    inq_graph_free(r->graph);
    inq_partition_free(r->partition);
    inq_free(r->degrees);
    inq_free(r);
}

test_learner test_graph_learner(const test_graph_job *job)
{
    return (test_learner){
        .settings = job,
        .generate = generate,
        .simulate = simulate,
        .learn = learn,
        .matches = matches,
        .bound = all_pairs,
        .free_target = free_target,
        .free_result = free_result,
        .corrupt = job->options.ask == INQ_ASK_DISTANCE ? corrupt_distance : NULL,
    };
}
