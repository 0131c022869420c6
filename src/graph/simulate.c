/* A known graph as a black box. */
#include "base/bits.h"
#include "graph/graph.h"
#include "oracle/oracle.h"

typedef struct {
    const inq_graph *graph;
    bool has_lengths; /* it is a forest with weights */
    uint64_t *set;
    inq_bfs bfs;      /* from the last origin, since distances come in runs from one vertex */
    uint32_t last[2]; /* the last pair asked */
} simulated_graph;

static double distance(simulated_graph *s, uint32_t a, uint32_t b)
{
    const uint32_t origin = s->bfs.size ? s->bfs.order[0] : INQ_NONE;
    if (origin != a && origin != b)
        inq_bfs_from(&s->bfs, s->graph, b == s->last[0] || b == s->last[1] ? b : a);
    s->last[0] = a;
    s->last[1] = b;
    uint32_t far = s->bfs.order[0] == a ? b : a;
    if (!s->has_lengths || s->bfs.hops[far] == INQ_NONE)
        return inq_bfs_distance(&s->bfs, far);
    double length = 0;
    for (; s->bfs.hops[far] > 0; far = s->bfs.parent[far])
        length += inq_graph_weight(s->graph, far, s->bfs.parent[far]);
    return length;
}

static bool holds_edge(const simulated_graph *s, const inq_question *question)
{
    const inq_graph *graph = s->graph;
    for (size_t i = 0; i < question->size; i++) {
        const uint32_t vertex = question->items[i];
        for (size_t at = graph->own[vertex]; at < graph->own[vertex + 1]; at++)
            if (inq_bits_has(s->set, graph->edges.at[at].second))
                return true;
    }
    return false;
}

static double answer_one(simulated_graph *s, const inq_question *question)
{
    if (question->ask == INQ_ASK_DISTANCE)
        return distance(s, question->items[0], question->items[1]);
    inq_bits_clear(s->set, inq_bits_words(s->graph->size));
    for (size_t i = 0; i < question->size; i++)
        inq_bits_add(s->set, question->items[i]);
    if (question->ask == INQ_ASK_ANY)
        return holds_edge(s, question);
    return inq_graph_count(s->graph, s->set);
}

static bool is_about_graph(const inq_question *question, uint32_t vertices)
{
    if (question->size > 0 && question->items[question->size - 1] >= vertices)
        return false;
    return question->ask == INQ_ASK_DISTANCE
               ? question->size == 2
               : question->ask == INQ_ASK_ANY || question->ask == INQ_ASK_COUNT;
}

static inq_status answer_round(void *self, const inq_round *round)
{
    simulated_graph *s = self;
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        if (!is_about_graph(&round->questions[i], s->graph->size))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "a graph answers only any, count and distance, about its vertices");
        const inq_answer answer = {INQ_ANSWERED, answer_one(s, &round->questions[i])};
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

static void simulation_free(void *self)
{
    simulated_graph *s = self;
    inq_bfs_clear(&s->bfs);
    INQ_FREE(s->set, s);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(simulated_graph, simulation_free)

inq_status inq_graph_simulate(const inq_graph *graph, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer_round, .free = simulation_free};
    *oracle = NULL;
    g_autoptr(simulated_graph) s = NULL;
    INQ_TRY(INQ_NEW(s, 1));
    s->graph = graph;
    INQ_TRY(INQ_NEW(s->set, inq_bits_words(graph->size)));
    INQ_TRY(inq_bfs_init(&s->bfs, graph->size));
    if (inq_graph_is_weighted(graph)) {
        g_autoptr(inq_partition) components = NULL;
        INQ_TRY(inq_graph_components(graph, &components));
        s->has_lengths = graph->edges.size + inq_partition_size(components) == graph->size;
    }
    return inq_oracle_new(&type, g_steal_pointer(&s), oracle);
}
