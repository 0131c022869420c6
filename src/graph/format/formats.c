#include "graph/format/formats.h"

#include "io/format.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    inq_status (*read)(inq_draft *draft);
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
    {"edges", inq_edge_list_write},   {"csv", inq_edge_csv_write},  {"graphml", inq_graphml_write},
    {"mtx", inq_matrix_market_write}, {"dot", inq_graph_dot_write}, {"json", inq_graph_json_write},
};

bool inq_name_is_padded(const char *name)
{
    return name[0] == ' ' || name[strlen(name) - 1] == ' ';
}

inq_status inq_draft_vertex(inq_draft *draft, const char *name, uint32_t *index)
{
    if (!name[strspn(name, " ")] || strpbrk(name, "\t\n\v\f\r"))
        return INQ_FAIL(INQ_BAD_INPUT, "a vertex needs a name, without a tab or line break");
    INQ_TRY(inq_names_add(draft->vertices, name, index));
    if (*index >= INQ_MOST_VERTICES)
        return INQ_FAIL(INQ_TOO_LARGE, "there are more than %d vertices, the limit",
                        INQ_MOST_VERTICES);
    return INQ_OK;
}

void inq_text_add_weight(inq_text *text, double weight)
{
    char written[G_ASCII_DTOSTR_BUF_SIZE];
    const bool whole = weight == floor(weight) && fabs(weight) < 0x1p53;
    g_ascii_formatd(written, sizeof written, whole ? "%.0f" : "%.15g", weight);
    if (g_ascii_strtod(written, NULL) != weight)
        g_ascii_dtostr(written, sizeof written, weight);
    inq_text_add(text, written);
}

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
        if (g_regex_match_simple(signs[i].pattern, head, G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return signs[i].format;
    return "edges";
}

static inq_status read_draft(inq_draft *draft, const char *name)
{
    const char *head;
    INQ_TRY(inq_source_peek(draft->source, &head));
    size_t row;
    if (INQ_FORMAT_FIND(readers, name ? name : recognise(head), "a graph is read from", &row))
        return INQ_SOURCE_FAIL_AT(draft->source, 0, 0, "%s", inq_message());
    INQ_TRY(inq_names_new(&draft->vertices));
    INQ_TRY(readers[row].read(draft));
    if (inq_names_size(draft->vertices) == 0)
        return INQ_SOURCE_FAIL_AT(draft->source, 0, 0, "the graph has no vertices");
    return INQ_OK;
}

inq_status inq_graph_read(inq_source *source, const char *format, inq_graph **graph)
{
    *graph = NULL;
    inq_status status;
    inq_draft draft = {source};
    INQ_CHECK(read_draft(&draft, format));
    status = inq_graph_new(draft.vertices, draft.edges.at, draft.edges.size, graph);
    if (status == INQ_BAD_INPUT)
        inq_source_locate(source, 0, 0);
done:
    inq_names_free(draft.vertices);
    inq_free(draft.edges.at);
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
