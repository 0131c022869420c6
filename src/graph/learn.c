/* Choosing the method for a graph or a partition. */
#include "graph/any/learn.h"
#include "graph/comparison.h"
#include "graph/count/learn.h"
#include "graph/distance/learn.h"

/* Brute force, with the loops first since they count in every pair. */
static inq_status learn_by_pairs(inq_graph_learner *g, inq_edge_list *edges)
{
    const bool counted = g->ask == INQ_ASK_COUNT, loops = counted && !g->options->simple;
    for (uint32_t a = 0; a < g->size; a++) {
        double loop = 0;
        if (loops)
            INQ_TRY(inq_graph_ask_pair(g, a, a, &loop));
        INQ_TRY(INQ_PUSH(*edges, (inq_edge){a, a, loop}));
    }
    for (uint32_t a = 1; a < g->size; a++) {
        g->queries.done = (double)a * a / g->size / g->size;
        for (uint32_t b = 0; b < a; b++)
            INQ_TRY(inq_graph_queue_pair(g, a, b));
        INQ_TRY(inq_graph_wait(g));
        for (uint32_t b = 0; b < a; b++) {
            const inq_edge pair = {a, b,
                                   g->values.at[b] - edges->at[a].weight - edges->at[b].weight};
            if (pair.weight < 0)
                return INQ_FAIL(INQ_CONTRADICTION,
                                "count %s is less than the counts of its two vertices",
                                inq_graph_mention_pair(g, b, a).text);
            if (counted ? pair.weight != 0 : pair.weight == 1)
                INQ_TRY(INQ_PUSH(*edges, pair));
        }
    }
    if (counted)
        return inq_check_counts(g, edges);
    inq_edge_list_drop_zeros(edges);
    return g->ask == INQ_ASK_ANY ? inq_check_detection(g, edges, &(inq_indices){0}, NULL)
                                 : inq_check_hops(g, edges);
}

typedef enum {
    GRAPH,
    TREE, /* a promise that only distances can use */
    PARTITION,
} graph_target;

typedef struct {
    graph_target target;
    inq_ask ask;
    const char *name;
    inq_graph_method *learn;
    inq_partition_method *partition; /* null to learn the whole graph */
} method_row;

/* The first for each target and kind of question is the default. */
static const method_row methods[] = {
    {GRAPH, INQ_ASK_ANY, "even-odds", .learn = inq_learn_by_even_odds},
    {GRAPH, INQ_ASK_ANY, "angluin-chen", .learn = inq_learn_by_colouring},
    {GRAPH, INQ_ASK_ANY, "pairs", .learn = learn_by_pairs},
    {GRAPH, INQ_ASK_COUNT, "weighing", .learn = inq_learn_by_weighing},
    {GRAPH, INQ_ASK_COUNT, "search", .learn = inq_learn_by_search},
    {GRAPH, INQ_ASK_COUNT, "pairs", .learn = learn_by_pairs},
    {GRAPH, INQ_ASK_DISTANCE, "landmarks", .learn = inq_learn_by_landmarks},
    {GRAPH, INQ_ASK_DISTANCE, "pairs", .learn = learn_by_pairs},
    {TREE, INQ_ASK_DISTANCE, "insertion", .learn = inq_learn_by_insertion},
    {TREE, INQ_ASK_DISTANCE, "longest-path", .learn = inq_learn_by_longest_path},
    {PARTITION, INQ_ASK_ANY, "classes", .partition = inq_partition_by_classes},
    {PARTITION, INQ_ASK_ANY, "graph", .learn = inq_learn_by_even_odds},
    {PARTITION, INQ_ASK_COUNT, "contraction", .partition = inq_partition_by_contraction},
    {PARTITION, INQ_ASK_COUNT, "search", .partition = inq_partition_by_search},
    {PARTITION, INQ_ASK_COUNT, "graph", .learn = inq_learn_by_weighing},
    {PARTITION, INQ_ASK_DISTANCE, "shuffled", .partition = inq_partition_by_shuffling},
    {PARTITION, INQ_ASK_DISTANCE, "representatives", .partition = inq_partition_by_representatives},
    {PARTITION, INQ_ASK_DISTANCE, "graph", .learn = inq_learn_by_landmarks},
};

static inq_status find_method(graph_target sought, inq_ask ask, const char *name,
                              const method_row **found)
{
    INQ_AUTO inq_text others = {0};
    INQ_TRY(inq_graph_require_ask(ask));
    for (const method_row *m = methods; m < methods + INQ_COUNT_OF(methods); m++) {
        if (m->target != sought || m->ask != ask)
            continue;
        *found = m;
        if (!name || strcmp(name, m->name) == 0)
            return INQ_OK;
        inq_text_format(&others, "%s%s", others.size ? ", " : "", m->name);
    }
    return INQ_FAIL(INQ_BAD_INPUT,
                    "there is no method '%.200s' for this job under '%s'; choose from %s", name,
                    inq_ask_name(ask), inq_text_string(&others));
}

typedef struct {
    const method_row *method;
    inq_edge_list edges;       /* of a graph */
    inq_union_find components; /* of a partition */
} graph_job;

static void clear_job(graph_job *job)
{
    inq_union_find_clear(&job->components);
    inq_free(job->edges.at);
}

static inq_status update_map(inq_graph_comparison *comparison)
{
    if (comparison->g->ask == INQ_ASK_COUNT)
        return inq_compare_by_counts(comparison);
    if (inq_graph_is_weighted(comparison->map))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "changes are learned from hop counts, but the known tree has "
                        "other lengths; verify it, or learn it anew");

    /* An answer that took an edge off the map also says how long the detour is, which can be judged
     * only when the map is whole again. */
    INQ_TRY(inq_compare_by_distances(comparison));
    return inq_check_updated_hops(comparison->g, comparison->map, comparison->differences);
}

static inq_status learn_changes(inq_graph_learner *g, inq_edge_list *edges)
{
    inq_graph_verdict verdict = {0};
    INQ_AUTO_CLEAR(inq_comparison_clear)
    inq_graph_comparison comparison = {g, &verdict, .updates = true};
    INQ_TRY(inq_comparison_prepare(&comparison, g->options->known));
    if (g->ask == INQ_ASK_ANY)
        return inq_learn_by_detection(g, comparison.map, edges);
    const inq_status status = update_map(&comparison);
    INQ_TRY(INQ_APPEND(*edges, comparison.map->edges.at, comparison.map->edges.size));
    return status;
}

static inq_status learn_graph(inq_graph_learner *g, void *context)
{
    graph_job *job = context;
    job->edges.size = 0;
    if (g->size == 0)
        return INQ_OK;
    return g->options->known ? learn_changes(g, &job->edges) : job->method->learn(g, &job->edges);
}

inq_status inq_graph_learn(inq_oracle *oracle, const inq_names *vertices,
                           const inq_graph_options *options, const inq_plan *plan,
                           inq_graph **graph)
{
    *graph = NULL;
    INQ_AUTO_CLEAR(clear_job) graph_job job = {0};
    if (options->known && options->method)
        return INQ_FAIL(INQ_BAD_INPUT, "a named method cannot start from a known graph");
    const graph_target sought = options->tree && options->ask == INQ_ASK_DISTANCE ? TREE : GRAPH;
    INQ_TRY(find_method(sought, options->ask, options->method, &job.method));
    const inq_status status = inq_graph_run(oracle, vertices, options, plan, learn_graph, &job);
    if (!inq_has_result(status))
        return status;
    g_autoptr(inq_graph) found = NULL;
    INQ_TRY(inq_graph_from_weights(vertices, &job.edges, &found));
    if (status == INQ_OK && options->tree && found->size > 0)
        INQ_TRY(inq_graph_require_tree(found, INQ_CONTRADICTION, "by the answers, the graph"));
    *graph = g_steal_pointer(&found);
    return status;
}

static inq_status learn_partition(inq_graph_learner *g, void *context)
{
    graph_job *job = context;
    inq_union_find_clear(&job->components);
    INQ_TRY(inq_union_find_init(&job->components, g->size));
    if (g->size < 2)
        return INQ_OK;
    if (job->method->partition)
        return job->method->partition(g, &job->components);
    return inq_partition_by_graph(g, job->method->learn, &job->components);
}

inq_status inq_partition_learn(inq_oracle *oracle, const inq_names *vertices,
                               const inq_graph_options *options, const inq_plan *plan,
                               inq_partition **partition)
{
    *partition = NULL;
    INQ_AUTO_CLEAR(clear_job) graph_job job = {0};
    INQ_TRY(find_method(PARTITION, options->ask, options->method, &job.method));
    const inq_status status = inq_graph_run(oracle, vertices, options, plan, learn_partition, &job);
    if (inq_has_result(status))
        INQ_TRY(inq_partition_from_sets(vertices, &job.components, partition));
    return status;
}
