/* From a list of edges to a graph. Text cannot share an inner node, hold a cycle or have two roots;
 * a list can, so these are checked here. */
#include "grammar/dag.h"
#include "grammar/postfix.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    uint32_t last_edge, degree; /* of the edges that leave it */
    bool is_target;
} listed_node;

typedef struct {
    const inq_dag_edge *edges;
    inq_postfix postfix; /* its leaves are all the nodes */
    INQ_ARRAY(listed_node) nodes;
    uint32_t *earlier; /* for each edge, the one before it in its bundle */
    inq_indices work;
} edge_importer;

static inq_status find_node(edge_importer *self, uint32_t theirs, uint32_t *ours)
{
    char name[24];
    const int length = snprintf(name, sizeof name, "node %u", theirs);
    INQ_TRY(inq_table_add(&self->postfix.leaves, name, (size_t)length + 1, ours));
    return *ours == self->nodes.size ? INQ_PUSH(self->nodes, (listed_node){INQ_NONE}) : INQ_OK;
}

static inq_status link_source(edge_importer *self, uint32_t index)
{
    const inq_dag_edge *edge = &self->edges[index];
    if (!g_utf8_validate(edge->label, -1, NULL))
        return INQ_FAIL(INQ_BAD_INPUT, "the label of edge %u is not UTF-8", index);
    if (edge->arity > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "edge %u has more than %d targets, the limit", index,
                        INQ_MOST_TARGETS);
    uint32_t source;
    INQ_TRY(find_node(self, edge->source, &source));
    self->earlier[index] = self->nodes.at[source].last_edge;
    self->nodes.at[source].last_edge = index;
    self->nodes.at[source].degree++;
    return INQ_OK;
}

static inq_status link_targets(edge_importer *self, const inq_dag_edge *edge)
{
    for (uint32_t i = 0, target; i < edge->arity; i++) {
        INQ_TRY(find_node(self, edge->targets[i], &target));
        if (self->nodes.at[target].is_target && self->nodes.at[target].degree)
            return INQ_FAIL(INQ_BAD_INPUT, "the edge %.80s shares node %u, which is not a leaf",
                            edge->label, edge->targets[i]);
        self->nodes.at[target].is_target = true;
    }
    return INQ_OK;
}

static inq_status schedule(edge_importer *self, uint32_t source)
{
    for (uint32_t edge = self->nodes.at[source].last_edge; edge != INQ_NONE;
         edge = self->earlier[edge])
        INQ_TRY(INQ_PUSH(self->work, edge));
    return INQ_OK;
}

/* The steps are reversed later, so a bundle's step is added before those of its members. */
static inq_status add_steps(edge_importer *self, uint32_t index)
{
    const inq_dag_edge *edge = &self->edges[index];
    uint32_t source, targets[INQ_MOST_TARGETS];
    INQ_TRY(find_node(self, edge->source, &source));
    const inq_postfix_step bundle = {.kind = INQ_BUNDLE, .size = self->nodes.at[source].degree};
    if (bundle.size > 1 && self->earlier[index] == INQ_NONE)
        INQ_TRY(inq_postfix_add(&self->postfix, bundle, NULL));
    for (uint32_t i = 0; i < edge->arity; i++) {
        INQ_TRY(find_node(self, edge->targets[i], &targets[i]));
        INQ_TRY(schedule(self, targets[i]));
        if (self->nodes.at[targets[i]].degree)
            targets[i] = INQ_SUBGRAPH;
    }
    inq_postfix_step step = {.kind = INQ_EDGE, .size = edge->arity};
    INQ_TRY(inq_postfix_label(&self->postfix, "", edge->label, strlen(edge->label), &step.label));
    return inq_postfix_add(&self->postfix, step, targets);
}

/* Lists parents first and targets from the right, and then turns the list round. */
static inq_status traverse(edge_importer *self, size_t size)
{
    uint32_t root = 0;
    while (root < self->nodes.size && self->nodes.at[root].is_target)
        root++;
    if (root < self->nodes.size)
        INQ_TRY(schedule(self, root));
    while (self->work.size)
        INQ_TRY(add_steps(self, self->work.at[--self->work.size]));
    if (self->postfix.edges < size)
        return INQ_FAIL(INQ_BAD_INPUT, "the graph has a cycle, or more than one root");
    inq_postfix_step *steps = self->postfix.steps.at;
    for (size_t low = 0, high = self->postfix.steps.size - 1; low < high; low++, high--) {
        const inq_postfix_step kept = steps[low];
        steps[low] = steps[high];
        steps[high] = kept;
    }
    return INQ_OK;
}

static inq_status add_marks(edge_importer *self, const uint32_t *marks, size_t rank)
{
    for (size_t i = 0; i < rank; i++) {
        uint32_t marked;
        INQ_TRY(find_node(self, marks[i], &marked));
        if (self->nodes.at[marked].degree)
            return INQ_FAIL(INQ_BAD_INPUT, "node %u is marked, but is not a leaf", marks[i]);
        INQ_TRY(INQ_PUSH(self->postfix.marks, marked));
    }
    return INQ_OK;
}

static void importer_clear(edge_importer *self)
{
    inq_postfix_clear(&self->postfix);
    INQ_FREE(self->nodes.at, self->earlier, self->work.at);
}

inq_status inq_dag_from_edges(const inq_dag_edge *edges, size_t size, const uint32_t *marks,
                              size_t rank, inq_dag **dag)
{
    *dag = NULL;
    if (!size)
        return INQ_FAIL(INQ_BAD_INPUT, "a graph needs an edge");
    if (size > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph has more than %d edges, the limit", INQ_MOST_EDGES);
    INQ_AUTO_CLEAR(importer_clear) edge_importer self = {.edges = edges};
    INQ_TRY(INQ_NEW(self.earlier, size));
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(link_source(&self, i));
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(link_targets(&self, &edges[i]));
    INQ_TRY(traverse(&self, size));
    INQ_TRY(add_marks(&self, marks, rank));
    g_autoptr(inq_dag) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(inq_decompose(&self.postfix, INQ_AS_WRITTEN, &made->algebra, &made->term));
    *dag = g_steal_pointer(&made);
    return INQ_OK;
}
