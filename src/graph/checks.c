#include "graph/checks.h"

/* The chance that some sole answer is wrong and no checked one is, at the worst rate of error that
 * is not below the least. */
static double risk_after(inq_exposure exposure, size_t repeats)
{
    const double checked = (double)(exposure.checked + repeats);
    const double rate = fmax(inq_graph_tuning.least_rate, 1 / (checked + 1));
    const double unchecked = 1 - (double)repeats / (double)exposure.sole;
    return -expm1(-rate * (double)exposure.harmful * unchecked) * exp(-rate * checked);
}

size_t inq_checks_repeats(const inq_graph_learner *g, inq_exposure exposure)
{
    if (g->queries.plan->reliable)
        return 0;
    const double run = fmin(inq_queries_size(&g->queries), (double)(g->asked - g->checks));
    if (g->queries.noise.erratic || (run < inq_graph_tuning.short_run && exposure.harmful > 0))
        return exposure.sole;
    const double share =
        g->ask == INQ_ASK_ANY ? inq_graph_tuning.detection_repeats : inq_graph_tuning.repeats;
    size_t repeats = (size_t)fmax(share * run - (double)g->checks, 0);
    exposure.checked += g->checks;
    while (repeats < exposure.sole && risk_after(exposure, repeats) > inq_graph_tuning.risk)
        repeats++;
    return INQ_MIN(repeats, exposure.sole);
}

inq_status inq_checks_queue_repeat(inq_graph_learner *g, double expected)
{
    const bool erratic = g->queries.noise.erratic;
    return inq_graph_queue_check(g, erratic ? INQ_CONFIRMED : INQ_AFRESH, expected);
}

inq_status inq_checks_repeat_pairs(inq_graph_learner *g, inq_edge_list *pairs, size_t harmful,
                                   size_t checked)
{
    const size_t repeats = inq_checks_repeats(g, (inq_exposure){pairs->size, harmful, checked});
    for (size_t i = 0; i < repeats; i++) {
        inq_edge *drawn = &pairs->at[i + inq_random_below(&g->random, pairs->size - i)];
        const inq_edge pair = *drawn;
        *drawn = pairs->at[i];
        pairs->at[i] = pair;
        inq_graph_form(g, (uint32_t[]){pair.first, pair.second}, 2);
        INQ_TRY(inq_checks_queue_repeat(g, pair.weight));
    }
    return INQ_OK;
}

static uint32_t sample_size(const inq_graph_learner *g)
{
    const uint32_t others = g->size - 1;
    if (g->ask != INQ_ASK_COUNT)
        return INQ_MIN(inq_graph_tuning.pair_checks, others);
    if (g->queries.plan->reliable)
        return INQ_MIN(inq_graph_tuning.promised_counts, others);
    const uint32_t share = (uint32_t)(inq_graph_tuning.repeats * inq_queries_size(&g->queries));
    if (g->queries.noise.erratic || share > inq_graph_tuning.most_counts)
        return inq_graph_tuning.most_counts;
    return INQ_MAX(share, inq_graph_tuning.fewest_counts);
}

/* A large random set that holds no edge, or else the ends of a random edge. */
static double draw_for_any(inq_graph_learner *g, const inq_graph *graph, bool edge)
{
    if (edge && graph->edges.size > 0) {
        const inq_edge *e = &graph->edges.at[inq_random_below(&g->random, graph->edges.size)];
        inq_graph_form(g, (uint32_t[]){e->first, e->second}, 2);
        return 1;
    }
    const uint32_t offset = inq_random_below(&g->random, graph->size);
    for (uint32_t i = 0, room = g->most; i < graph->size && room > 0; i++) {
        const uint32_t v = (offset + i) % graph->size;
        bool free = true;
        for (size_t at = graph->starts[v]; at < graph->starts[v + 1]; at++)
            free &= !inq_bits_has(g->set, graph->neighbours[at]);
        if (free)
            inq_bits_add(g->set, v);
        room -= free;
    }
    return 0;
}

static double draw_for_distance(inq_graph_learner *g, const inq_graph *graph, inq_bfs *bfs)
{
    assert(graph->size > 1);
    const uint32_t a = inq_random_below(&g->random, graph->size);
    const uint32_t b = (a + 1 + inq_random_below(&g->random, graph->size - 1)) % graph->size;
    inq_graph_form(g, (uint32_t[]){a, b}, 2);
    inq_bfs_from(bfs, graph, a);
    return inq_bfs_distance(bfs, b);
}

inq_status inq_checks_sample(inq_graph_learner *g, const inq_graph *graph)
{
    INQ_AUTO_CLEAR(inq_bfs_clear) inq_bfs bfs = {0};
    INQ_TRY(inq_bfs_init(&bfs, g->size));
    for (uint32_t i = 1, checks = sample_size(g); i <= checks; i++) {
        double expected;
        if (g->ask == INQ_ASK_COUNT) {
            inq_graph_form_random(g, &g->random);
            expected = inq_graph_count(graph, g->set);
        } else if (g->ask == INQ_ASK_ANY) {
            expected = draw_for_any(g, graph, i % 2);
        } else {
            expected = draw_for_distance(g, graph, &bfs);
        }
        INQ_TRY(inq_graph_queue_check(g, INQ_AFRESH, expected));
    }
    return INQ_OK;
}

inq_status inq_checks_finish(inq_graph_learner *g)
{
    INQ_TRY(inq_queries_add_controls(&g->queries));
    return inq_graph_wait(g);
}
