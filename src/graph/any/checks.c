/* Under edge detection a wrong answer often clashes with nothing, so each edge and each other pair
 * needs a second witness. An edge's witness is a set with no other edge that was answered yes. */
#include "graph/any/cover.h"
#include "graph/any/learn.h"

/* Counts the set as a witness, if it holds just one edge. */
static void count_witness(inq_graph_learner *g, const inq_graph *graph, const uint32_t *vertices,
                          size_t size, uint32_t *witnesses)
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
    if (found == 1)
        witnesses[edge]++;
}

/* A fresh cover is far shorter than the questions that ruled the pairs out. */
static inq_status repeat_other_pairs(inq_graph_learner *g, const inq_graph *graph, size_t harmful)
{
    size_t allowed = inq_checks_repeats(g, (inq_exposure){.sole = SIZE_MAX, .harmful = harmful});
    INQ_AUTO_CLEAR(inq_pair_cover_clear) inq_pair_cover cover = {0};
    INQ_TRY(inq_pair_cover_init(&cover, g, graph));
    for (; cover.uncovered.total > 0 && allowed > 0; allowed--) {
        cover.chosen.size = 0;
        INQ_TRY(inq_pair_cover_next(&cover));
        INQ_TRY(inq_checks_queue_repeat(g, 0));
    }
    return INQ_OK;
}

static inq_status add_witnesses(inq_graph_learner *g, const inq_graph *graph,
                                const uint32_t *witnesses, const inq_graph *known)
{
    INQ_AUTO inq_edge_list once = {0}, twice = {0}; /* edges, by their witnesses so far */
    INQ_AUTO inq_edge_list old = {0};               /* those of `known`, with fewer than two */
    size_t kept = 0;                                /* all its edges that remain */
    for (size_t i = 0; i < graph->edges.size; i++) {
        const bool is_old = known && inq_graph_find_edge(known, graph->edges.at[i]);
        inq_edge_list *weak = is_old ? &old : &once;
        kept += is_old;
        if (witnesses[i] == 2)
            INQ_TRY(INQ_PUSH(twice, graph->edges.at[i]));
        else if (witnesses[i] < 2)
            INQ_TRY(INQ_PUSH(*weak, graph->edges.at[i]));
    }
    const uint32_t run = inq_queries_size(&g->queries);
    INQ_TRY(repeat_other_pairs(g, graph, SIZE_MAX));
    INQ_TRY(inq_checks_repeat_pairs(g, &once, once.size, 0));

    /* A wrong yes to an old edge hides its removal. About as many may be hidden as were seen. */
    if (known)
        INQ_TRY(inq_checks_repeat_pairs(g, &old, known->edges.size - kept + 1, kept));

    /* A search that a wrong yes began has several chances to meet a second. */
    if (g->queries.noise.erratic)
        return inq_checks_repeat_pairs(g, &twice, 0, 0);
    if (run >= inq_graph_tuning.long_run)
        return INQ_OK;

    /* A shorter run may not show errors at all, so it adds third witnesses: as far as the usual
     * share goes, or all of them if it is very short. */
    const size_t harmful = run < inq_graph_tuning.short_run ? SIZE_MAX : 0;
    INQ_TRY(inq_checks_repeat_pairs(g, &twice, harmful, 0));
    INQ_TRY(inq_checks_repeat_pairs(g, &once, harmful, 0));
    return repeat_other_pairs(g, graph, harmful);
}

inq_status inq_check_detection(inq_graph_learner *g, const inq_edge_list *edges,
                               const inq_indices *positives, const inq_graph *known)
{
    g_autoptr(inq_graph) graph = NULL;
    INQ_AUTO uint32_t *witnesses = NULL;
    INQ_TRY(inq_graph_new(g->names, edges->at, edges->size, &graph));
    INQ_TRY(INQ_NEW(witnesses, graph->edges.size));
    for (size_t start = 0, end = 0; end < positives->size; end++) {
        if (positives->at[end] != INQ_NONE)
            continue;
        count_witness(g, graph, positives->at + start, end - start, witnesses);
        start = end + 1;
    }
    INQ_TRY(inq_checks_sample(g, graph));
    g->checks = 0; /* those are asked under the promise too, so they use up no share */
    if (!g->queries.plan->reliable)
        INQ_TRY(add_witnesses(g, graph, witnesses, known));
    return inq_checks_finish(g);
}
