#include "graph/format/formats.h"
#include "io/quote.h"

void inq_graph_dot_write(const inq_graph *graph, inq_text *text)
{
    const bool weighted = inq_graph_is_weighted(graph);
    inq_text_add(text, "graph {\n");
    for (uint32_t v = 0; v < graph->size; v++) {
        inq_text_add(text, "  ");
        inq_quote_dot(text, inq_names_at(graph->vertices, v));
        inq_text_add(text, ";\n");
    }
    for (const inq_edge *e = graph->edges.at; e < graph->edges.at + graph->edges.size; e++) {
        inq_text_add(text, "  ");
        inq_quote_dot(text, inq_names_at(graph->vertices, e->first));
        inq_text_add(text, " -- ");
        inq_quote_dot(text, inq_names_at(graph->vertices, e->second));
        if (weighted) { /* Graphviz's own `weight` would steer the layout */
            inq_text_add(text, " [label=\"");
            inq_text_add_weight(text, e->weight);
            inq_text_add(text, "\"]");
        }
        inq_text_add(text, ";\n");
    }
    inq_text_add(text, "}\n");
}
