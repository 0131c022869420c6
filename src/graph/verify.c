/* Verification, and what its three kinds share. */
#include "graph/methods.h"

#include <math.h>

static const double DEFAULT_ERROR = 1e-6;

/* Of a tree's height. Black boxes print six digits or so, and an edge that was learned from them is
 * a difference of long paths. */
static const double LENGTH_TOLERANCE = 1e-5;

void inq_audit_witness(inq_audit *audit, uint32_t a, uint32_t b, double expected, double found)
{
    audit->verdict = (inq_graph_verdict){true, 0, INQ_MIN(a, b), INQ_MAX(a, b), expected, found};
}

inq_status inq_audit_replace(inq_audit *audit, inq_edge_list *edges)
{
    inq_graph *map;
    INQ_TRY(inq_graph_from_weights(audit->probe->names, edges, &map));
    inq_graph_free(audit->map);
    audit->map = map;
    return INQ_OK;
}

inq_status inq_audit_mend(inq_audit *audit, inq_edge edge)
{
    if (edge.weight < 0 && !audit->probe->any_value)
        return INQ_FAIL(
            INQ_CONTRADICTION, "count %s is less than the counts of its two vertices",
            inq_probe_mention(audit->probe, (uint32_t[]){edge.first, edge.second}, 2).text);
    const inq_edge_list *old = &audit->map->edges;
    inq_edge_list edges = {0};
    INQ_TRY(INQ_RESERVE(edges, old->size + 1));
    edges.at[edges.size++] = edge;
    for (size_t i = 0; i < old->size; i++)
        if (old->at[i].first != INQ_MIN(edge.first, edge.second) ||
            old->at[i].second != INQ_MAX(edge.first, edge.second))
            edges.at[edges.size++] = old->at[i];
    const inq_status status = inq_audit_replace(audit, &edges);
    inq_free(edges.at);
    return status;
}

/* Asks some pairs, with the expected answers for weights, and sets the weight of those that differ
 * to 0. */
static inq_status ask_pairs(inq_audit *audit, inq_edge *pairs, size_t size)
{
    inq_probe *probe = audit->probe;
    for (size_t from = 0; from < size && !inq_audit_is_over(audit); from += probe->round) {
        probe->done = (double)from / (double)size;
        for (size_t i = from; i < size && i < from + probe->round; i++)
            INQ_TRY(inq_probe_queue_pair(probe, pairs[i].first, pairs[i].second));
        const inq_status status = inq_probe_wait(probe);
        for (size_t i = 0; i < probe->values.size && !inq_audit_is_over(audit); i++) {
            inq_edge *pair = &pairs[from + i];
            if (fabs(pair->weight - probe->values.at[i]) <= audit->tolerance)
                continue;
            inq_audit_witness(audit, pair->first, pair->second, pair->weight, probe->values.at[i]);
            pair->weight = 0;
        }
        if (status != INQ_OK && !(status == INQ_BUDGET_SPENT && inq_audit_is_over(audit)))
            return status;
    }
    return INQ_OK;
}

inq_status inq_audit_edges(inq_audit *audit)
{
    inq_edge_list edges = {0};
    INQ_TRY(INQ_APPEND(edges, audit->map->edges.at, audit->map->edges.size));
    inq_status status = ask_pairs(audit, edges.at, edges.size);
    if (audit->mends && audit->verdict.differs && inq_audit_replace(audit, &edges) != INQ_OK)
        status = INQ_NO_MEMORY;
    inq_free(edges.at);
    return status;
}

static inq_status measure_height(const inq_graph *tree, double *height)
{
    inq_status status;
    inq_walk walk;
    double *depth = NULL;
    INQ_CHECK(inq_walk_init(&walk, tree->size));
    INQ_CHECK(INQ_NEW(depth, tree->size));
    inq_walk_from(&walk, tree, 0);
    *height = 0;
    for (uint32_t i = 1; i < walk.size; i++) {
        const uint32_t v = walk.order[i];
        depth[v] = depth[walk.parent[v]] + inq_graph_weight(tree, v, walk.parent[v]);
        *height = fmax(*height, depth[v]);
    }
done:
    inq_walk_clear(&walk);
    inq_free(depth);
    return status;
}

/* Proposition 12: two trees that agree on n - 1 edges are one. But where lengths differ, an edge of
 * the map may be a longer path of the hidden tree. The map then folds onto that tree somewhere, and
 * a fold brings two neighbours of one vertex nearer than the sum of their lengths. */
static inq_status audit_tree(inq_audit *audit)
{
    const inq_graph *map = audit->map;
    audit->probe->any_value = true;
    if (!inq_graph_is_weighted(map))
        return inq_audit_edges(audit);
    INQ_TRY(measure_height(map, &audit->tolerance));
    audit->tolerance *= LENGTH_TOLERANCE;
    INQ_TRY(inq_audit_edges(audit));
    inq_status status = INQ_OK;
    inq_edge_list paths = {0};
    for (uint32_t v = 0; v < map->size && !inq_audit_is_over(audit); v++) {
        for (size_t i = map->starts[v]; i < map->starts[v + 1]; i++) {
            for (size_t j = map->starts[v]; j < i; j++) {
                const uint32_t a = map->neighbours[i], b = map->neighbours[j];
                const double length = inq_graph_weight(map, a, v) + inq_graph_weight(map, v, b);
                INQ_CHECK(INQ_PUSH(paths, (inq_edge){a, b, length}));
            }
            if (paths.size >= map->size) {
                INQ_CHECK(ask_pairs(audit, paths.at, paths.size));
                paths.size = 0;
            }
        }
    }
    status = ask_pairs(audit, paths.at, paths.size);
done:
    inq_free(paths.at);
    return status;
}

static inq_status check_weights(inq_audit *audit)
{
    inq_probe *probe = audit->probe;
    double total = 0;
    for (size_t i = 0; i < audit->map->edges.size; i++) {
        const inq_edge *edge = &audit->map->edges.at[i];
        const bool counted = probe->ask == INQ_ASK_COUNT;
        total += fabs(edge->weight);
        probe->any_value |= edge->weight < 0;
        if (counted ? edge->weight != floor(edge->weight) || total >= 0x1p53 : edge->weight <= 0)
            return INQ_FAIL(
                INQ_BAD_INPUT, "the edge %s has the weight %g, but %s",
                inq_probe_mention(probe, (uint32_t[]){edge->first, edge->second}, 2).text,
                edge->weight,
                counted ? "counts need whole weights that add up to less than 2^53"
                        : "lengths must be positive");
    }
    return INQ_OK;
}

inq_status inq_audit_prepare(inq_audit *audit, const inq_graph *graph,
                             const inq_graph_options *options)
{
    audit->verdict = (inq_graph_verdict){.first = INQ_NONE, .second = INQ_NONE};
    audit->tree = options->tree;
    audit->error = options->error == 0 ? DEFAULT_ERROR : options->error;
    if (!(audit->error >= 1e-100 && audit->error < 1))
        return INQ_FAIL(INQ_BAD_INPUT, "the error must be at least 1e-100 and below 1");
    const bool weighs =
        options->ask == INQ_ASK_COUNT || (options->ask == INQ_ASK_DISTANCE && options->tree);
    INQ_TRY(inq_graph_over(graph, audit->probe->names, options->simple || !weighs, &audit->map));
    INQ_TRY(check_weights(audit));
    return inq_audit_replace(audit, &audit->map->edges);
}

static inq_status verify(inq_audit *audit, const inq_graph *graph, const inq_graph_options *options)
{
    INQ_TRY(inq_audit_prepare(audit, graph, options));
    if (graph->size == 0)
        return INQ_OK;
    if (options->tree)
        INQ_TRY(inq_graph_require_tree(audit->map, INQ_BAD_INPUT, "the graph to verify"));
    if (options->ask == INQ_ASK_COUNT)
        return inq_audit_by_counts(audit);
    if (options->tree)
        return audit_tree(audit);
    return options->ask == INQ_ASK_ANY ? inq_audit_by_detection(audit)
                                       : inq_audit_by_distances(audit);
}

inq_status inq_graph_verify(inq_oracle *oracle, const inq_graph *graph,
                            const inq_graph_options *options, const inq_plan *plan,
                            inq_graph_verdict *verdict)
{
    inq_probe probe;
    inq_audit audit = {&probe};
    inq_status status = inq_probe_init(&probe, graph->vertices, oracle, options, plan);
    if (status == INQ_OK)
        status = verify(&audit, graph, options);
    *verdict = audit.verdict;
    inq_graph_free(audit.map);
    inq_probe_clear(&probe);
    return status;
}
