#include "graph/graph.h"

#include "base/bits.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

int inq_edge_compare(const void *left, const void *right)
{
    const inq_edge *a = left, *b = right;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

static inq_edge ascending(inq_edge edge)
{
    return edge.first <= edge.second ? edge : (inq_edge){edge.second, edge.first, edge.weight};
}

static inq_status take_edges(inq_graph *graph, const inq_edge *edges, size_t size)
{
    INQ_TRY(INQ_RESERVE(graph->edges, size + 1));
    inq_edge *sorted = graph->edges.at;
    for (size_t i = 0; i < size; i++) {
        sorted[i] = ascending(edges[i]);
        if (sorted[i].second >= graph->size || !isfinite(sorted[i].weight))
            return INQ_FAIL(INQ_BAD_INPUT, "edge %zu has an unknown end or no finite weight", i);
    }
    qsort(sorted, size, sizeof *sorted, inq_edge_compare);
    for (size_t i = 0; i < size; i++) {
        const bool again = i + 1 < size && inq_edge_compare(&sorted[i], &sorted[i + 1]) == 0;
        if (again && sorted[i].weight != sorted[i + 1].weight)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "the edge between '%.200s' and '%.200s' has two weights, %g and %g; "
                            "edges have no direction, so give it one",
                            inq_names_at(graph->vertices, sorted[i].first),
                            inq_names_at(graph->vertices, sorted[i].second),
                            fmin(sorted[i].weight, sorted[i + 1].weight),
                            fmax(sorted[i].weight, sorted[i + 1].weight));
        if (!again)
            sorted[graph->edges.size++] = sorted[i];
    }
    return INQ_OK;
}

static inq_status index_edges(inq_graph *graph)
{
    INQ_TRY(INQ_NEW(graph->own, (size_t)graph->size + 1));
    INQ_TRY(INQ_NEW(graph->starts, (size_t)graph->size + 1));
    INQ_TRY(INQ_NEW(graph->neighbours, 2 * graph->edges.size));
    const inq_edge *edges = graph->edges.at;
    for (size_t i = 0; i < graph->edges.size; i++) {
        graph->own[edges[i].first + 1]++;
        graph->starts[edges[i].first] += edges[i].first != edges[i].second;
        graph->starts[edges[i].second] += edges[i].first != edges[i].second;
    }
    for (uint32_t v = 0; v < graph->size; v++) {
        graph->own[v + 1] += graph->own[v];
        graph->starts[v + 1] += graph->starts[v];
    }
    for (size_t i = graph->edges.size; i-- > 0;) {
        if (edges[i].first == edges[i].second)
            continue;
        graph->neighbours[--graph->starts[edges[i].first]] = edges[i].second;
        graph->neighbours[--graph->starts[edges[i].second]] = edges[i].first;
    }
    return INQ_OK;
}

inq_status inq_graph_new(const inq_names *vertices, const inq_edge *edges, size_t size,
                         inq_graph **graph)
{
    *graph = NULL;
    g_autoptr(inq_graph) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    made->size = inq_names_size(vertices);
    INQ_TRY(inq_names_copy(vertices, &made->vertices));
    INQ_TRY(take_edges(made, edges, size));
    INQ_TRY(index_edges(made));
    *graph = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_edge_list_drop_zeros(inq_edge_list *pairs)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairs->size; i++)
        if (pairs->at[i].weight != 0)
            pairs->at[kept++] = pairs->at[i];
    pairs->size = kept;
}

inq_status inq_graph_from_weights(const inq_names *vertices, inq_edge_list *pairs,
                                  inq_graph **graph)
{
    inq_edge_list_drop_zeros(pairs);
    return inq_graph_new(vertices, pairs->at, pairs->size, graph);
}

void inq_graph_free(inq_graph *graph)
{
    if (!graph)
        return;
    inq_names_free(graph->vertices);
    INQ_FREE(graph->edges.at, graph->own, graph->starts, graph->neighbours, graph);
}

const inq_names *inq_graph_vertices(const inq_graph *graph)
{
    return graph->vertices;
}

size_t inq_graph_edge_count(const inq_graph *graph)
{
    return graph->edges.size;
}

const inq_edge *inq_graph_edges(const inq_graph *graph)
{
    return graph->edges.at;
}

inq_edge *inq_graph_find_edge(const inq_graph *graph, inq_edge ends)
{
    const inq_edge key = ascending(ends);
    const size_t start = graph->own[key.first], size = graph->own[key.first + 1] - start;
    return bsearch(&key, graph->edges.at + start, size, sizeof key, inq_edge_compare);
}

double inq_graph_weight(const inq_graph *graph, uint32_t first, uint32_t second)
{
    const inq_edge *edge = inq_graph_find_edge(graph, (inq_edge){first, second});
    return edge ? edge->weight : 0;
}

bool inq_graph_is_weighted(const inq_graph *graph)
{
    for (size_t i = 0; i < graph->edges.size; i++)
        if (graph->edges.at[i].weight != 1)
            return true;
    return false;
}

bool inq_graph_is_simple(const inq_graph *graph)
{
    return graph->starts[graph->size] == 2 * graph->edges.size && !inq_graph_is_weighted(graph);
}

inq_status inq_graph_over(const inq_graph *graph, const inq_names *vertices, bool simple,
                          inq_graph **copy)
{
    *copy = NULL;
    INQ_AUTO inq_edge_list kept = {0};
    INQ_TRY(INQ_RESERVE(kept, graph->edges.size));
    for (size_t i = 0; i < graph->edges.size; i++) {
        const inq_edge *edge = &graph->edges.at[i];
        const uint32_t a = inq_names_find(vertices, inq_names_at(graph->vertices, edge->first));
        const uint32_t b = inq_names_find(vertices, inq_names_at(graph->vertices, edge->second));
        if (a != INQ_NONE && b != INQ_NONE && !(simple && a == b))
            kept.at[kept.size++] = (inq_edge){a, b, simple ? 1 : edge->weight};
    }
    return inq_graph_new(vertices, kept.at, kept.size, copy);
}

double inq_graph_count(const inq_graph *graph, const uint64_t *set)
{
    const size_t words = inq_bits_words(graph->size);
    double total = 0;
    for (uint32_t v = 0; (v = inq_bits_next(set, words, v)) != INQ_NONE; v++)
        for (size_t at = graph->own[v]; at < graph->own[v + 1]; at++)
            total += graph->edges.at[at].weight * inq_bits_has(set, graph->edges.at[at].second);
    return total;
}

inq_status inq_bfs_init(inq_bfs *bfs, uint32_t vertices)
{
    *bfs = (inq_bfs){0};
    INQ_TRY(INQ_NEW(bfs->order, vertices));
    INQ_TRY(INQ_NEW(bfs->parent, vertices));
    INQ_TRY(INQ_NEW(bfs->hops, vertices));
    memset(bfs->hops, 0xff, vertices * sizeof *bfs->hops);
    return INQ_OK;
}

void inq_bfs_clear(inq_bfs *bfs)
{
    INQ_FREE(bfs->order, bfs->parent, bfs->hops);
}

void inq_bfs_from(inq_bfs *bfs, const inq_graph *graph, uint32_t origin)
{
    uint32_t *order = bfs->order, *hops = bfs->hops, size = 1;
    for (uint32_t i = 0; i < bfs->size; i++)
        hops[order[i]] = INQ_NONE;
    order[0] = bfs->parent[origin] = origin;
    hops[origin] = 0;
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t vertex = order[i];
        for (size_t at = graph->starts[vertex]; at < graph->starts[vertex + 1]; at++) {
            const uint32_t next = graph->neighbours[at];
            if (hops[next] != INQ_NONE)
                continue;
            hops[next] = hops[vertex] + 1;
            bfs->parent[next] = vertex;
            order[size++] = next;
        }
    }
    bfs->size = size;
}

double inq_bfs_distance(const inq_bfs *bfs, uint32_t vertex)
{
    return bfs->hops[vertex] == INQ_NONE ? INFINITY : (double)bfs->hops[vertex];
}

/* The cycle that an edge (a, b) outside the search tree closes. */
static void name_cycle(const inq_graph *graph, inq_bfs *bfs, uint32_t a, uint32_t b, inq_text *text)
{
    /* The search's order is no longer needed, and takes the cycle from both ends. */
    uint32_t *cycle = bfs->order, front = 0, back = graph->size;
    while (a != b) {
        if (bfs->hops[a] >= bfs->hops[b]) {
            cycle[front++] = a;
            a = bfs->parent[a];
        } else {
            cycle[--back] = b;
            b = bfs->parent[b];
        }
    }
    cycle[front++] = a;
    while (back < graph->size) /* b's side, from the top down */
        cycle[front++] = cycle[back++];
    inq_text_add_names(text, graph->vertices, cycle, front, 20);
}

inq_status inq_graph_require_tree(const inq_graph *graph, inq_status failure, const char *subject)
{
    INQ_AUTO_CLEAR(inq_bfs_clear) inq_bfs bfs = {0};
    INQ_TRY(inq_bfs_init(&bfs, graph->size));
    inq_bfs_from(&bfs, graph, 0);
    for (uint32_t v = 0; v < graph->size; v++)
        if (bfs.hops[v] == INQ_NONE)
            return INQ_FAIL(failure, "%s is no tree: no path joins '%.200s' and '%.200s'", subject,
                            inq_names_at(graph->vertices, 0), inq_names_at(graph->vertices, v));
    for (size_t i = 0; i < graph->edges.size; i++) {
        const uint32_t a = graph->edges.at[i].first, b = graph->edges.at[i].second;
        if (a != b && (bfs.parent[a] == b || bfs.parent[b] == a))
            continue;
        INQ_AUTO inq_text cycle = {0};
        name_cycle(graph, &bfs, a, b, &cycle);
        return INQ_FAIL(failure, "%s is no tree: it has the cycle %s", subject,
                        inq_text_string(&cycle));
    }
    return INQ_OK;
}
