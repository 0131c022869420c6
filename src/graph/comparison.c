#include "graph/comparison.h"

static const double DEFAULT_ERROR = 1e-6;

inq_status inq_comparison_witness(inq_graph_comparison *comparison, inq_edge pair, double expected)
{
    inq_graph_learner *g = comparison->g;
    const uint32_t ends[] = {INQ_MIN(pair.first, pair.second), INQ_MAX(pair.first, pair.second)};

    /* An update by counts ends with random sets, which would undo a false change. */
    if (!comparison->updates || g->ask != INQ_ASK_COUNT) {
        const inq_question question = {g->ask, .size = 1U + (ends[0] != ends[1]), .items = ends};
        double again;
        INQ_TRY(inq_queries_ask(&g->queries, &question,
                                comparison->updates ? INQ_CONFIRMED : INQ_PROVED, &again));
    }
    comparison->differences++;
    *comparison->verdict = (inq_graph_verdict){.differs = true,
                                               .first = ends[0],
                                               .second = ends[1],
                                               .expected = expected,
                                               .found = pair.weight};
    return INQ_OK;
}

inq_status inq_comparison_replace(inq_graph_comparison *comparison, inq_edge_list *edges)
{
    inq_graph *map;
    INQ_TRY(inq_graph_from_weights(comparison->g->names, edges, &map));
    inq_graph_free(comparison->map);
    comparison->map = map;
    return INQ_OK;
}

inq_status inq_comparison_update(inq_graph_comparison *comparison, inq_edge edge)
{
    if (!comparison->updates)
        return INQ_OK;
    if (edge.weight < 0 && !comparison->g->any_value)
        return INQ_FAIL(INQ_CONTRADICTION, "count %s is less than the counts of its two vertices",
                        inq_graph_mention_pair(comparison->g, edge.first, edge.second).text);
    inq_edge *old = inq_graph_find_edge(comparison->map, edge);
    if (old)
        old->weight = 0;
    INQ_TRY(INQ_PUSH(comparison->map->edges, edge));
    return inq_comparison_replace(comparison, &comparison->map->edges);
}

inq_status inq_compare_pairs(inq_graph_comparison *comparison, inq_edge *pairs, size_t size)
{
    inq_graph_learner *g = comparison->g;
    const size_t round = inq_queries_round(&g->queries);
    for (size_t from = 0; from < size && !inq_comparison_is_over(comparison); from += round) {
        g->queries.done = (double)from / (double)size;
        for (size_t i = from; i < size && i < from + round; i++)
            INQ_TRY(inq_graph_queue_pair(g, pairs[i].first, pairs[i].second));
        const inq_status status = inq_graph_wait(g);
        for (size_t i = 0; i < g->values.size && !inq_comparison_is_over(comparison); i++) {
            inq_edge *pair = &pairs[from + i];
            if (fabs(pair->weight - g->values.at[i]) <= comparison->tolerance)
                continue;
            INQ_TRY(inq_comparison_witness(
                comparison, (inq_edge){pair->first, pair->second, g->values.at[i]}, pair->weight));
            pair->weight = 0;
        }
        if (status != INQ_OK && !(status == INQ_BUDGET_SPENT && inq_comparison_is_over(comparison)))
            return status;
    }
    return INQ_OK;
}

inq_status inq_compare_edges(inq_graph_comparison *comparison)
{
    INQ_AUTO inq_edge_list edges = {0};
    INQ_TRY(INQ_APPEND(edges, comparison->map->edges.at, comparison->map->edges.size));
    const inq_status status = inq_compare_pairs(comparison, edges.at, edges.size);
    if (comparison->updates && comparison->verdict->differs)
        INQ_TRY(inq_comparison_replace(comparison, &edges));
    return status;
}

static inq_status check_weights(inq_graph_comparison *comparison)
{
    inq_graph_learner *g = comparison->g;
    double total = 0;
    for (size_t i = 0; i < comparison->map->edges.size; i++) {
        const inq_edge *edge = &comparison->map->edges.at[i];
        const bool counted = g->ask == INQ_ASK_COUNT;
        total += fabs(edge->weight);
        g->any_value |= edge->weight < 0;
        if (counted ? edge->weight != floor(edge->weight) || total >= 0x1p53 : edge->weight <= 0)
            return INQ_FAIL(INQ_BAD_INPUT, "the edge %s has the weight %g, but %s",
                            inq_graph_mention_pair(g, edge->first, edge->second).text, edge->weight,
                            counted ? "counts need whole weights that add up to less than 2^53"
                                    : "lengths must be positive");
    }
    return INQ_OK;
}

inq_status inq_comparison_prepare(inq_graph_comparison *comparison, const inq_graph *graph)
{
    const inq_graph_options *options = comparison->g->options;
    comparison->error = options->error == 0 ? DEFAULT_ERROR : options->error;
    if (!(comparison->error >= 1e-100 && comparison->error < 1))
        return INQ_FAIL(INQ_BAD_INPUT, "the error must be at least 1e-100 and below 1");
    const bool weighs =
        options->ask == INQ_ASK_COUNT || (options->ask == INQ_ASK_DISTANCE && options->tree);
    INQ_TRY(
        inq_graph_over(graph, comparison->g->names, options->simple || !weighs, &comparison->map));
    INQ_TRY(check_weights(comparison));
    return inq_comparison_replace(comparison, &comparison->map->edges);
}

void inq_comparison_clear(inq_graph_comparison *comparison)
{
    inq_graph_free(comparison->map);
}
