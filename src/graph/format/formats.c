#include "graph/format/formats.h"

#include "io/format.h"

/* Weights are labels, since Graphviz's own `weight` would steer the layout. */
static void write_dot(const inq_graph *graph, inq_text *text)
{
    const char *edge =
        inq_graph_is_weighted(graph) ? "  $1 -- $2 [label=\"$w\"];\n" : "  $1 -- $2;\n";
    inq_text_add(text, "graph {\n");
    for (uint32_t v = 0; v < graph->size; v++) {
        const char *name = inq_names_at(graph->vertices, v);
        inq_text_add(text, "  ");
        inq_quote_dot_node(text, name);
        if (*name == '%') { /* for programs that read labels without drawing them */
            inq_text_add(text, " [label=");
            inq_quote_dot(text, name);
            inq_text_add_char(text, ']');
        }
        inq_text_add(text, ";\n");
    }
    inq_spell_edges(text, graph, inq_quote_dot_node, edge, "");
    inq_text_add(text, "}\n");
}

static void write_json(const inq_graph *graph, inq_text *text)
{
    inq_text_add(text, "{\"vertices\":[");
    inq_spell_vertices(text, graph, inq_quote_json, "$1", ",");
    inq_text_add(text, "],\"edges\":[");
    inq_spell_edges(text, graph, inq_quote_json, "[$1,$2,$w]", ",");
    inq_text_add(text, "]}\n");
}

static const struct {
    const char *name;
    inq_status (*read)(inq_graph_builder *builder);
} readers[] = {
    {"edges", inq_edge_list_read},
    {"csv", inq_edge_list_read},
    {"graphml", inq_graphml_read},
    {"mtx", inq_matrix_market_read},
};

static const struct {
    const char *name;
    void (*write)(const inq_graph *graph, inq_text *text);
} writers[] = {
    {"edges", inq_edge_list_write},   {"csv", inq_edge_csv_write}, {"graphml", inq_graphml_write},
    {"mtx", inq_matrix_market_write}, {"dot", write_dot},          {"json", write_json},
};

/* Also knows some formats that are not read, so that they do not pass for edge lists. */
static const char *recognise(const char *head)
{
    static const struct {
        const char *pattern, *format;
    } signs[] = {
        {"^\\s*<(\\?xml|!--|!DOCTYPE|(\\w+:)?graphml)", "graphml"},
        {"^\\s*%+ ?MatrixMarket", "mtx"},
        {"^\\s*(strict\\s+)?(di)?graph\\b[^\\t\\n]*\\n? *\\{(?!.*\\t)", "dot"},
        {"^\\s*(\\{\\s*\"|\\[\\s*[[{])", "json"},
        {"^\\s*(Creator .*\\s+)?graph\\s*\\[", "gml"},
        {"^\\s*\\*Vertices\\s", "pajek"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(signs); i++)
        if (inq_cell_matches(signs[i].pattern, head))
            return signs[i].format;
    return "edges";
}

static void clear_builder(inq_graph_builder *builder)
{
    inq_names_free(builder->vertices);
    inq_free(builder->edges.at);
}

inq_status inq_graph_read(inq_source *source, const char *format, inq_graph **graph)
{
    *graph = NULL;
    const char *head;
    INQ_TRY(inq_source_peek(source, &head));
    size_t row;
    if (INQ_FORMAT_FIND(readers, format ? format : recognise(head), "a graph is read from", &row))
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "%s", inq_message());
    INQ_AUTO_CLEAR(clear_builder) inq_graph_builder builder = {source};
    INQ_TRY(inq_names_new(&builder.vertices));
    INQ_TRY(readers[row].read(&builder));
    if (inq_names_size(builder.vertices) == 0)
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "the graph has no vertices");
    const inq_status status =
        inq_graph_new(builder.vertices, builder.edges.at, builder.edges.size, graph);
    if (status == INQ_BAD_INPUT)
        inq_source_locate(source, 0, 0);
    return status;
}

inq_status inq_graph_write(const inq_graph *graph, const char *format, char **text)
{
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "a graph is written as", &row));
    inq_text written = {0};
    writers[row].write(graph, &written);
    return inq_text_finish(&written, text);
}
