/* Verification: choosing the comparison, and the one for trees. */
#include "graph/any/learn.h"
#include "graph/checks.h"
#include "graph/comparison.h"

/* Of a tree's height. Black boxes print six digits or so, and an edge that was learned from them is
 * a difference of long paths. */
static const double LENGTH_TOLERANCE = 1e-5;

static inq_status measure_height(const inq_graph *tree, double *height)
{
    INQ_AUTO_CLEAR(inq_bfs_clear) inq_bfs bfs = {0};
    INQ_AUTO double *depth = NULL;
    INQ_TRY(inq_bfs_init(&bfs, tree->size));
    INQ_TRY(INQ_NEW(depth, tree->size));
    inq_bfs_from(&bfs, tree, 0);
    *height = 0;
    for (uint32_t i = 1; i < bfs.size; i++) {
        const uint32_t v = bfs.order[i];
        depth[v] = depth[bfs.parent[v]] + inq_graph_weight(tree, v, bfs.parent[v]);
        *height = fmax(*height, depth[v]);
    }
    return INQ_OK;
}

/* Proposition 12: two trees that agree on n - 1 edges are one. But where lengths differ, an edge of
 * the map may be a longer path of the hidden tree. Two edges of the map that meet then share part
 * of their paths, so their far ends are nearer than the sum of their lengths. */
static inq_status compare_tree(inq_graph_comparison *comparison)
{
    const inq_graph *map = comparison->map;
    comparison->g->any_value = true;
    if (!inq_graph_is_weighted(map))
        return inq_compare_edges(comparison);
    INQ_TRY(measure_height(map, &comparison->tolerance));
    comparison->tolerance *= LENGTH_TOLERANCE;
    INQ_TRY(inq_compare_edges(comparison));
    INQ_AUTO inq_edge_list paths = {0};
    for (uint32_t v = 0; v < map->size && !inq_comparison_is_over(comparison); v++) {
        for (size_t i = map->starts[v]; i < map->starts[v + 1]; i++) {
            for (size_t j = map->starts[v]; j < i; j++) {
                const uint32_t a = map->neighbours[i], b = map->neighbours[j];
                const double length = inq_graph_weight(map, a, v) + inq_graph_weight(map, v, b);
                INQ_TRY(INQ_PUSH(paths, (inq_edge){a, b, length}));
            }
            if (paths.size >= map->size) {
                INQ_TRY(inq_compare_pairs(comparison, paths.at, paths.size));
                paths.size = 0;
            }
        }
    }
    return inq_compare_pairs(comparison, paths.at, paths.size);
}

typedef struct {
    const inq_graph *graph;
    inq_graph_verdict *verdict;
} verification_job;

static const inq_graph_verdict no_difference = {.first = INQ_NONE, .second = INQ_NONE};

/* One wrong answer that agrees with the map can hide a difference. Under counts it would take many.
 */
static inq_status repeat_matches(inq_graph_learner *g, const inq_graph *map)
{
    if (g->ask == INQ_ASK_ANY && !g->options->tree)
        return inq_check_detection(g, &map->edges, &(inq_indices){0}, map);
    INQ_AUTO inq_edge_list asked = {0};
    const inq_edge_list *pairs = g->ask == INQ_ASK_ANY ? &map->edges : &g->distances;
    INQ_TRY(INQ_APPEND(asked, pairs->at, pairs->size));
    INQ_TRY(inq_checks_repeat_pairs(g, &asked, 1, asked.size));
    return inq_checks_finish(g);
}

static inq_status verify(inq_graph_learner *g, void *context)
{
    const verification_job *job = context;
    *job->verdict = no_difference;
    INQ_AUTO_CLEAR(inq_comparison_clear) inq_graph_comparison comparison = {g, job->verdict};
    INQ_TRY(inq_comparison_prepare(&comparison, job->graph));
    if (g->size == 0)
        return INQ_OK;
    if (g->options->tree)
        INQ_TRY(inq_graph_require_tree(comparison.map, INQ_BAD_INPUT, "the graph to verify"));
    if (g->ask == INQ_ASK_COUNT)
        return inq_compare_by_counts(&comparison);
    if (g->options->tree)
        INQ_TRY(compare_tree(&comparison));
    else if (g->ask == INQ_ASK_ANY)
        INQ_TRY(inq_compare_by_detection(&comparison));
    else
        INQ_TRY(inq_compare_by_distances(&comparison));
    return job->verdict->differs || g->queries.plan->reliable ? INQ_OK
                                                              : repeat_matches(g, comparison.map);
}

inq_status inq_graph_verify(inq_oracle *oracle, const inq_graph *graph,
                            const inq_graph_options *options, const inq_plan *plan,
                            inq_graph_verdict *verdict)
{
    *verdict = no_difference;
    verification_job job = {graph, verdict};
    return inq_graph_run(oracle, graph->vertices, options, plan, verify, &job);
}
