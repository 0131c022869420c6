#include "grammar/hypergraph.h"

#include <stdlib.h>
#include <string.h>

/* An edge that is still to be made. The nodes that its marks stand for are on a stack beside. */
typedef struct {
    uint32_t term, source;
} pending_edge;

typedef struct {
    const inq_algebra *algebra;
    inq_hypergraph *graph;
    INQ_ARRAY(pending_edge) work;
    inq_indices marks;
    inq_indices members;
} term_expander;

static int compare_members(const void *left, const void *right, void *context)
{
    const inq_algebra *algebra = ((const term_expander *)context)->algebra;
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    const int by_operator =
        inq_operator_compare(algebra, inq_term_at(algebra, a).op, inq_term_at(algebra, b).op);
    const inq_term_measure first = algebra->measures.at[a], second = algebra->measures.at[b];
    if (by_operator)
        return by_operator;
    return first.edges != second.edges ? INQ_ORDER(first.edges, second.edges)
                                       : INQ_ORDER(first.fingerprint, second.fingerprint);
}

/* Puts the edges at the root of `term` on the stack, the first of them on top. */
static inq_status schedule(term_expander *self, uint32_t term, uint32_t source,
                           const uint32_t *marks)
{
    inq_indices *members = &self->members;
    members->size = 0;
    INQ_TRY(INQ_PUSH(*members, term));
    for (size_t i = 0; i < members->size; i++)
        while (inq_term_operator(self->algebra, members->at[i]).kind == INQ_BUNDLE) {
            const uint32_t *pair = inq_term_at(self->algebra, members->at[i]).arguments;
            members->at[i] = pair[0];
            INQ_TRY(INQ_PUSH(*members, pair[1]));
        }
    inq_indices_sort_by(members->at, members->size, compare_members, self);
    const uint32_t rank = inq_term_rank(self->algebra, term);
    for (size_t i = members->size; i-- > 0;) {
        INQ_TRY(INQ_PUSH(self->work, (pending_edge){members->at[i], source}));
        INQ_TRY(INQ_APPEND(self->marks, marks, rank));
    }
    return INQ_OK;
}

static inq_status add_node(inq_hypergraph *graph, uint32_t *node)
{
    *node = (uint32_t)graph->nodes.size;
    return INQ_PUSH(graph->nodes, (inq_hypernode){INQ_NONE, 0});
}

static inq_status add_targets(term_expander *self, uint32_t term, const uint32_t *marks)
{
    inq_hypergraph *graph = self->graph;
    const inq_operator_shape shape = inq_term_operator(self->algebra, term);
    if (shape.kind == INQ_VARIABLE)
        return INQ_APPEND(graph->targets, marks, shape.rank);

    uint32_t leaves[INQ_MOST_LEAVES], below[INQ_MOST_LEAVES];
    for (uint32_t i = 0, open = 0; i < shape.leaves; i++)
        if (open < shape.rank && shape.open[open] == i)
            leaves[i] = marks[open++];
        else
            INQ_TRY(add_node(graph, &leaves[i]));

    const size_t first = graph->targets.size;
    INQ_TRY(INQ_RESIZE(graph->targets, first + shape.arity));
    for (uint32_t i = shape.arity; i-- > 0;) {
        const inq_edge_target target = shape.targets[i];
        uint32_t *node = &graph->targets.at[first + i];
        if (target.argument == INQ_NONE) {
            *node = leaves[shape.positions[target.first]];
            continue;
        }
        for (uint32_t k = 0; k < target.size; k++)
            below[k] = leaves[shape.positions[target.first + k]];
        INQ_TRY(add_node(graph, node));
        INQ_TRY(schedule(self, inq_term_at(self->algebra, term).arguments[target.argument], *node,
                         below));
    }
    return INQ_OK;
}

static inq_status expand(term_expander *self, uint32_t term)
{
    inq_hypergraph *graph = self->graph;
    uint32_t root, marks[INQ_MOST_LEAVES] = {0};
    INQ_TRY(add_node(graph, &root));
    for (uint32_t i = 0; i < graph->rank; i++) {
        INQ_TRY(add_node(graph, &marks[i]));
        graph->nodes.at[marks[i]].references = 1;
    }
    INQ_TRY(schedule(self, term, root, marks));
    while (self->work.size) {
        const pending_edge next = self->work.at[--self->work.size];
        for (uint32_t i = inq_term_rank(self->algebra, next.term); i-- > 0;)
            marks[i] = self->marks.at[--self->marks.size];
        const uint32_t first = (uint32_t)graph->targets.size;
        INQ_TRY(add_targets(self, next.term, marks));
        if (graph->targets.size > 4 * (size_t)INQ_MOST_EDGES)
            return INQ_FAIL(INQ_TOO_LARGE, "the graph has too many targets to be written");
        const inq_hyperedge edge = {.term = next.term,
                                    .source = next.source,
                                    .first = first,
                                    .arity = (uint32_t)graph->targets.size - first};
        INQ_TRY(INQ_PUSH(graph->edges, edge));
    }

    for (size_t i = 0; i < graph->targets.size; i++)
        graph->nodes.at[graph->targets.at[i]].references++;
    for (uint32_t i = (uint32_t)graph->edges.size; i-- > 0;) {
        inq_hypernode *source = &graph->nodes.at[graph->edges.at[i].source];
        graph->edges.at[i].next = source->edge;
        source->edge = i;
    }
    return INQ_OK;
}

inq_status inq_hypergraph_expand(const inq_algebra *algebra, uint32_t term, inq_hypergraph *graph)
{
    const uint64_t edges = inq_term_edges(algebra, term);
    if (edges > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph of %.3g edges%s is past the limit of %d",
                        (double)edges, edges == INQ_SATURATED ? " or more" : "", INQ_MOST_EDGES);
    term_expander self = {.algebra = algebra, .graph = graph};
    graph->rank = inq_term_rank(algebra, term);
    INQ_TRY(INQ_RESERVE(graph->edges, edges + 1));
    INQ_TRY(INQ_RESERVE(graph->nodes, edges + 1));
    INQ_TRY(INQ_RESERVE(graph->targets, edges));
    const inq_status status = expand(&self, term);
    INQ_FREE(self.work.at, self.marks.at, self.members.at);
    return status;
}

void inq_hypergraph_clear(inq_hypergraph *graph)
{
    INQ_FREE(graph->edges.at, graph->nodes.at, graph->targets.at);
}
