/* Edge lists, written so that edges_read.c takes no name for a comment, a header or two names. */
#include "graph/format/edges_header.h"
#include "graph/format/formats.h"

static bool is_isolated(const inq_graph *graph, uint32_t v)
{
    return inq_graph_degree(graph, v) == 0 && graph->own[v] == graph->own[v + 1];
}

static void write_vertex(inq_text *text, const char *name)
{
    const bool quoted = strpbrk(name, " ,;\"") || strspn(name, "#%<{[*");
    inq_name_quoter *add_name = quoted ? inq_quote_csv : inq_text_add;
    add_name(text, name);
    inq_text_add_char(text, '\n');
}

static void write_ends(inq_text *text, const char *one, const char *other)
{
    const char *first = strspn(one, "#%") ? other : one, *second = first == one ? other : one;
    const bool quoted = inq_cell_starts_comment(first) || inq_cell_is_padded(first) ||
                        inq_cell_is_padded(second) ||
                        (inq_cell_is_quoted(first) && inq_cell_is_quoted(second));
    inq_name_quoter *add_name = quoted ? inq_quote_csv : inq_text_add;
    add_name(text, first);
    inq_text_add_char(text, '\t');
    add_name(text, second);
}

/* Whether no other edge, not even a loop, touches this one. */
static bool is_lone_pair(const inq_graph *graph, const inq_edge *edge)
{
    return inq_graph_degree(graph, edge->first) == 1 &&
           inq_graph_degree(graph, edge->second) == 1 &&
           inq_graph_weight(graph, edge->first, edge->first) == 0 &&
           inq_graph_weight(graph, edge->second, edge->second) == 0;
}

/* Whether the first edge could pass for a header. Listing a vertex of it again prevents that. */
static bool starts_like_header(const inq_graph *graph)
{
    const inq_edge *top = graph->edges.at;
    return is_lone_pair(graph, top) &&
           inq_names_are_header(graph->vertices, top->first, top->second, 0);
}

void inq_edge_list_write(const inq_graph *graph, inq_text *text)
{
    const bool weighted = inq_graph_is_weighted(graph);
    for (const inq_edge *e = graph->edges.at; e < graph->edges.at + graph->edges.size; e++) {
        write_ends(text, inq_names_at(graph->vertices, e->first),
                   inq_names_at(graph->vertices, e->second));
        if (weighted) {
            inq_text_add_char(text, '\t');
            inq_text_add_weight(text, e->weight);
        }
        inq_text_add_char(text, '\n');
    }
    const bool repeat = graph->edges.size > 0 && !weighted && starts_like_header(graph);
    for (uint32_t v = 0; v < graph->size; v++)
        if (is_isolated(graph, v) || (repeat && v == graph->edges.at[0].first))
            write_vertex(text, inq_names_at(graph->vertices, v));
}

/* A spreadsheet quotes comments too, so in CSV such a name must not start a row. */
static bool has_name_like_comment(const inq_graph *graph)
{
    for (uint32_t v = 0; v < graph->size; v++)
        if (inq_cell_starts_comment(inq_names_at(graph->vertices, v)))
            return true;
    return false;
}

void inq_edge_csv_write(const inq_graph *graph, inq_text *text)
{
    const bool weighted = inq_graph_is_weighted(graph);
    const char *margin = has_name_like_comment(graph) ? "," : "";
    inq_text_format(text, "%ssource,target%s\n", margin, weighted ? ",weight" : "");
    char row[sizeof ",$1,$2,$w\n"];
    g_snprintf(row, sizeof row, "%s$1,$2%s\n", margin, weighted ? ",$w" : "");
    inq_spell_edges(text, graph, inq_quote_csv_name, row, "");
    for (uint32_t v = 0; v < graph->size; v++) {
        if (!is_isolated(graph, v))
            continue;
        inq_text_add(text, margin);
        inq_quote_csv_name(text, inq_names_at(graph->vertices, v));
        inq_text_add(text, weighted ? ",,\n" : ",\n");
    }
}
