/* Edge lists: two names a row and perhaps a weight, or one name for a vertex by itself.
 *
 * The hard part is the first row. "source,target" is a header, but "node1,node2" may be an edge. We
 * take such a row for an edge until the end, and then drop it if its names never came again, and
 * edges_top.c knows it for a header. */
#include "graph/format/edges_top.h"
#include "graph/format/formats.h"
#include "io/csv.h"
#include "io/number.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_CELLS = 64
};

typedef struct {
    inq_draft *draft;
    char delimiter;           /* a space stands for any run of them */
    uint32_t ends[2], weight; /* their columns */
    size_t header_size;       /* 0 if there is no header */
    size_t title_line;        /* of a phrase above the first row, which a header must follow */
    size_t lone_line;         /* of the last name by itself above the first row */
    size_t first_line;        /* of the first row of two cells or more, or 0 */
    uint32_t above;           /* the names above that row */
    bool bare;                /* it is two names and nothing else */
    bool recurs;              /* one of them, or of those above, came again */
} list_reader;

static const char PLAIN_ENDS[2][20] = {"^[#% ]*source$", "^target$"};
static const char WEIGHT[] = "^(edge[ _]?)?(weight|w|count|length|distance|cost|value)s?\\b";

static uint32_t find_column(char *const *cells, size_t size, const char *pattern)
{
    for (uint32_t i = 0; i < size && i < MOST_CELLS; i++)
        if (inq_cell_matches(pattern, cells[i]))
            return i;
    return INQ_NONE;
}

/* NetworkX writes an edge's attributes as a Python dictionary. */
static inq_status parse_weight(const list_reader *r, char *cell, double *weight)
{
    if (*cell == '{') {
        char *key = strstr(cell, "'weight': ");
        if (!key)
            return INQ_OK;
        cell = key + strlen("'weight': ");
        cell[strcspn(cell, ",}")] = '\0';
    }
    const char *mark = strpbrk(cell, r->delimiter == ';' ? ",." : ",");
    if (mark && inq_cell_matches("^-?[1-9]\\d{0,2}[,.]\\d{3}$", cell))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the '%c' in '%s' may mark thousands or decimals; remove it, or add a 0 to "
                        "the decimals",
                        *mark, cell);
    if (*cell && !inq_number_parse(cell, true, weight))
        return INQ_FAIL(INQ_BAD_INPUT, "the weight '%.200s' is not a number%s", cell,
                        r->delimiter == ' ' ? "; separate names that hold spaces by tabs" : "");
    return INQ_OK;
}

/* Forgets the first so many vertices, which no edge after the first `edges` may touch. */
static inq_status forget(inq_draft *draft, uint32_t vertices, size_t edges)
{
    inq_names *old = draft->vertices;
    inq_status status = inq_names_new(&draft->vertices);
    for (uint32_t v = vertices, index; status == INQ_OK && v < inq_names_size(old); v++)
        status = inq_names_add(draft->vertices, inq_names_at(old, v), &index);
    inq_names_free(old);
    draft->edges.size -= edges;
    for (size_t i = 0; i < draft->edges.size; i++) {
        const inq_edge edge = draft->edges.at[i + edges];
        draft->edges.at[i] = (inq_edge){edge.first - vertices, edge.second - vertices, edge.weight};
    }
    return status;
}

/* Whether the row is a header beyond doubt, and if so, which columns matter. */
static bool take_header(list_reader *r, char *const *cells, size_t size)
{
    const bool wordy = size > 2 && *cells[2] && *cells[2] != '{' && !inq_cell_is_number(cells[2]);
    const bool plain = size == 2 && r->delimiter != '\t' &&
                       inq_cell_matches(PLAIN_ENDS[0], cells[0]) &&
                       inq_cell_matches(PLAIN_ENDS[1], cells[1]);
    if (!wordy && !plain)
        return false;
    const uint32_t first = find_column(cells, size, inq_first_end_pattern);
    const uint32_t second = find_column(cells, size, inq_second_end_pattern);
    const uint32_t weight = find_column(cells, size, WEIGHT);
    const bool named = first != INQ_NONE && second != INQ_NONE;
    if (!named && (weight == INQ_NONE || weight < 2))
        return false;
    r->ends[0] = named ? first : *cells[0] == '\0';
    r->ends[1] = named ? second : r->ends[0] + 1;
    r->weight = weight;
    r->header_size = size;
    return true;
}

static inq_status add_vertex(list_reader *r, const char *name, uint32_t *vertex)
{
    INQ_TRY(inq_draft_vertex(r->draft, name, vertex));
    r->recurs |= r->draft->edges.size > 0 && *vertex < r->above + 2;
    return INQ_OK;
}

static inq_status add_row(list_reader *r, char *const *cells, size_t size)
{
    const size_t most = r->header_size ? r->header_size : 3;
    if (size > most)
        return INQ_FAIL(INQ_BAD_INPUT, "this row has %zu fields, not %s", size,
                        r->header_size ? "those of the header"
                                       : "two names and perhaps a weight; to keep other columns, "
                                         "add a header with source, target and weight");
    inq_edge edge = {.weight = 1};
    INQ_TRY(add_vertex(r, r->ends[0] < size ? cells[r->ends[0]] : "", &edge.first));
    const bool weighted = r->weight < size && *cells[r->weight];
    if (!weighted && (r->ends[1] >= size || !*cells[r->ends[1]]))
        return INQ_OK;
    INQ_TRY(add_vertex(r, r->ends[1] < size ? cells[r->ends[1]] : "", &edge.second));
    if (!weighted && r->header_size && r->weight != INQ_NONE)
        return INQ_FAIL(INQ_BAD_INPUT, "this edge has no weight, although the header names one");
    if (weighted)
        INQ_TRY(parse_weight(r, cells[r->weight], &edge.weight));
    return INQ_PUSH(r->draft->edges, edge);
}

static inq_status refuse_phrase(const list_reader *r, size_t line)
{
    return INQ_SOURCE_FAIL_AT(r->draft->source, line, 0,
                              "this line has spaces where the others have %s; it may be an edge, a "
                              "remark (start it with '# ') or one name (put it in double quotes%s)",
                              r->delimiter == '\t' ? "tabs" : "commas or semicolons",
                              r->delimiter == '\t' ? "" : " after the edges, with a separator");
}

static inq_status add_first_row(list_reader *r, char *const *cells, size_t size)
{
    r->first_line = inq_source_line_number(r->draft->source);
    r->above = inq_names_size(r->draft->vertices);
    if (take_header(r, cells, size)) /* whatever stood above it was a title */
        return forget(r->draft, r->above, 0);
    r->bare = size == 2;
    return add_row(r, cells, size);
}

static bool is_table(const list_reader *r)
{
    return r->delimiter == ',' || r->delimiter == ';';
}

/* What Excel puts above a table, and Markdown around one. */
static bool is_wrapping(const char *cell)
{
    return strcmp(cell, "sep=") == 0 || g_str_has_prefix(cell, "```");
}

/* A `phrase` is a line with spaces, and with neither a delimiter nor quotes. */
static inq_status visit(list_reader *r, char *const *cells, size_t size, bool phrase)
{
    const size_t line = inq_source_line_number(r->draft->source);
    if (phrase && r->first_line)
        return refuse_phrase(r, line);
    while (size > 0 && !*cells[size - 1])
        size--;
    if (size == 0 || (size == 1 && is_wrapping(cells[0])))
        return INQ_OK;
    if (phrase || (size == 1 && !r->first_line && is_table(r) && strchr(cells[0], ' ')))
        r->title_line = line;
    if (size == 1 && !r->first_line)
        r->lone_line = line;
    const inq_status status =
        r->first_line || size == 1 ? add_row(r, cells, size) : add_first_row(r, cells, size);
    if (status == INQ_BAD_INPUT || status == INQ_TOO_LARGE)
        inq_source_locate(r->draft->source, line, 0);
    return status;
}

static inq_status visit_csv(void *context, char *const *cells, size_t size)
{
    list_reader *r = context;
    const size_t marks = strspn(cells[0], "#%");
    const bool remark = marks > 0 && cells[0][marks] == ' ';
    if (remark && size > 1 && r->header_size && *cells[1])
        return INQ_SOURCE_FAIL(r->draft->source, "this row may be a remark or an edge; remove the "
                                                 "remark, or use tabs for such names");
    if (remark || (marks > 0 && size == 1))
        return INQ_OK;
    return visit(r, cells, size, size == 1 && strchr(cells[0], ' '));
}

bool inq_edge_list_is_quoted(const char *cell)
{
    return cell[0] == '"' && cell[1] && cell[strlen(cell) - 1] == '"';
}

bool inq_edge_list_is_remark(const char *cell)
{
    const size_t marks = strspn(cell, "#%");
    return marks > 0 && (cell[marks] == ' ' || !cell[marks]);
}

static void unquote(char *cell)
{
    if (!inq_edge_list_is_quoted(cell))
        return;
    char *to = cell;
    for (const char *from = cell + 1; from[1];
         from += 1 + (from[0] == '"' && from[1] == '"' && from[2]))
        *to++ = *from;
    *to = '\0';
}

/* Empty cells only align the others, unless a header numbers them or the row may be one that
 * starts with an unnamed column. */
static size_t split_at_tabs(const list_reader *r, char *line, char **cells)
{
    size_t size = 0;
    for (g_strchomp(line); line && size < MOST_CELLS;) {
        char *cell = g_strstrip(strsep(&line, "\t"));
        const bool unnamed = !r->first_line && size == 0 && line && strchr(line, '\t');
        if (*cell || r->header_size || unnamed)
            cells[size++] = cell;
    }
    return size;
}

/* Between tabs a name is taken as it stands, unless the row quotes both, as R does. */
static inq_status visit_tabs(list_reader *r, char *line)
{
    char *cells[MOST_CELLS];
    const size_t size = split_at_tabs(r, line, cells), marks = size ? strspn(cells[0], "#%") : 0;
    if (size == 0 || (marks > 0 && size == 1) || inq_edge_list_is_remark(cells[0]))
        return INQ_OK;
    if (size > 1 && marks > 0 && !strspn(cells[1], "#%") &&
        (r->first_line || !inq_cells_name_ends(cells[0], cells[1])))
        return INQ_SOURCE_FAIL(
            r->draft->source,
            "'%.200s' may be a name or start a remark; put the other name first, "
            "or a space after the '%c'",
            cells[0], cells[0][0]);
    const bool quoted =
        inq_edge_list_is_quoted(cells[0]) && (size == 1 || inq_edge_list_is_quoted(cells[1]));
    for (size_t i = 0; i < size && quoted; i++)
        unquote(cells[i]);
    return visit(r, cells, size, size == 1 && !quoted && strchr(cells[0], ' '));
}

static inq_status visit_words(list_reader *r, char *line)
{
    char *cells[MOST_CELLS];
    size_t size = 0;
    for (g_strstrip(line); *line && *line != '#' && (size || *line != '%') && size < MOST_CELLS;) {
        char *end = line;
        for (bool quoted = false; *end && (quoted || !g_ascii_isspace(*end)); end++)
            quoted ^= (*end == '"' && *line == '"') || (end == line && *line == '{' && size == 2);
        cells[size] = line;
        line = end + strspn(end, " \t");
        *end = '\0';
        unquote(cells[size++]);
    }
    return visit(r, cells, size, false);
}

/* The first line with any delimiter decides whether it is tabs, since names may hold the others. */
static char choose_delimiter(const char *head)
{
    for (const char *end; (end = strchr(head, '\n')); head = end + 1) {
        const size_t marks = strspn(head, "#%");
        const bool remark = marks > 0 && (head[marks] == ' ' || head + strcspn(head, "\t") > end);
        if (!remark && *head != '\n')
            break;
    }
    /* To these patterns \s also means the last byte of an accented letter, so spaces are spelled.
     */
    if (inq_cell_matches("^(?>(?:[^\\t,;\\n]*[\\t\\r]*\\n)*)[^\\n]*[^\\t-\\r ] *\\t+ *[^\\t-\\r ]",
                         head))
        return '\t';
    const char delimiter = inq_csv_delimiter(head);
    const bool third_word = inq_cell_matches("^(?:[^\\t-\\r ,;]+ +){2}(\\{|-?\\d+,\\d+\\s)", head);
    return (delimiter == ',' || delimiter == ';') && !third_word ? delimiter : ' ';
}

static inq_status read_rows(list_reader *r)
{
    if (is_table(r))
        return inq_csv_read(r->draft->source, r->delimiter, visit_csv, r);
    for (char *line;;) {
        INQ_TRY(inq_source_line(r->draft->source, &line, NULL));
        if (!line)
            return INQ_OK;
        INQ_TRY(r->delimiter == '\t' ? visit_tabs(r, line) : visit_words(r, line));
    }
}

/* `rows_of` counts the edges at each vertex. */
static bool stands_apart(const inq_edge *edge, const uint32_t *rows_of)
{
    return rows_of[edge->first] + rows_of[edge->second] == 2;
}

static inq_status judge_top(const list_reader *r, const uint32_t *rows_of)
{
    inq_draft *draft = r->draft;
    const inq_edge *top = draft->edges.at;
    const bool doubtful =
        r->bare && !r->recurs && top->first == r->above && top->second == r->above + 1;
    if (doubtful && inq_top_is_header(draft->vertices, top->first, top->second, r->above))
        return forget(draft, r->above + 2, 1);

    size_t apart = 0;
    for (size_t i = 0; i < draft->edges.size; i++)
        apart += stands_apart(&draft->edges.at[i], rows_of);
    if (doubtful && apart == 1 && inq_top_is_odd(draft->vertices, &draft->edges, is_table(r)))
        return INQ_SOURCE_FAIL_AT(draft->source, r->first_line, 0,
                                  "this row may be a header or an edge; %s",
                                  is_table(r) ? "make the first row a header with source and target"
                                              : "start a header with '# ', or move an edge down");
    if (r->bare && r->delimiter == ' ' && inq_top_may_be_sizes(draft->vertices, &draft->edges))
        return INQ_SOURCE_FAIL_AT(draft->source, r->first_line, 0,
                                  "this row may count the vertices and edges, or be an edge; "
                                  "remove it, or move it down");
    if (r->title_line)
        return refuse_phrase(r, r->title_line);
    if (r->above == 1 && rows_of[0] == 0 && inq_top_may_be_title(draft->vertices))
        return INQ_SOURCE_FAIL_AT(draft->source, r->lone_line, 0,
                                  "'%.200s' may be a title or a vertex; start a title with '# ', "
                                  "or move a vertex below the edges",
                                  inq_names_at(draft->vertices, 0));
    return INQ_OK;
}

inq_status inq_edge_list_read(inq_draft *draft)
{
    const char *head;
    INQ_TRY(inq_source_peek(draft->source, &head));
    list_reader r = {draft, choose_delimiter(head), {0, 1}, 2};
    INQ_TRY(read_rows(&r));
    if (r.header_size)
        return INQ_OK;
    if (draft->edges.size == 0)
        return r.title_line ? refuse_phrase(&r, r.title_line) : INQ_OK;
    uint32_t *rows_of;
    INQ_TRY(INQ_NEW(rows_of, inq_names_size(draft->vertices)));
    for (size_t i = 0; i < draft->edges.size; i++) {
        rows_of[draft->edges.at[i].first]++;
        rows_of[draft->edges.at[i].second]++;
    }
    const inq_status status = judge_top(&r, rows_of);
    inq_free(rows_of);
    return status;
}
