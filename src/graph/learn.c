/* Choosing the method for a graph or a partition, and what every run ends with. */
#include "graph/methods.h"

#include <string.h>

/* Brute force, with the loops first since they count in every pair. */
static inq_status learn_by_pairs(inq_probe *probe, inq_edge_list *edges)
{
    inq_status status = INQ_OK;
    inq_edge_list answers = {0};
    const bool counted = probe->ask == INQ_ASK_COUNT, loops = counted && !probe->simple;
    for (uint32_t a = 0; a < probe->size; a++) {
        double loop = 0;
        if (loops)
            INQ_CHECK(inq_probe_ask_pair(probe, a, a, &loop));
        INQ_CHECK(INQ_PUSH(*edges, (inq_edge){a, a, loop}));
    }
    for (uint32_t a = 1; a < probe->size; a++) {
        probe->done = (double)a * a / probe->size / probe->size;
        for (uint32_t b = 0; b < a; b++)
            INQ_CHECK(inq_probe_queue_pair(probe, a, b));
        INQ_CHECK(inq_probe_wait(probe));
        for (uint32_t b = 0; b < a; b++) {
            const inq_edge pair = {a, b,
                                   probe->values.at[b] - edges->at[a].weight - edges->at[b].weight};
            if (pair.weight < 0)
                INQ_CHECK(INQ_FAIL(INQ_CONTRADICTION,
                                   "count %s is less than the counts of its two vertices",
                                   inq_probe_mention(probe, (uint32_t[]){b, a}, 2).text));
            if (probe->ask == INQ_ASK_DISTANCE)
                INQ_CHECK(INQ_PUSH(answers, pair));
            if (counted ? pair.weight != 0 : pair.weight == 1)
                INQ_CHECK(INQ_PUSH(*edges, pair));
        }
    }
    status = inq_check_hops(probe, &answers, edges);
done:
    inq_free(answers.at);
    return status;
}

typedef enum {
    GRAPH,
    TREE, /* a promise that only distances can use */
    PARTITION,
} target;

typedef struct {
    target target;
    inq_ask ask;
    const char *name;
    inq_graph_method *learn;
    inq_partition_method *part;
} method;

/* The first for each target and kind of question is the default. */
static const method methods[] = {
    {GRAPH, INQ_ASK_ANY, "even-odds", inq_learn_by_even_odds},
    {GRAPH, INQ_ASK_ANY, "angluin-chen", inq_learn_by_colouring},
    {GRAPH, INQ_ASK_ANY, "pairs", learn_by_pairs},
    {GRAPH, INQ_ASK_COUNT, "weighing", inq_learn_by_weighing},
    {GRAPH, INQ_ASK_COUNT, "search", inq_learn_by_search},
    {GRAPH, INQ_ASK_COUNT, "pairs", learn_by_pairs},
    {GRAPH, INQ_ASK_DISTANCE, "landmarks", inq_learn_by_landmarks},
    {GRAPH, INQ_ASK_DISTANCE, "pairs", learn_by_pairs},
    {TREE, INQ_ASK_DISTANCE, "insertion", inq_learn_by_insertion},
    {TREE, INQ_ASK_DISTANCE, "longest-path", inq_learn_by_longest_path},
    {PARTITION, INQ_ASK_ANY, "classes", .part = inq_part_by_classes},
    {PARTITION, INQ_ASK_ANY, "graph", .part = inq_part_by_graph},
    {PARTITION, INQ_ASK_COUNT, "contraction", .part = inq_part_by_contraction},
    {PARTITION, INQ_ASK_COUNT, "search", .part = inq_part_by_search},
    {PARTITION, INQ_ASK_COUNT, "graph", .part = inq_part_by_graph},
    {PARTITION, INQ_ASK_DISTANCE, "shuffled", .part = inq_part_by_shuffling},
    {PARTITION, INQ_ASK_DISTANCE, "representatives", .part = inq_part_by_representatives},
    {PARTITION, INQ_ASK_DISTANCE, "graph", .part = inq_part_by_graph},
};

static inq_status find_method(target sought, inq_ask ask, const char *name, const method **found)
{
    inq_text others = {0};
    *found = NULL;
    for (const method *m = methods; m < methods + INQ_COUNT_OF(methods) && !*found; m++) {
        if (m->target != sought || m->ask != ask)
            continue;
        if (!name || strcmp(name, m->name) == 0)
            *found = m;
        else
            inq_text_format(&others, "%s%s", others.size ? ", " : "", m->name);
    }
    if (!*found)
        inq_message_set("there is no method '%.200s' for this job under '%s'; choose from %s", name,
                        inq_ask_name(ask), inq_text_string(&others));
    inq_free(others.at);
    return *found ? INQ_OK : INQ_BAD_INPUT;
}

/* Makes the graph of a learner that ended with `status`. Takes over the edges. */
static inq_status conclude(inq_probe *probe, inq_status status, inq_edge_list edges,
                           inq_graph **graph)
{
    if (inq_has_result(status) && inq_graph_from_weights(probe->names, &edges, graph) != INQ_OK)
        status = INQ_NO_MEMORY;
    inq_free(edges.at);
    return status;
}

static inq_status learn_whole(inq_probe *probe, target sought, const char *name, inq_graph **graph)
{
    const method *chosen;
    INQ_TRY(find_method(sought, probe->ask, name, &chosen));
    inq_edge_list edges = {0};
    const inq_status status = probe->size ? chosen->learn(probe, &edges) : INQ_OK;
    INQ_TRY(conclude(probe, status, edges, graph));
    return sought == TREE ? INQ_OK : inq_spot_check(probe, *graph); /* that learner has its own */
}

/* An answer that took an edge off the map also says how long the detour is, which can be judged
 * only when the map is whole again. */
static inq_status mend_by_distances(inq_audit *audit)
{
    inq_status status;
    inq_probe *probe = audit->probe;
    inq_edge_list answers = {0};
    probe->distances = &answers;
    INQ_CHECK(inq_audit_by_distances(audit));
    INQ_CHECK(inq_check_hops(probe, &answers, &audit->map->edges));
    status = inq_spot_check(probe, audit->map);
done:
    probe->distances = NULL;
    inq_free(answers.at);
    return status;
}

static inq_status learn_changes(inq_audit *audit, const inq_graph_options *options,
                                inq_graph **graph)
{
    inq_probe *probe = audit->probe;
    if (options->method)
        return INQ_FAIL(INQ_BAD_INPUT, "a named method cannot start from a known graph");
    INQ_TRY(inq_audit_prepare(audit, options->known, options));
    if (probe->ask == INQ_ASK_ANY) {
        inq_edge_list edges = {0};
        const inq_status status = inq_learn_by_detection(probe, audit->map, &edges);
        INQ_TRY(conclude(probe, status, edges, graph));
        return inq_spot_check(probe, *graph);
    }
    inq_status status;
    if (probe->ask == INQ_ASK_COUNT) {
        status = inq_audit_by_counts(audit);
    } else if (!inq_graph_is_weighted(audit->map)) {
        status = mend_by_distances(audit);
    } else {
        return INQ_FAIL(INQ_BAD_INPUT,
                        "changes are learned from hop counts, but the known tree has "
                        "other lengths; verify it, or learn it anew");
    }
    *graph = audit->map;
    audit->map = NULL;
    return status;
}

inq_status inq_graph_learn(inq_oracle *oracle, const inq_names *vertices,
                           const inq_graph_options *options, const inq_plan *plan,
                           inq_graph **graph)
{
    *graph = NULL;
    inq_status status;
    inq_probe probe;
    inq_audit audit = {&probe, .mends = true};
    INQ_CHECK(inq_probe_init(&probe, vertices, oracle, options, plan));
    const target sought = options->tree && probe.ask == INQ_ASK_DISTANCE ? TREE : GRAPH;
    INQ_CHECK(options->known && probe.size ? learn_changes(&audit, options, graph)
                                           : learn_whole(&probe, sought, options->method, graph));
    if (options->tree && probe.size)
        status = inq_graph_require_tree(*graph, INQ_CONTRADICTION, "by the answers, the graph");
done:
    if (!inq_has_result(status)) {
        inq_graph_free(*graph);
        *graph = NULL;
    }
    inq_graph_free(audit.map);
    inq_probe_clear(&probe);
    return status;
}

inq_status inq_part_by_graph(inq_probe *probe, inq_union_find *pieces)
{
    inq_graph *graph = NULL;
    const inq_status status = learn_whole(probe, GRAPH, NULL, &graph);
    for (size_t i = 0; graph && i < graph->edges.size; i++)
        inq_union_find_join(pieces, graph->edges.at[i].first, graph->edges.at[i].second);
    inq_graph_free(graph);
    return status;
}

inq_status inq_partition_learn(inq_oracle *oracle, const inq_names *vertices,
                               const inq_graph_options *options, const inq_plan *plan,
                               inq_partition **partition)
{
    *partition = NULL;
    inq_status status;
    inq_probe probe;
    inq_union_find pieces = {0};
    const method *chosen;
    INQ_CHECK(inq_probe_init(&probe, vertices, oracle, options, plan));
    INQ_CHECK(find_method(PARTITION, probe.ask, options->method, &chosen));
    INQ_CHECK(inq_union_find_init(&pieces, probe.size));
    if (probe.size > 1)
        status = chosen->part(&probe, &pieces);
    if (inq_has_result(status) && inq_partition_from_pieces(vertices, &pieces, partition) != INQ_OK)
        status = INQ_NO_MEMORY;
done:
    inq_union_find_clear(&pieces);
    inq_probe_clear(&probe);
    return status;
}
