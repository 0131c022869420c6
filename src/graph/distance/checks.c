/* An answer is a witness of a pair if adding or removing that edge would change it. Every answer is
 * checked against the graph, so a wrong one can only go unnoticed if it has changed a pair that has
 * no other witness.
 *
 * The answer from u to v is a witness of the edges at v's end that lie on every shortest path, and
 * of each missing edge (a, v) with a two or more hops nearer to u. It may be one of further pairs;
 * leaving those out only costs repeats. */
#include "graph/distance/learn.h"
#include "oracle/oracle.h"

#include <stdlib.h>

typedef struct {
    inq_graph_learner *g;
    const inq_graph *graph;
    inq_bfs bfs;
    uint32_t *of_edge;      /* the witnesses of each edge, in the graph's order */
    uint64_t *once, *twice; /* row v: the a for which answers about v were witnesses of (a, v) */
    uint64_t *nearer;
    inq_edge_list sole;
} witness_count;

static void clear_count(witness_count *w)
{
    inq_bfs_clear(&w->bfs);
    INQ_FREE(w->of_edge, w->once, w->twice, w->nearer, w->sole.at);
}

int inq_distance_compare(const void *left, const void *right)
{
    const inq_edge *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

static inq_status clash(const inq_graph_learner *g, const inq_edge *answer, const inq_bfs *bfs)
{
    INQ_AUTO inq_text reason = {0};
    if (answer->weight > inq_bfs_distance(bfs, answer->second)) {
        inq_text_add(&reason, "each step along ");
        for (uint32_t v = answer->second; v != answer->first; v = bfs->parent[v])
            inq_text_format(&reason, "%.200s, ", inq_names_at(g->names, v));
        inq_text_format(&reason, "%.200s was answered '1', which breaks the triangle inequality",
                        inq_names_at(g->names, answer->first));
    } else {
        inq_text_add(&reason, "the pairs at distance 1 form no path so short; distances must count "
                              "hops, and other lengths can be learned only in a tree");
    }
    return INQ_FAIL(INQ_CONTRADICTION, "distance {%.200s, %.200s} was answered '%s', but %s",
                    inq_names_at(g->names, answer->first), inq_names_at(g->names, answer->second),
                    inq_graph_mention_answer(g, answer->weight).text, inq_text_string(&reason));
}

/* The count for the last edge of every shortest path to v, or null if they end differently. */
static uint32_t *last_edge(const witness_count *w, uint32_t v)
{
    const inq_graph *graph = w->graph;
    const uint32_t *hops = w->bfs.hops, parent = w->bfs.parent[v];
    if (hops[v] == 0 || hops[v] == INQ_NONE)
        return NULL;
    for (size_t at = graph->starts[v]; at < graph->starts[v + 1]; at++)
        if (graph->neighbours[at] != parent && hops[graph->neighbours[at]] < hops[v])
            return NULL;
    return &w->of_edge[inq_graph_find_edge(graph, (inq_edge){v, parent}) - graph->edges.at];
}

static inq_status count_witness(witness_count *w, const inq_edge *answer)
{
    uint32_t *count;
    for (uint32_t v = answer->second; (count = last_edge(w, v)); v = w->bfs.parent[v])
        ++*count;
    const size_t words = w->g->words, row = answer->second * words;
    for (size_t i = 0; i < words; i++) {
        w->twice[row + i] |= w->once[row + i] & w->nearer[i];
        w->once[row + i] |= w->nearer[i];
    }
    return INQ_OK;
}

/* An edge was itself asked, so a longer answer is never its only witness. */
static inq_status list_if_sole(witness_count *w, const inq_edge *answer)
{
    const uint32_t v = answer->second;
    const size_t words = w->g->words;
    const uint32_t *count = answer->weight == 1 ? last_edge(w, v) : NULL;
    bool sole = count && *count < 2;
    for (size_t i = 0; i < words && !sole; i++)
        for (uint64_t bits = w->nearer[i] & ~w->twice[v * words + i]; bits && !sole;
             bits &= bits - 1)
            sole = !inq_bits_has(w->once + (i * 64 + (size_t)__builtin_ctzll(bits)) * words, v);
    return sole ? INQ_PUSH(w->sole, *answer) : INQ_OK;
}

/* Checks each answer, and visits it with `nearer` as the vertices two or more hops short of it. */
static inq_status visit_answers(witness_count *w,
                                inq_status (*visit)(witness_count *w, const inq_edge *answer))
{
    inq_graph_learner *g = w->g;
    inq_edge *answers = g->distances.at;
    for (size_t i = 0, end = 0, near = 0; i < g->distances.size; i++) {
        if (i == end) {
            while (end < g->distances.size && answers[end].first == answers[i].first)
                end++;
            qsort(answers + i, end - i, sizeof *answers, inq_distance_compare);
            INQ_TRY(inq_plan_report(g->queries.plan, g->queries.done));
            inq_bfs_from(&w->bfs, w->graph, answers[i].first);
            inq_bits_clear(w->nearer, g->words);
            near = 0;
        }
        if (answers[i].weight != inq_bfs_distance(&w->bfs, answers[i].second))
            return clash(g, &answers[i], &w->bfs);
        if (!visit)
            continue;
        while (near < w->bfs.size && w->bfs.hops[w->bfs.order[near]] + 2 <= answers[i].weight)
            inq_bits_add(w->nearer, w->bfs.order[near++]);
        INQ_TRY(visit(w, &answers[i]));
    }
    return INQ_OK;
}

inq_status inq_check_hops(inq_graph_learner *g, const inq_edge_list *edges)
{
    g_autoptr(inq_graph) graph = NULL;
    INQ_TRY(inq_graph_new(g->names, edges->at, edges->size, &graph));
    if (g->queries.plan->reliable)
        return inq_check_updated_hops(g, graph, 0);
    INQ_AUTO_CLEAR(clear_count) witness_count w = {g, graph};
    INQ_TRY(inq_bfs_init(&w.bfs, g->size));
    INQ_TRY(INQ_NEW(w.nearer, g->words));
    INQ_TRY(INQ_NEW(w.of_edge, graph->edges.size));
    INQ_TRY(INQ_NEW(w.once, g->size * g->words));
    INQ_TRY(INQ_NEW(w.twice, g->size * g->words));
    INQ_TRY(visit_answers(&w, count_witness));
    INQ_TRY(visit_answers(&w, list_if_sole));
    INQ_TRY(inq_checks_sample(g, graph));
    INQ_TRY(inq_checks_repeat_pairs(g, &w.sole, w.sole.size, g->distances.size - w.sole.size));
    return inq_checks_finish(g);
}

/* An answer that agrees with an old map is wrong only if it hides a change. About as many may be
 * hidden as were seen. */
inq_status inq_check_updated_hops(inq_graph_learner *g, const inq_graph *map, size_t changes)
{
    INQ_AUTO_CLEAR(clear_count) witness_count w = {g, map};
    INQ_TRY(inq_bfs_init(&w.bfs, g->size));
    INQ_TRY(INQ_NEW(w.nearer, g->words));
    INQ_TRY(visit_answers(&w, NULL));
    INQ_TRY(inq_checks_sample(g, map));
    INQ_TRY(inq_checks_repeat_pairs(g, &g->distances, changes + 1, g->distances.size));
    return inq_checks_finish(g);
}
