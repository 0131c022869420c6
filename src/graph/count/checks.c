/* The checks of what was learned from counts. */
#include "graph/count/learn.h"
#include "graph/pools.h"

/* Random sets of few vertices miss most pairs, so pools cover them all. A missed edge shows there,
 * unless a false one in the same pool cancels it. Either each edge is asked by itself, or further
 * covers make that unlikely, whichever is less work. */
static inq_status check_pools(inq_graph_learner *g, const inq_graph *graph)
{
    INQ_AUTO_CLEAR(inq_vertex_pools_clear) inq_vertex_pools pools = {0};
    INQ_TRY(inq_vertex_pools_cover(&pools, g));
    const double sharing = fmin((g->most - 2.0) / g->size, 0.5);
    const double covers = sharing > 0 ? ceil(log(inq_graph_tuning.cancel_risk) / log(sharing)) : 1;
    const bool by_edges = (double)graph->edges.size < (covers - 1) * (double)pools.ends.size;
    for (uint32_t i = 1; !by_edges && i < covers; i++)
        INQ_TRY(inq_vertex_pools_cover(&pools, g));
    for (size_t i = 0; by_edges && i < graph->edges.size; i++) {
        const inq_edge edge = graph->edges.at[i];
        INQ_TRY(inq_vertex_pools_add(&pools, (uint32_t[]){edge.first, edge.second}, 2));
    }
    for (size_t i = 0; i < pools.ends.size; i++) {
        inq_graph_form_pool(g, &pools, i);
        INQ_TRY(inq_checks_queue_repeat(g, inq_graph_count(graph, g->set)));
    }
    return INQ_OK;
}

inq_status inq_check_counts(inq_graph_learner *g, const inq_edge_list *edges)
{
    g_autoptr(inq_graph) graph = NULL;
    INQ_TRY(inq_graph_new(g->names, edges->at, edges->size, &graph));
    INQ_TRY(inq_checks_sample(g, graph));
    if (inq_graph_is_limited(g) && !g->queries.plan->reliable)
        INQ_TRY(check_pools(g, graph));
    return inq_checks_finish(g);
}

void inq_graph_form_component(inq_graph_learner *g, const inq_union_find *components,
                              uint32_t vertex)
{
    for (uint32_t left = components->size[components->leader[vertex]]; left > 0; left--) {
        inq_bits_add(g->set, vertex);
        vertex = components->next[vertex];
    }
}

/* A wrong count can take in a component that has no link. About as many may be hidden as remain. */
static inq_status repeat_merges(inq_graph_learner *g, const inq_merge_list *merges,
                                uint32_t remaining)
{
    const inq_exposure exposure = {merges->size, remaining, inq_queries_size(&g->queries)};
    size_t repeats = inq_checks_repeats(g, exposure);
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find earlier = {0};
    INQ_TRY(inq_union_find_init(&earlier, g->size));
    for (size_t i = 0, joined = 0; repeats > 0; i++) {
        const inq_merge *merge = &merges->at[i];
        for (; merge->opens && joined < i; joined++)
            inq_union_find_join(&earlier, merges->at[joined].a, merges->at[joined].b);
        if (inq_random_below(&g->random, merges->size - i) >= repeats)
            continue;
        repeats--;
        inq_graph_form_component(g, &earlier, merge->a);
        inq_graph_form_component(g, &earlier, merge->b);
        INQ_TRY(inq_checks_queue_repeat(g, (double)merge->count));
    }
    return INQ_OK;
}

/* A missed link shows in a set that holds both its components, and one that was credited to the
 * inside of either in a set that holds just that one. */
static inq_status check_splits(inq_graph_learner *g, const inq_union_find *components,
                               const int64_t *inner)
{
    for (uint32_t i = 0; components->count > 1 && i < 2 * inq_split_count(components->count); i++) {
        int64_t expected = 0;
        for (uint32_t v = 0, number = 0; v < g->size; v++) {
            if (components->leader[v] == v && inq_split_side(number++, i / 2) == i % 2) {
                inq_graph_form_component(g, components, v);
                expected += inner[v];
            }
        }
        INQ_TRY(inq_checks_queue_repeat(g, (double)expected));
    }
    return INQ_OK;
}

inq_status inq_check_component_counts(inq_graph_learner *g, const inq_union_find *components,
                                      const int64_t *inner, const inq_merge_list *merges)
{
    const uint32_t samples = INQ_MIN(inq_graph_tuning.promised_counts, components->count - 1);
    for (uint32_t i = 0; i < samples; i++) {
        const uint32_t surely = components->leader[inq_random_below(&g->random, g->size)];
        const uint64_t salt = inq_random_bits(&g->random);
        int64_t expected = 0;
        for (uint32_t v = 0; v < g->size; v++) {
            if (components->leader[v] != surely && inq_mix(salt + components->leader[v]) % 2)
                continue;
            inq_bits_add(g->set, v);
            expected += components->leader[v] == v ? inner[v] : 0;
        }
        INQ_TRY(inq_graph_queue_check(g, INQ_AFRESH, (double)expected));
    }
    if (!g->queries.plan->reliable)
        INQ_TRY(check_splits(g, components, inner));
    INQ_TRY(repeat_merges(g, merges, components->count));
    return inq_checks_finish(g);
}
