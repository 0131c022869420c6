#include "graph/format/spelling.h"

#include "io/number.h"

#include <math.h>

bool inq_cell_matches(const char *pattern, const char *cell)
{
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool inq_cell_is_number(const char *cell)
{
    double number;
    return inq_number_parse(cell, true, &number);
}

bool inq_cell_is_padded(const char *cell)
{
    return cell[0] == ' ' || cell[strlen(cell) - 1] == ' ';
}

bool inq_cell_is_quoted(const char *cell)
{
    return cell[0] == '"' && cell[1] && cell[strlen(cell) - 1] == '"';
}

bool inq_cell_starts_comment(const char *cell)
{
    const size_t marks = strspn(cell, "#%");
    return marks > 0 && (cell[marks] == ' ' || !cell[marks]);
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

static void fill_row(inq_text *text, const inq_names *names, inq_name_quoter *quote,
                     const char *row, inq_edge edge)
{
    for (const char *mark; (mark = strchr(row, '$')); row = mark + 2) {
        inq_text_add_bytes(text, row, (size_t)(mark - row));
        if (mark[1] == 'w')
            inq_text_add_weight(text, edge.weight);
        else
            quote(text, inq_names_at(names, mark[1] == '1' ? edge.first : edge.second));
    }
    inq_text_add(text, row);
}

void inq_spell_vertices(inq_text *text, const inq_graph *graph, inq_name_quoter *quote,
                        const char *row, const char *between)
{
    for (uint32_t v = 0; v < graph->size; v++) {
        inq_text_add(text, v ? between : "");
        fill_row(text, graph->vertices, quote, row, (inq_edge){v});
    }
}

void inq_spell_edges(inq_text *text, const inq_graph *graph, inq_name_quoter *quote,
                     const char *row, const char *between)
{
    for (size_t i = 0; i < graph->edges.size; i++) {
        inq_text_add(text, i ? between : "");
        fill_row(text, graph->vertices, quote, row, graph->edges.at[i]);
    }
}
