#include "graph/any/checks.h"

#include "graph/any/cover.h"
#include "graph/checks.h"

/* The index of the only edge among the vertices, or SIZE_MAX. */
static size_t sole_edge(inq_graph_learner *g, const inq_graph *graph, const uint32_t *vertices,
                        size_t size)
{
    size_t found = 0, edge = 0;
    inq_graph_form(g, vertices, size);
    for (size_t i = 0; i < size; i++) {
        for (size_t at = graph->own[vertices[i]]; at < graph->own[vertices[i] + 1]; at++) {
            if (inq_bits_has(g->set, graph->edges.at[at].second)) {
                found++;
                edge = at;
            }
        }
    }
    inq_bits_clear(g->set, g->words);
    return found == 1 ? edge : SIZE_MAX;
}

/* The edges that have too few witnesses. */
typedef struct {
    inq_edge_list once, twice;
    inq_edge_list old; /* those of the old map, with fewer than two */
    size_t kept;       /* all edges of that map which remain */
} weak_edges;

static inq_status find_weak_edges(inq_graph_learner *g, const inq_graph *graph,
                                  const inq_indices *positives, const inq_graph *known,
                                  weak_edges *weak)
{
    inq_status status = INQ_OK;
    uint32_t *witnesses;
    INQ_TRY(INQ_NEW(witnesses, graph->edges.size));
    for (size_t start = 0, end = 0; end < positives->size; end++) {
        if (positives->at[end] != INQ_NONE)
            continue;
        const size_t edge = sole_edge(g, graph, positives->at + start, end - start);
        if (edge != SIZE_MAX)
            witnesses[edge]++;
        start = end + 1;
    }
    for (size_t i = 0; i < graph->edges.size && status == INQ_OK; i++) {
        const bool old = known && inq_graph_find_edge(known, graph->edges.at[i]);
        inq_edge_list *list = witnesses[i] == 2 ? &weak->twice : old ? &weak->old : &weak->once;
        weak->kept += old;
        if (witnesses[i] <= 2)
            status = INQ_PUSH(*list, graph->edges.at[i]);
    }
    inq_free(witnesses);
    return status;
}

/* A fresh cover is far shorter than the questions that ruled the pairs out. */
static inq_status repeat_other_pairs(inq_graph_learner *g, const inq_graph *graph, size_t harmful)
{
    size_t allowed = inq_checks_repeats(g, (inq_exposure){.sole = SIZE_MAX, .harmful = harmful});
    inq_pair_cover cover;
    inq_indices chosen = {0};
    inq_status status = inq_pair_cover_init(&cover, g, graph);
    for (; status == INQ_OK && cover.uncovered.total > 0 && allowed > 0; allowed--) {
        chosen.size = 0;
        INQ_CHECK(inq_pair_cover_next(&cover, &chosen));
        status = inq_checks_queue_repeat(g, 0);
    }
done:
    inq_pair_cover_clear(&cover);
    inq_free(chosen.at);
    return status;
}

static inq_status add_witnesses(inq_graph_learner *g, const inq_graph *graph,
                                const inq_graph *known, weak_edges *weak)
{
    const uint32_t run = inq_queries_size(&g->queries);
    INQ_TRY(repeat_other_pairs(g, graph, SIZE_MAX));
    INQ_TRY(inq_checks_repeat_pairs(g, &weak->once, weak->once.size, 0));

    /* A wrong yes to an old edge hides its removal. About as many may be hidden as were seen. */
    if (known)
        INQ_TRY(
            inq_checks_repeat_pairs(g, &weak->old, known->edges.size - weak->kept + 1, weak->kept));

    /* A search that a wrong yes began has several chances to meet a second. */
    if (g->queries.noise.erratic)
        return inq_checks_repeat_pairs(g, &weak->twice, 0, 0);
    if (run >= inq_graph_tuning.long_run)
        return INQ_OK;

    /* A shorter run may not show errors at all, so it adds third witnesses: as far as the usual
     * share goes, or all of them if it is very short. */
    const size_t harmful = run < inq_graph_tuning.short_run ? SIZE_MAX : 0;
    INQ_TRY(inq_checks_repeat_pairs(g, &weak->twice, harmful, 0));
    INQ_TRY(repeat_other_pairs(g, graph, harmful));
    return inq_checks_repeat_pairs(g, &weak->once, harmful, 0);
}

inq_status inq_check_detection(inq_graph_learner *g, const inq_edge_list *edges,
                               const inq_indices *positives, const inq_graph *known)
{
    inq_status status;
    inq_graph *graph;
    weak_edges weak = {0};
    INQ_TRY(inq_graph_new(g->names, edges->at, edges->size, &graph));
    if (g->queries.plan->reliable) {
        INQ_CHECK(inq_checks_sample(g, graph));
    } else {
        INQ_CHECK(find_weak_edges(g, graph, positives, known, &weak));
        INQ_CHECK(add_witnesses(g, graph, known, &weak));
    }
    status = inq_checks_finish(g);
done:
    inq_free(weak.once.at);
    inq_free(weak.twice.at);
    inq_free(weak.old.at);
    inq_graph_free(graph);
    return status;
}
