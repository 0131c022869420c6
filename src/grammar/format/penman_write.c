/* Undoes the encoding of penman.h, and refuses graphs that are not the result of it. */
#include "grammar/format/penman.h"

#include "grammar/format/formats.h"
#include "grammar/hypergraph.h"
#include "grammar/postfix.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum {
    INDENT = 6,
    DEEPEST_INDENT = 24 /* so that the text stays linear in the graph */
};

typedef struct {
    char at[12];
} variable_name;

typedef struct {
    const inq_algebra *algebra;
    inq_text *text;
    inq_hypergraph graph;
    inq_table constants;  /* which no variable may be called */
    variable_name *names; /* by node: of the variable that starts there or has it as handle */
    uint32_t counts[26];
    inq_indices rests; /* for each open variable the node of its next role, or INQ_NONE */
} penman_writer;

static const char *label_of(const penman_writer *self, uint32_t edge)
{
    return inq_term_operator(self->algebra, self->graph.edges.at[edge].term).label;
}

/* INQ_NONE past the last. */
static uint32_t target_of(const penman_writer *self, uint32_t edge, uint32_t index)
{
    return index < self->graph.edges.at[edge].arity
               ? inq_hypergraph_target(&self->graph, edge, index)
               : INQ_NONE;
}

static bool is_leaf(const penman_writer *self, uint32_t node)
{
    return node != INQ_NONE && self->graph.nodes.at[node].edge == INQ_NONE;
}

static inq_status refuse(const penman_writer *self, uint32_t edge, const char *why)
{
    return INQ_FAIL(INQ_BAD_INPUT, "this is no PENMAN graph: the edge %.80s %s",
                    label_of(self, edge), why);
}

/* Whether the text reads back as one concept or constant. */
static bool is_value(const char *text)
{
    return !strchr(":/", *text) && !text[inq_penman_token(text)];
}

static bool is_role(const penman_writer *self, uint32_t edge)
{
    const char *label = label_of(self, edge), *rest = label + inq_penman_token(label);
    const bool aligned = strncmp(rest, " ~", 2) == 0 && is_value(rest + 1) &&
                         is_leaf(self, target_of(self, edge, 0));
    const uint32_t arity = self->graph.edges.at[edge].arity;
    return *label == ':' && (!*rest || aligned) && (arity == 1 || arity == 2);
}

static inq_status name_variable(penman_writer *self, uint32_t edge)
{
    const char initial = g_ascii_tolower(label_of(self, edge)[1]);
    const char letter = g_ascii_islower(initial) ? initial : 'x';
    variable_name *chosen = &self->names[self->graph.edges.at[edge].source];
    do {
        const uint32_t count = ++self->counts[letter - 'a'];
        snprintf(chosen->at, sizeof chosen->at, count == 1 ? "%c" : "%c%u", letter, count);
    } while (inq_table_find(&self->constants, chosen->at, strlen(chosen->at)) != INQ_NONE);

    const uint32_t handle = target_of(self, edge, 0);
    if (!is_leaf(self, handle))
        return INQ_OK;
    if (*self->names[handle].at)
        return refuse(self, edge, "has a handle that another variable has too");
    self->names[handle] = *chosen;
    return INQ_OK;
}

static inq_status name_variables(penman_writer *self)
{
    const inq_hypergraph *graph = &self->graph;
    INQ_TRY(INQ_NEW(self->names, graph->nodes.size));
    for (uint32_t edge = 0, number; edge < graph->edges.size; edge++) {
        const char *label = label_of(self, edge);
        if (graph->edges.at[edge].next != INQ_NONE)
            return refuse(self, edge, "is in a bundle");
        if (*label == '=')
            INQ_TRY(inq_table_add(&self->constants, label + 1, strcspn(label + 1, "~"), &number));
    }
    for (uint32_t edge = 0; edge < graph->edges.size; edge++)
        if (*label_of(self, edge) == '/')
            INQ_TRY(name_variable(self, edge));
    return INQ_OK;
}

static inq_status open_variable(penman_writer *self, uint32_t edge)
{
    const char *label = label_of(self, edge);
    const uint32_t handles = is_leaf(self, target_of(self, edge, 0));
    if (*label != '/' || (label[1] && !is_value(label + 1)) ||
        self->graph.edges.at[edge].arity > handles + 1)
        return refuse(self, edge,
                      "stands where a variable such as /boy or a constant such as =1 belongs");
    inq_text_format(self->text, "(%s%s%s", self->names[self->graph.edges.at[edge].source].at,
                    label[1] ? " / " : "", label + 1);
    return INQ_PUSH(self->rests, target_of(self, edge, handles));
}

static inq_status write_role(penman_writer *self, uint32_t edge)
{
    if (!is_role(self, edge))
        return refuse(self, edge, "stands where a role such as :ARG0 belongs");
    const char *label = label_of(self, edge);
    const size_t length = inq_penman_token(label);
    inq_text_format(self->text, "\n%*s%.*s ",
                    INDENT * (int)INQ_MIN(self->rests.size, DEEPEST_INDENT), "", (int)length,
                    label);
    INQ_LAST(self->rests) = target_of(self, edge, 1);

    const uint32_t value = target_of(self, edge, 0), below = self->graph.nodes.at[value].edge;
    if (below == INQ_NONE) {
        if (!*self->names[value].at)
            return refuse(self, edge, "points at a leaf that is no variable's handle");
        inq_text_add(self->text, self->names[value].at);
        inq_text_add(self->text, label[length] ? label + length + 1 : "");
        return INQ_OK;
    }
    label = label_of(self, below);
    if (*label != '=' || !is_value(label + 1) || self->graph.edges.at[below].arity)
        return open_variable(self, below);
    inq_text_add(self->text, label + 1);
    return INQ_OK;
}

static inq_status skip_reordering(penman_writer *self, uint32_t edge)
{
    const uint32_t last = self->graph.edges.at[edge].arity - 1;
    for (uint32_t i = 0; i < last; i++) {
        const uint32_t handle = target_of(self, edge, i);
        if (!is_leaf(self, handle) || !*self->names[handle].at)
            return refuse(self, edge, "lists something that is no variable's handle");
    }
    INQ_LAST(self->rests) = target_of(self, edge, last);
    return INQ_OK;
}

static inq_status write_graph(penman_writer *self, uint32_t term)
{
    INQ_TRY(inq_hypergraph_expand(self->algebra, term, &self->graph));
    if (self->graph.rank)
        return refuse(self, 0, "has marked leaves below it");
    INQ_TRY(name_variables(self));
    INQ_TRY(open_variable(self, 0));
    while (self->rests.size) {
        const uint32_t rest = INQ_LAST(self->rests);
        if (rest == INQ_NONE) {
            inq_text_add(self->text, --self->rests.size ? ")" : ")\n");
            continue;
        }
        const uint32_t edge = self->graph.nodes.at[rest].edge;
        if (edge == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "this is no PENMAN graph: a leaf stands where a role belongs");
        const bool reorders =
            strcmp(label_of(self, edge), INQ_REORDERING) == 0 && self->graph.edges.at[edge].arity;
        INQ_TRY(reorders ? skip_reordering(self, edge) : write_role(self, edge));
    }
    return self->text->status;
}

inq_status inq_penman_write(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    penman_writer self = {.algebra = algebra, .text = text};
    const inq_status status = write_graph(&self, term);
    inq_hypergraph_clear(&self.graph);
    inq_table_clear(&self.constants);
    INQ_FREE(self.names, self.rests.at);
    return status;
}
