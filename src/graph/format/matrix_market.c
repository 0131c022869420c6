/* Matrix Market: a square matrix whose entries are weights. The vertices are the numbers of its
 * rows, unless comments "% vertex NUMBER NAME" name them all in order. */
#include "graph/format/formats.h"
#include "io/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    inq_graph_builder *builder;
    bool dense, pattern, symmetric;
    bool sized;
    uint32_t size;
    double expected; /* entries, by the size line */
    size_t entries;
    uint32_t row, column; /* of a dense matrix's next entry */
} market_reader;

/* Cuts a line into at most `most` words, and returns how many it has. */
static size_t split(char *line, const char **words, size_t most)
{
    size_t count = 0;
    for (char *rest, *word = strtok_r(line, " \t", &rest); word;
         word = strtok_r(NULL, " \t", &rest))
        if (count++ < most)
            words[count - 1] = word;
    return count;
}

static bool is(const char *word, const char *wanted)
{
    return g_ascii_strcasecmp(word, wanted) == 0;
}

static inq_status read_banner(market_reader *r, char *line)
{
    const char *words[5];
    if (split(line + strspn(line, "% "), words, 5) != 5 || !is(words[0], "MatrixMarket") ||
        !is(words[1], "matrix") || !(is(words[2], "array") || is(words[2], "coordinate")))
        return INQ_FAIL(INQ_BAD_INPUT, "expected a line such as "
                                       "'%%%%MatrixMarket matrix coordinate real symmetric'");
    r->dense = is(words[2], "array");
    r->pattern = is(words[3], "pattern") && !r->dense;
    r->symmetric = is(words[4], "symmetric");
    if (!r->pattern && !is(words[3], "real") && !is(words[3], "double") && !is(words[3], "integer"))
        return INQ_FAIL(INQ_BAD_INPUT, "weights are real, integer or pattern, not %.200s",
                        words[3]);
    if (!r->symmetric && !is(words[4], "general"))
        return INQ_FAIL(INQ_BAD_INPUT, "a graph's matrix is symmetric or general, not %.200s",
                        words[4]);
    return INQ_OK;
}

/* Quotes around a name keep the spaces at its ends. Nothing inside them is escaped. */
static char *unquote(char *name)
{
    if (!inq_cell_is_quoted(name))
        return name;
    name[strlen(name) - 1] = '\0';
    return name + 1;
}

static inq_status read_comment(market_reader *r, char *line)
{
    char start[32];
    const uint32_t next = inq_names_size(r->builder->vertices);
    const int length = snprintf(start, sizeof start, "%% vertex %" PRIu32 " ", next + 1);
    uint32_t index = next;
    if (!r->sized && g_str_has_prefix(line, start))
        INQ_TRY(inq_graph_builder_vertex(r->builder, unquote(g_strstrip(line + length)), &index));
    return index == next ? INQ_OK : INQ_FAIL(INQ_BAD_INPUT, "two vertices have this name");
}

static bool is_whole(double number, double least, double most)
{
    return number >= least && number <= most && number == floor(number);
}

static inq_status read_size(market_reader *r, const double *numbers)
{
    if (!is_whole(numbers[0], 0, INFINITY) || numbers[0] != numbers[1])
        return INQ_FAIL(INQ_BAD_INPUT, "a graph's matrix is square, not %g by %g", numbers[0],
                        numbers[1]);
    if (numbers[0] > INQ_MOST_VERTICES)
        return INQ_FAIL(INQ_TOO_LARGE, "there are more than %d vertices, the limit",
                        INQ_MOST_VERTICES);
    r->sized = true;
    r->size = (uint32_t)numbers[0];
    const double size = numbers[0], cells = r->symmetric ? size * (size + 1) / 2 : size * size;
    r->expected = r->dense ? cells : numbers[2];
    const uint32_t named = inq_names_size(r->builder->vertices);
    if (named > 0 && named != r->size)
        return INQ_FAIL(INQ_BAD_INPUT, "the comments name %" PRIu32 " of %" PRIu32 " vertices",
                        named, r->size);
    return INQ_OK;
}

static inq_status read_entry(market_reader *r, const double *numbers)
{
    if ((double)++r->entries > r->expected)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "there are more entries than the %.0f that the size line says",
                        r->expected);
    inq_edge edge = {r->row, r->column, numbers[0]};
    if (r->dense && ++r->row == r->size) {
        r->column++;
        r->row = r->symmetric ? r->column : 0;
    } else if (!r->dense) {
        if (!is_whole(numbers[0], 1, r->size) || !is_whole(numbers[1], 1, r->size))
            return INQ_FAIL(INQ_BAD_INPUT, "rows and columns are numbered from 1 to %" PRIu32,
                            r->size);
        edge = (inq_edge){(uint32_t)numbers[0] - 1, (uint32_t)numbers[1] - 1,
                          r->pattern ? 1 : numbers[2]};
    }
    return edge.weight == 0 ? INQ_OK : INQ_PUSH(r->builder->edges, edge);
}

static inq_status read_numbers(market_reader *r, char *line)
{
    size_t wanted = r->sized && r->pattern ? 2 : 3;
    if (r->dense)
        wanted = r->sized ? 1 : 2;
    const char *words[3];
    double numbers[3] = {0};
    const size_t count = split(line, words, 3);
    if (count != wanted)
        return INQ_FAIL(INQ_BAD_INPUT, "expected %zu number%s, not %zu", wanted, inq_plural(wanted),
                        count);
    for (size_t i = 0; i < count; i++)
        if (!inq_number_parse(words[i], false, &numbers[i]))
            return INQ_FAIL(INQ_BAD_INPUT, "'%.200s' is not a number", words[i]);
    return r->sized ? read_entry(r, numbers) : read_size(r, numbers);
}

/* A general matrix may fill one triangle only. If it has values in both, they must mirror each
 * other, or it would pass for a symmetric matrix that it is not. */
static inq_status require_mirrored(const inq_graph_builder *builder)
{
    inq_edge *entries = builder->edges.at;
    const size_t size = builder->edges.size;
    bool above = false, below = false;
    for (size_t i = 0; i < size; i++) {
        above |= entries[i].first < entries[i].second;
        below |= entries[i].first > entries[i].second;
    }
    if (!above || !below)
        return INQ_OK;
    qsort(entries, size, sizeof *entries, inq_edge_compare);
    for (size_t i = 0; i < size; i++) {
        const inq_edge mirror = {entries[i].second, entries[i].first};
        if (!bsearch(&mirror, entries, size, sizeof mirror, inq_edge_compare))
            return INQ_SOURCE_FAIL_AT(
                builder->source, 0, 0,
                "the matrix is not symmetric: row %" PRIu32 ", column %" PRIu32
                " has %g, and its mirror image 0; edges have no direction, so fill both triangles "
                "alike, or only one",
                entries[i].first + 1, entries[i].second + 1, entries[i].weight);
    }
    return INQ_OK;
}

inq_status inq_matrix_market_read(inq_graph_builder *builder)
{
    market_reader r = {builder};
    for (bool first = true;;) {
        char *line;
        INQ_TRY(inq_source_line(builder->source, &line, NULL));
        if (!line)
            break;
        if (!*g_strstrip(line))
            continue;
        const inq_status status = first          ? read_banner(&r, line)
                                  : *line == '%' ? read_comment(&r, line)
                                                 : read_numbers(&r, line);
        if (status == INQ_BAD_INPUT || status == INQ_TOO_LARGE)
            inq_source_locate(builder->source, inq_source_line_number(builder->source), 0);
        INQ_TRY(status);
        first = false;
    }
    if (!r.sized || (double)r.entries != r.expected)
        return INQ_SOURCE_FAIL(builder->source,
                               "the file ends after %zu of %.0f entries; is it cut off?", r.entries,
                               r.expected);
    for (uint32_t v = inq_names_size(builder->vertices), index; v < r.size; v++) {
        char name[16];
        snprintf(name, sizeof name, "%" PRIu32, v + 1);
        INQ_TRY(inq_graph_builder_vertex(builder, name, &index));
    }
    return r.symmetric || r.pattern ? INQ_OK : require_mirrored(builder);
}

void inq_matrix_market_write(const inq_graph *graph, inq_text *text)
{
    const inq_edge *begin = graph->edges.at, *end = begin + graph->edges.size;
    const bool weighted = inq_graph_is_weighted(graph);
    bool whole = true;
    for (const inq_edge *e = begin; e < end; e++)
        whole &= is_whole(e->weight, -0x1p52, 0x1p52);
    inq_text_format(text, "%%%%MatrixMarket matrix coordinate %s symmetric\n",
                    weighted ? whole ? "integer" : "real" : "pattern");
    for (uint32_t v = 0; v < graph->size; v++) {
        const char *name = inq_names_at(graph->vertices, v);
        const char *quote = *name == '"' || inq_cell_is_padded(name) ? "\"" : "";
        inq_text_format(text, "%% vertex %" PRIu32 " %s%s%s\n", v + 1, quote, name, quote);
    }
    inq_text_format(text, "%" PRIu32 " %" PRIu32 " %zu\n", graph->size, graph->size,
                    graph->edges.size);
    for (const inq_edge *e = begin; e < end; e++) {
        inq_text_format(text, "%" PRIu32 " %" PRIu32 "%s", e->second + 1, e->first + 1,
                        weighted ? " " : "");
        if (weighted)
            inq_text_add_weight(text, e->weight);
        inq_text_add_char(text, '\n');
    }
}
