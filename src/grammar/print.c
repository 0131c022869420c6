/* Terms to text. Leaves are named in the order of their appearance, and bundles are sorted, so the
 * text depends on the graph alone. */
#include "grammar/print.h"
#include "grammar/hypergraph.h"

#include <glib.h>
#include <string.h>

typedef struct {
    uint32_t edge, targets_done;
} printed_edge;

typedef struct {
    const inq_algebra *algebra;
    inq_text *text;
    inq_hypergraph graph;
    uint32_t *numbers; /* of the leaves named so far, from 1 */
    uint32_t named;
    INQ_ARRAY(printed_edge) path;
} term_printer;

/* Fewer labels are written bare than can be read so, for the sake of other programs' parsers. */
static bool needs_quotes(const char *label)
{
    for (const char *at = label; *at; at = g_utf8_next_char(at))
        if (!g_ascii_isalnum(*at) && !strchr("_-.+/:=~@", *at) &&
            !g_unichar_isalnum(g_utf8_get_char_validated(at, -1)))
            return true;
    return !*label || strcmp(label, "_") == 0;
}

void inq_label_print(const char *label, inq_text *text)
{
    if (!needs_quotes(label)) {
        inq_text_add(text, label);
        return;
    }
    inq_text_add_char(text, '"');
    for (; *label; label++) {
        const char *special = strchr(INQ_ESCAPED, *label);
        if (special) {
            inq_text_format(text, "\\%c", INQ_ESCAPES[special - INQ_ESCAPED]);
        } else if (strncmp(label, INQ_MARK, strlen(INQ_MARK)) == 0) {
            inq_text_add(text, INQ_ESCAPED_MARK);
            label += strlen(INQ_MARK) - 1;
        } else {
            inq_text_add_char(text, *label);
        }
    }
    inq_text_add_char(text, '"');
}

static void print_leaf(term_printer *self, uint32_t node)
{
    if (self->graph.nodes.at[node].references == 1) {
        inq_text_add_char(self->text, '_');
        return;
    }
    if (!self->numbers[node])
        self->numbers[node] = ++self->named;
    inq_text_format(self->text, "?x%u", self->numbers[node]);
}

static void print_marks(term_printer *self)
{
    inq_text_add_char(self->text, '[');
    for (uint32_t node = 1; node <= self->graph.rank; node++) {
        inq_text_add(self->text, node > 1 ? " " : "");
        print_leaf(self, node);
    }
    inq_text_add_char(self->text, ']');
}

static inq_status enter(term_printer *self, uint32_t edge)
{
    const inq_operator_shape shape =
        inq_term_operator(self->algebra, self->graph.edges.at[edge].term);
    if (shape.kind == INQ_VARIABLE && strcmp(shape.label, INQ_HOLE) == 0)
        inq_text_add(self->text, INQ_HOLE);
    else
        inq_label_print(shape.label, self->text);
    if (shape.kind == INQ_VARIABLE || shape.arity)
        inq_text_add_char(self->text, shape.kind == INQ_VARIABLE ? '[' : '(');
    return INQ_PUSH(self->path, (printed_edge){edge, 0});
}

static inq_status print_edges(term_printer *self)
{
    INQ_TRY(enter(self, 0));
    while (self->path.size) {
        printed_edge *at = &INQ_LAST(self->path);
        const inq_hyperedge *edge = &self->graph.edges.at[at->edge];
        const bool variable = inq_term_operator(self->algebra, edge->term).kind == INQ_VARIABLE;
        if (at->targets_done < edge->arity) {
            if (at->targets_done)
                inq_text_add(self->text, variable ? " " : ", ");
            const uint32_t node = inq_hypergraph_target(&self->graph, at->edge, at->targets_done++);
            if (self->graph.nodes.at[node].edge == INQ_NONE)
                print_leaf(self, node);
            else
                INQ_TRY(enter(self, self->graph.nodes.at[node].edge));
            continue;
        }
        if (variable || edge->arity)
            inq_text_add_char(self->text, variable ? ']' : ')');
        self->path.size--;
        if (edge->next != INQ_NONE) {
            inq_text_add(self->text, " & ");
            INQ_TRY(enter(self, edge->next));
        }
    }
    return self->text->status;
}

static void printer_clear(term_printer *self)
{
    inq_hypergraph_clear(&self->graph);
    INQ_FREE(self->numbers, self->path.at);
}

inq_status inq_rule_print(const inq_algebra *algebra, const char *head, uint32_t body,
                          inq_text *text)
{
    INQ_AUTO_CLEAR(printer_clear) term_printer self = {.algebra = algebra, .text = text};
    INQ_TRY(inq_hypergraph_expand(algebra, body, &self.graph));
    INQ_TRY(INQ_NEW(self.numbers, self.graph.nodes.size));
    if (head)
        inq_label_print(head, text);
    if (head || self.graph.rank) {
        print_marks(&self);
        inq_text_add(text, head ? " -> " : " ");
    }
    return print_edges(&self);
}
