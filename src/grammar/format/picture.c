/* Pictures for Graphviz. Nodes are dots, and an edge is a box with numbered arrows to its targets.
 * The root and the marked leaves are filled, and the marks carry their numbers. */
#include "grammar/format/formats.h"

#include "grammar/hypergraph.h"
#include "io/quote.h"

static void open_picture(inq_text *text)
{
    inq_text_add(text,
                 "digraph {\n"
                 "  graph [fontname=Helvetica, ranksep=0.25];\n"
                 "  node [fontname=Helvetica, shape=circle, label=\"\", width=0.12, height=0.12];\n"
                 "  edge [fontname=Helvetica, fontsize=9, arrowsize=0.6];\n");
}

static inq_status add_label(inq_text *text, const char *label, const char *ending)
{
    INQ_AUTO inq_text plain = {0};
    inq_text_add(&plain, label);
    inq_text_add(&plain, ending);
    inq_text_add(text, "label=");
    inq_quote_dot(text, inq_text_string(&plain));
    return plain.status;
}

static inq_status draw_edge(const inq_algebra *algebra, const inq_hypergraph *graph, uint32_t part,
                            uint32_t index, inq_text *text)
{
    const inq_hyperedge *edge = &graph->edges.at[index];
    const inq_operator_shape shape = inq_term_operator(algebra, edge->term);
    inq_text_format(text, "  e%u_%u [shape=box, height=0.3, %s", part, index,
                    shape.kind == INQ_VARIABLE ? "style=filled, fillcolor=lightgrey, "
                                               : "style=rounded, ");
    INQ_TRY(add_label(text, shape.label, ""));
    inq_text_format(text, "];\n  n%u_%u -> e%u_%u [arrowhead=none];\n", part, edge->source, part,
                    index);
    for (uint32_t i = 0; i < edge->arity; i++) {
        inq_text_format(text, "  e%u_%u -> n%u_%u", part, index, part,
                        inq_hypergraph_target(graph, index, i));
        if (edge->arity > 1)
            inq_text_format(text, " [label=%u]", i + 1);
        inq_text_add(text, ";\n");
    }
    return text->status;
}

/* `part` keeps the names of one drawing apart from those of the others. */
static inq_status draw(const inq_algebra *algebra, uint32_t term, uint32_t part, inq_text *text)
{
    INQ_AUTO_CLEAR(inq_hypergraph_clear) inq_hypergraph graph = {0};
    INQ_TRY(inq_hypergraph_expand(algebra, term, &graph));
    inq_text_format(text, "  n%u_0 [style=filled, fillcolor=black];\n", part);
    for (uint32_t mark = 1; mark <= graph.rank; mark++)
        inq_text_format(text, "  n%u_%u [style=filled, fillcolor=black, xlabel=%u];\n", part, mark,
                        mark);
    for (uint32_t edge = 0; edge < graph.edges.size; edge++)
        INQ_TRY(draw_edge(algebra, &graph, part, edge, text));
    return INQ_OK;
}

inq_status inq_picture_of_graph(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    open_picture(text);
    INQ_TRY(draw(algebra, term, 0, text));
    inq_text_add(text, "}\n");
    return text->status;
}

inq_status inq_picture_of_grammar(const inq_grammar *grammar, inq_text *text)
{
    open_picture(text);
    for (uint32_t i = 0; i < grammar->productions.size; i++) {
        const inq_production *production = &grammar->productions.at[i];
        const bool start = grammar->rules.states.at[production->head].accepting;
        inq_text_format(text, "subgraph cluster_%u {\n  ", i);
        INQ_TRY(add_label(text, inq_names_at(grammar->names, production->head),
                          start ? " (start) →" : " →"));
        inq_text_add(text, ";\n");
        INQ_TRY(draw(&grammar->algebra, production->body, i, text));
        inq_text_add(text, "}\n");
    }
    inq_text_add(text, "}\n");
    return text->status;
}
