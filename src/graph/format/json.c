#include "graph/format/formats.h"
#include "io/quote.h"

void inq_graph_json_write(const inq_graph *graph, inq_text *text)
{
    inq_text_add(text, "{\"vertices\":[");
    for (uint32_t v = 0; v < graph->size; v++) {
        inq_text_add(text, v ? "," : "");
        inq_quote_json(text, inq_names_at(graph->vertices, v));
    }
    inq_text_add(text, "],\"edges\":[");
    for (size_t i = 0; i < graph->edges.size; i++) {
        inq_text_add(text, i ? ",[" : "[");
        inq_quote_json(text, inq_names_at(graph->vertices, graph->edges.at[i].first));
        inq_text_add_char(text, ',');
        inq_quote_json(text, inq_names_at(graph->vertices, graph->edges.at[i].second));
        inq_text_add_char(text, ',');
        inq_text_add_weight(text, graph->edges.at[i].weight);
        inq_text_add_char(text, ']');
    }
    inq_text_add(text, "]}\n");
}
