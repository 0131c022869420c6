/* Single graphs and contexts: substitution, quotients and concatenation. */
#include "grammar/dag.h"

#include "grammar/hypergraph.h"
#include "grammar/scanner.h"

#include <inttypes.h>

void inq_dag_free(inq_dag *dag)
{
    if (!dag)
        return;
    inq_algebra_clear(&dag->algebra);
    INQ_FREE(dag->text, dag);
}

const char *inq_dag_text(const inq_dag *dag)
{
    return dag->text;
}

inq_status inq_dag_from_term(const inq_algebra *algebra, uint32_t term, inq_dag **dag)
{
    g_autoptr(inq_dag) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(inq_term_copy(&made->algebra, algebra, term, &made->term));
    *dag = g_steal_pointer(&made);
    return INQ_OK;
}

inq_status inq_dag_from_text(const char *text, inq_dag **dag)
{
    g_autoptr(inq_dag) made = NULL;
    *dag = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(inq_term_parse(&made->algebra, text, INQ_HOLES, &made->term));
    *dag = g_steal_pointer(&made);
    return INQ_OK;
}

uint32_t inq_dag_rank(const inq_dag *dag)
{
    return inq_term_rank(&dag->algebra, dag->term);
}

uint64_t inq_dag_edges(const inq_dag *dag)
{
    return inq_term_edges(&dag->algebra, dag->term);
}

/* A graph in which some edges are being replaced by other terms. */
typedef struct {
    inq_algebra algebra;
    inq_hypergraph graph;
    inq_indices holes; /* these and the others are edges of `graph` */
    inq_indices others;
} substitution;

static inq_status begin(substitution *self, const inq_dag *dag)
{
    uint32_t term;
    INQ_TRY(inq_term_copy(&self->algebra, &dag->algebra, dag->term, &term));
    INQ_TRY(inq_hypergraph_expand(&self->algebra, term, &self->graph));
    for (uint32_t edge = 0; edge < self->graph.edges.size; edge++) {
        const inq_operator_shape shape =
            inq_term_operator(&self->algebra, self->graph.edges.at[edge].term);
        inq_indices *list = shape.kind == INQ_VARIABLE ? &self->holes : &self->others;
        INQ_TRY(INQ_PUSH(*list, edge));
    }
    return INQ_OK;
}

static void replace(substitution *self, uint32_t edge, uint32_t term)
{
    self->graph.edges.at[edge].term = term;
    self->graph.edges.at[edge].arity = 0;
}

/* Makes the term of an edge again from those below it, and folds its bundle into it. */
static inq_status rebuild_edge(substitution *self, uint32_t index)
{
    const inq_hypergraph *graph = &self->graph;
    inq_hyperedge *edge = &graph->edges.at[index];
    uint32_t arguments[INQ_MOST_TARGETS], size = 0;
    for (uint32_t i = 0; i < edge->arity; i++) {
        const uint32_t below = graph->nodes.at[inq_hypergraph_target(graph, index, i)].edge;
        if (below != INQ_NONE)
            arguments[size++] = graph->edges.at[below].term;
    }
    if (size)
        INQ_TRY(inq_term_make(&self->algebra, inq_term_at(&self->algebra, edge->term).op, arguments,
                              &edge->term));
    if (edge->next == INQ_NONE)
        return INQ_OK;
    return inq_term_join(&self->algebra, edge->term, graph->edges.at[edge->next].term, &edge->term);
}

static inq_status finish(substitution *self, inq_dag **dag)
{
    for (uint32_t edge = (uint32_t)self->graph.edges.size; edge-- > 0;)
        INQ_TRY(rebuild_edge(self, edge));
    return inq_dag_from_term(&self->algebra, self->graph.edges.at[0].term, dag);
}

static void substitution_clear(substitution *self)
{
    inq_algebra_clear(&self->algebra);
    inq_hypergraph_clear(&self->graph);
    INQ_FREE(self->holes.at, self->others.at);
}

inq_status inq_dag_split(const inq_dag *dag, uint64_t edge, inq_dag **context, inq_dag **part)
{
    INQ_AUTO_CLEAR(substitution_clear) substitution self = {0};
    g_autoptr(inq_dag) cut = NULL;
    *context = *part = NULL;
    INQ_TRY(begin(&self, dag));
    if (edge >= self.others.size)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no edge %" PRIu64 " among %zu, counted from 0",
                        edge, self.others.size);
    uint32_t hole;
    INQ_TRY(inq_dag_from_term(&self.algebra, self.graph.edges.at[self.others.at[edge]].term, &cut));
    INQ_TRY(inq_term_hole(&self.algebra, inq_dag_rank(cut), &hole));
    replace(&self, self.others.at[edge], hole);
    INQ_TRY(finish(&self, context));
    *part = g_steal_pointer(&cut);
    return INQ_OK;
}

inq_status inq_dag_concatenate(const inq_dag *pattern, const inq_dag *const *parts, size_t size,
                               inq_dag **dag)
{
    INQ_AUTO_CLEAR(substitution_clear) substitution self = {0};
    *dag = NULL;
    INQ_TRY(begin(&self, pattern));
    if (size != self.holes.size)
        return INQ_FAIL(INQ_BAD_INPUT, "%zu graph%s cannot fill %zu hole%s", size, inq_plural(size),
                        self.holes.size, inq_plural(self.holes.size));
    for (size_t i = 0; i < size; i++) {
        uint32_t term;
        const uint32_t rank = self.graph.edges.at[self.holes.at[i]].arity;
        if (inq_dag_rank(parts[i]) != rank)
            return INQ_FAIL(INQ_BAD_INPUT, "a graph of rank %u cannot fill a hole of rank %u",
                            inq_dag_rank(parts[i]), rank);
        INQ_TRY(inq_term_copy(&self.algebra, &parts[i]->algebra, parts[i]->term, &term));
        replace(&self, self.holes.at[i], term);
    }
    return finish(&self, dag);
}

inq_status inq_dag_substitute(const inq_dag *context, const inq_dag *part, inq_dag **dag)
{
    return inq_dag_concatenate(context, &part, 1, dag);
}
