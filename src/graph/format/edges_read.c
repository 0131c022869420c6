/* Edge lists: two names a row and perhaps a weight, or one name for a vertex by itself.
 *
 * The hard part is the first row. "source,target" is a header, but "node1,node2" may be an edge. We
 * take such a row for an edge until the end, and then drop it if its names never came again. */
#include "graph/format/formats.h"
#include "io/csv.h"
#include "io/number.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_CELLS = 64,
    TELLING_ROWS = 6, /* in a shorter table, an edge that stands apart is no surprise */
};

typedef struct {
    inq_draft *draft;
    char delimiter;           /* a space stands for any run of them */
    uint32_t ends[2], weight; /* their columns */
    size_t header_size;       /* 0 if there is no header */
    size_t title_line;        /* of a phrase above the first row, which a header must follow */
    bool begun;               /* a row of two cells has been read */
    size_t doubtful_line;     /* of a first row that may prove a header, or 0 */
    uint32_t doubtful_names;  /* the vertices up to that row's */
    bool only_numbers;        /* as the names after that row */
} list_reader;

static bool matches(const char *pattern, const char *cell)
{
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

#define THING "(node|vertex|item|name|id|end|gene|protein|interactor)[ _.]?"
static const char FIRST_END[] = "^[#% ]*(source|src|from|" THING "[1a]$)";
static const char SECOND_END[] = "^(target|dest|dst|to($|[ _]|node)|" THING "[2b]$)";
static const char PLAIN_ENDS[2][20] = {"^[#% ]*source$", "^target$"};
static const char WEIGHT[] = "^(edge[ _]?)?(weight|w|count|length|distance|value)s?\\b";

bool inq_edge_list_suggests_header(const char *first, const char *second)
{
    return matches(FIRST_END, first) && matches(SECOND_END, second);
}

static uint32_t find_column(char *const *cells, size_t size, const char *pattern)
{
    for (uint32_t i = 0; i < size && i < MOST_CELLS; i++)
        if (matches(pattern, cells[i]))
            return i;
    return INQ_NONE;
}

static bool is_number(const char *cell)
{
    double number;
    return inq_number_parse(cell, true, &number);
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
    if (strchr(cell, ',') && matches("^-?[1-9]\\d{0,2},\\d{3}$", cell))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the comma in '%s' may mark thousands or decimals; write the "
                        "weight without it, or with a point",
                        cell);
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
    const bool wordy = size > 2 && *cells[2] && *cells[2] != '{' && !is_number(cells[2]);
    const bool plain = size == 2 && r->delimiter != '\t' && matches(PLAIN_ENDS[0], cells[0]) &&
                       matches(PLAIN_ENDS[1], cells[1]);
    if (!wordy && !plain)
        return false;
    const uint32_t first = find_column(cells, size, FIRST_END);
    const uint32_t second = find_column(cells, size, SECOND_END);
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
    if (*vertex < r->doubtful_names)
        r->doubtful_line = r->doubtful_names = 0;
    r->only_numbers = r->only_numbers && is_number(name);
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
    r->begun = true;
    if (take_header(r, cells, size)) /* whatever stood above it was a title */
        return forget(r->draft, inq_names_size(r->draft->vertices), 0);
    INQ_TRY(add_row(r, cells, size));
    if (size == 2 && strcmp(cells[0], cells[1]) != 0) {
        r->doubtful_line = inq_source_line_number(r->draft->source);
        r->doubtful_names = inq_names_size(r->draft->vertices);
        r->only_numbers = !is_number(cells[0]) && !is_number(cells[1]);
    }
    return INQ_OK;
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
    if (phrase && r->begun)
        return refuse_phrase(r, line);
    while (size > 0 && !*cells[size - 1])
        size--;
    if (size == 0 || (size == 1 && is_wrapping(cells[0])))
        return INQ_OK;
    if (phrase || (size == 1 && !r->begun && is_table(r) && strchr(cells[0], ' ')))
        r->title_line = line;
    const inq_status status =
        r->begun || size == 1 ? add_row(r, cells, size) : add_first_row(r, cells, size);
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
        const bool unnamed = !r->begun && size == 0 && line && strchr(line, '\t');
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
    if (size == 0 || (marks > 0 && (size == 1 || cells[0][marks] == ' ' || !cells[0][marks])))
        return INQ_OK;
    if (size > 1 && marks > 0 && !strspn(cells[1], "#%") &&
        (r->begun || !inq_edge_list_suggests_header(cells[0], cells[1])))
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
    if (matches("^(?>(?:[^\\t,;\\n]*\\n)*)[^\\n]*\\S *\\t+ *\\S", head))
        return '\t';
    const char delimiter = inq_csv_delimiter(head);
    const bool third_word = matches("^[^\\s,;]+ +[^\\s,;]+ +(\\{|-?\\d+,\\d+\\s)", head);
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

/* In a table of some length, the only row whose names never come again may well be a header. */
static inq_status refuse_odd_first_row(const list_reader *r)
{
    const inq_edge_list *edges = &r->draft->edges;
    uint32_t *rows_of;
    INQ_TRY(INQ_NEW(rows_of, inq_names_size(r->draft->vertices)));
    for (size_t i = 0; i < edges->size; i++) {
        rows_of[edges->at[i].first]++;
        rows_of[edges->at[i].second]++;
    }
    size_t apart = 0;
    for (size_t i = 0; i < edges->size; i++)
        apart += rows_of[edges->at[i].first] + rows_of[edges->at[i].second] == 2;
    inq_free(rows_of);
    if (apart > 1 || edges->size < TELLING_ROWS)
        return INQ_OK;
    return INQ_SOURCE_FAIL_AT(r->draft->source, r->doubtful_line, 0,
                              "this row may be a header or an edge; make the first row "
                              "'source%ctarget'",
                              r->delimiter);
}

inq_status inq_edge_list_read(inq_draft *draft)
{
    const char *head;
    INQ_TRY(inq_source_peek(draft->source, &head));
    list_reader r = {draft, choose_delimiter(head), {0, 1}, 2};
    INQ_TRY(read_rows(&r));
    if (r.doubtful_line && inq_names_size(draft->vertices) > r.doubtful_names) {
        const char *first = inq_names_at(draft->vertices, draft->edges.at[0].first);
        const char *second = inq_names_at(draft->vertices, draft->edges.at[0].second);
        if (inq_edge_list_suggests_header(first, second) || r.only_numbers)
            return forget(draft, r.doubtful_names, 1);
        if (is_table(&r))
            INQ_TRY(refuse_odd_first_row(&r));
    }
    return r.title_line && !r.header_size ? refuse_phrase(&r, r.title_line) : INQ_OK;
}
