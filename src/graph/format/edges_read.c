/* Edge lists: two names a row and perhaps a weight, or one name for a vertex by itself.
 *
 * A first row such as "from to" may be a header or an edge. It is kept as an edge until the end,
 * and dropped if its names never came again and edges_header.c knows them. Either way a note says
 * what was assumed. */
#include "graph/format/edges_header.h"
#include "graph/format/formats.h"
#include "io/csv.h"
#include "io/number.h"

enum {
    MOST_CELLS = 64
};

typedef struct {
    inq_graph_builder *builder;
    inq_source *source;       /* the builder's */
    char delimiter;           /* a space stands for any run of them */
    uint32_t ends[2], weight; /* their columns */
    size_t header_size;       /* 0 if there is no header */

    /* The first row of two cells or more, and the single names above it, which may be a title. */
    size_t first_line;    /* 0 until that row is read */
    size_t title_line;    /* of the first name above it */
    size_t phrase_line;   /* of one with spaces, which is refused unless a header follows */
    size_t weighted_line; /* of the first row with a third cell, or 0 */
    uint32_t above;       /* the number of names above it */
    bool first_recurs, title_recurs; /* one of their names came again */
} edge_list_reader;

static uint32_t find_column(char *const *cells, size_t size, inq_heading heading)
{
    for (uint32_t i = 0; i < size && i < MOST_CELLS; i++)
        if (inq_is_heading(cells[i], heading))
            return i;
    return INQ_NONE;
}

static bool is_table(const edge_list_reader *r)
{
    return r->delimiter == ',' || r->delimiter == ';';
}

/* NetworkX writes an edge's attributes as a Python dictionary. */
static inq_status parse_weight(const edge_list_reader *r, char *cell, double *weight)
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
static inq_status forget(inq_graph_builder *builder, uint32_t vertices, size_t edges)
{
    inq_names *old = builder->vertices;
    inq_status status = inq_names_new(&builder->vertices);
    for (uint32_t v = vertices, index; status == INQ_OK && v < inq_names_size(old); v++)
        status = inq_names_add(builder->vertices, inq_names_at(old, v), &index);
    inq_names_free(old);
    builder->edges.size -= edges;
    for (size_t i = 0; i < builder->edges.size; i++) {
        const inq_edge edge = builder->edges.at[i + edges];
        builder->edges.at[i] =
            (inq_edge){edge.first - vertices, edge.second - vertices, edge.weight};
    }
    return status;
}

/* Whether the row is a header whatever follows: it starts as our own CSV does, or it names columns
 * and cannot be an edge, since its third cell is no weight. */
static bool is_surely_header(const edge_list_reader *r, char *const *cells, size_t size)
{
    if (size == 2)
        return is_table(r) && inq_cell_matches("^[#% ]*source$", cells[0]) &&
               inq_cell_matches("^target$", cells[1]);
    if (!*cells[2] || *cells[2] == '{' || inq_cell_is_number(cells[2]))
        return false;
    return find_column(cells + 2, size - 2, INQ_HEADING_WEIGHT) != INQ_NONE ||
           (find_column(cells, size, INQ_HEADING_SOURCE) != INQ_NONE &&
            find_column(cells, size, INQ_HEADING_TARGET) != INQ_NONE);
}

static inq_status note_header(const edge_list_reader *r, const char *first, const char *second)
{
    if (inq_source_header(r->source) != INQ_HEADER_AUTO)
        return INQ_OK;
    return INQ_SOURCE_NOTE(r->source, r->first_line,
                           "the row with '%.100s' and '%.100s' is taken for a header%s", first,
                           second, r->above ? ", and what is above it for a title" : "");
}

/* Ends that it does not name are the first two columns, after any unnamed column of row numbers. */
static inq_status take_header(edge_list_reader *r, char *const *cells, size_t size)
{
    r->ends[0] = find_column(cells, size, INQ_HEADING_SOURCE);
    r->ends[1] = find_column(cells, size, INQ_HEADING_TARGET);
    if (r->ends[0] == INQ_NONE || r->ends[1] == INQ_NONE) {
        r->ends[0] = size > 2 && !*cells[0];
        r->ends[1] = r->ends[0] + 1;
    }
    r->weight = INQ_NONE;
    for (uint32_t i = (uint32_t)INQ_MIN(size, MOST_CELLS); i-- > 0;)
        if (i != r->ends[0] && i != r->ends[1] && inq_is_heading(cells[i], INQ_HEADING_WEIGHT))
            r->weight = i;
    r->header_size = size;
    INQ_TRY(note_header(r, cells[r->ends[0]], cells[r->ends[1]]));
    return forget(r->builder, r->above, 0);
}

static inq_status add_vertex(edge_list_reader *r, const char *name, uint32_t *vertex)
{
    INQ_TRY(inq_graph_builder_vertex(r->builder, is_table(r) ? inq_csv_name(name) : name, vertex));
    const inq_edge *first = r->builder->edges.size ? r->builder->edges.at : NULL;
    r->title_recurs |= *vertex < r->above;
    r->first_recurs |= first && (*vertex == first->first || *vertex == first->second);
    return INQ_OK;
}

static inq_status add_row(edge_list_reader *r, char *const *cells, size_t size)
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
    if (weighted && !r->weighted_line)
        r->weighted_line = inq_source_line_number(r->source);
    if (weighted)
        INQ_TRY(parse_weight(r, cells[r->weight], &edge.weight));
    return INQ_PUSH(r->builder->edges, edge);
}

static inq_status refuse_phrase(const edge_list_reader *r, size_t line)
{
    return INQ_SOURCE_FAIL_AT(
        r->source, line, 0,
        "this line has spaces where the others have %s; it may be an edge, a "
        "comment (start it with '# ') or one name (put it in double quotes%s)",
        r->delimiter == '\t' ? "tabs" : "commas or semicolons",
        r->delimiter == '\t' ? "" : " after the edges, with a separator");
}

static inq_status add_first_row(edge_list_reader *r, char *const *cells, size_t size)
{
    r->first_line = inq_source_line_number(r->source);
    r->above = inq_names_size(r->builder->vertices);
    const inq_header header = inq_source_header(r->source);
    if (header == INQ_HEADER_YES || (header == INQ_HEADER_AUTO && is_surely_header(r, cells, size)))
        return take_header(r, cells, size);
    const inq_status status = add_row(r, cells, size);
    if (status == INQ_BAD_INPUT && header == INQ_HEADER_AUTO)
        return INQ_FAIL_OPTION(status, "header", "%s; or say that this row is a header",
                               inq_message());
    return status;
}

/* What Excel puts above a table, and Markdown around one. */
static bool is_decoration(const char *cell)
{
    return strcmp(cell, "sep=") == 0 || g_str_has_prefix(cell, "```");
}

/* A `phrase` is a line with spaces, and with neither a delimiter nor quotes. */
static inq_status visit(edge_list_reader *r, char *const *cells, size_t size, bool phrase)
{
    const size_t line = inq_source_line_number(r->source);
    if (phrase && r->first_line)
        return refuse_phrase(r, line);
    while (size > 0 && !*cells[size - 1])
        size--;
    if (size == 0 || (size == 1 && is_decoration(cells[0])))
        return INQ_OK;
    if (phrase || (size == 1 && !r->first_line && is_table(r) && strchr(cells[0], ' ')))
        r->phrase_line = line;
    if (size == 1 && !r->first_line && !r->title_line)
        r->title_line = line;
    const inq_status status =
        r->first_line || size == 1 ? add_row(r, cells, size) : add_first_row(r, cells, size);
    if (status == INQ_BAD_INPUT || status == INQ_TOO_LARGE)
        inq_source_locate(r->source, line, 0);
    return status;
}

static inq_status visit_csv(void *context, char *const *cells, size_t size)
{
    edge_list_reader *r = context;
    const size_t marks = strspn(cells[0], "#%");
    const bool comment = marks > 0 && cells[0][marks] == ' ';
    if (comment && size > 1 && r->header_size && *cells[1])
        return INQ_SOURCE_FAIL(r->source, "this row may be a comment or an edge; remove the "
                                          "comment, or use tabs for such names");
    if (comment || (marks > 0 && size == 1))
        return INQ_OK;
    return visit(r, cells, size, size == 1 && strchr(cells[0], ' '));
}

static void unquote(char *cell)
{
    if (!inq_cell_is_quoted(cell))
        return;
    char *to = cell;
    for (const char *from = cell + 1; from[1];
         from += 1 + (from[0] == '"' && from[1] == '"' && from[2]))
        *to++ = *from;
    *to = '\0';
}

/* Repeated tabs only align the cells, so empty ones are dropped. They are kept below a header, and
 * at the start of a first row that may be a header with an unnamed column. */
static size_t split_at_tabs(const edge_list_reader *r, char *line, char **cells)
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
static inq_status visit_tabs(edge_list_reader *r, char *line)
{
    char *cells[MOST_CELLS];
    const size_t size = split_at_tabs(r, line, cells), marks = size ? strspn(cells[0], "#%") : 0;
    if (size == 0 || (marks > 0 && size == 1) || inq_cell_starts_comment(cells[0]))
        return INQ_OK;
    const bool may_be_header =
        size > 1 && !r->first_line &&
        (inq_source_header(r->source) == INQ_HEADER_YES || inq_cells_head_ends(cells[0], cells[1]));
    if (size > 1 && marks > 0 && !strspn(cells[1], "#%") && !may_be_header)
        return INQ_SOURCE_FAIL(
            r->source,
            "'%.200s' may be a name or start a comment; put the other name first, "
            "or a space after the '%c'",
            cells[0], cells[0][0]);
    const bool quoted = inq_cell_is_quoted(cells[0]) && (size == 1 || inq_cell_is_quoted(cells[1]));
    for (size_t i = 0; i < size && quoted; i++)
        unquote(cells[i]);
    return visit(r, cells, size, size == 1 && !quoted && strchr(cells[0], ' '));
}

static inq_status visit_words(edge_list_reader *r, char *line)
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
        const bool comment = marks > 0 && (head[marks] == ' ' || head + strcspn(head, "\t") > end);
        if (!comment && *head != '\n')
            break;
    }
    /* These patterns list white space, since \s also matches a byte of some accented letters. */
    if (inq_cell_matches("^(?>(?:[^\\t,;\\n]*[\\t\\r]*\\n)*)[^\\n]*[^\\t-\\r ] *\\t+ *[^\\t-\\r ]",
                         head))
        return '\t';
    const char delimiter = inq_csv_delimiter(head);
    const bool third_word = inq_cell_matches("^(?:[^\\t-\\r ,;]+ +){2}(\\{|-?\\d+,\\d+\\s)", head);
    return (delimiter == ',' || delimiter == ';') && !third_word ? delimiter : ' ';
}

static inq_status read_rows(edge_list_reader *r)
{
    if (is_table(r))
        return inq_csv_read(r->source, r->delimiter, visit_csv, r);
    for (char *line;;) {
        INQ_TRY(inq_source_line(r->source, &line, NULL));
        if (!line)
            return INQ_OK;
        INQ_TRY(r->delimiter == '\t' ? visit_tabs(r, line) : visit_words(r, line));
    }
}

static const char *name_of(const edge_list_reader *r, uint32_t vertex)
{
    return inq_names_at(r->builder->vertices, vertex);
}

/* Whether the first row may give the numbers of vertices and of edges. In a list of up to six rows
 * that often holds by chance. */
static bool starts_with_sizes(const inq_graph_builder *builder)
{
    const inq_names *names = builder->vertices;
    const inq_edge *first = builder->edges.at;
    double vertices, rows;
    return builder->edges.size > 6 &&
           inq_number_parse(inq_names_at(names, first->first), false, &vertices) &&
           inq_number_parse(inq_names_at(names, first->second), false, &rows) &&
           rows + 1 == (double)builder->edges.size && vertices + 2 >= inq_names_size(names);
}

static inq_status drop_first_edge(edge_list_reader *r)
{
    if (r->weighted_line) /* R's write.table leaves out the heading of its row numbers */
        return INQ_SOURCE_FAIL_AT(
            r->source, r->weighted_line, 0,
            "this row has 3 fields, and the header 2; give each column a heading");
    r->header_size = 2;
    INQ_TRY(note_header(r, name_of(r, r->above), name_of(r, r->above + 1)));
    return forget(r->builder, r->above + 2, 1);
}

static bool is_item(const edge_list_reader *r, uint32_t vertex)
{
    return inq_source_names_item(r->source, name_of(r, vertex));
}

/* Whether nothing suggests that these names, which are in no other row, are vertices. */
static bool are_unfamiliar(const edge_list_reader *r, uint32_t a, uint32_t b)
{
    return !is_item(r, a) && !is_item(r, b) &&
           !inq_names_continue_series(r->builder->vertices, a, b);
}

/* Decides on a first row that was read as an edge. */
static inq_status review_first_edge(edge_list_reader *r)
{
    const uint32_t a = r->builder->edges.at->first, b = r->builder->edges.at->second;
    const bool two_cells = r->weighted_line != r->first_line;
    if (two_cells && !r->first_recurs && !r->title_recurs && a != b &&
        !(is_item(r, a) && is_item(r, b)) &&
        inq_names_are_header(r->builder->vertices, a, b, r->above))
        return drop_first_edge(r);
    if (two_cells && r->delimiter == ' ' && starts_with_sizes(r->builder)) {
        inq_message_set("this row may count the vertices and edges; say whether it is a header");
        inq_source_locate(r->source, r->first_line, 0);
        inq_message_set_option("header");
        return INQ_BAD_INPUT;
    }
    if (!r->first_recurs && INQ_MIN(a, b) >= r->above && are_unfamiliar(r, a, b))
        return INQ_SOURCE_NOTE(r->source, r->first_line,
                               "'%.100s' and '%.100s' are in no other row, but are taken for an "
                               "edge and not for a header",
                               name_of(r, a), name_of(r, b));
    if (r->above && !r->title_recurs && are_unfamiliar(r, 0, 0))
        return INQ_SOURCE_NOTE(r->source, r->title_line,
                               "'%.100s' is taken for a vertex; if it is a title, start it with '# "
                               "' or put a header below it",
                               name_of(r, 0));
    return INQ_OK;
}

inq_status inq_edge_list_read(inq_graph_builder *builder)
{
    const char *head;
    INQ_TRY(inq_source_peek(builder->source, &head));
    edge_list_reader r = {builder, builder->source, .delimiter = choose_delimiter(head),
                          .ends = {0, 1}, .weight = 2};
    INQ_TRY(read_rows(&r));
    if (!r.header_size && builder->edges.size &&
        inq_source_header(builder->source) == INQ_HEADER_AUTO)
        INQ_TRY(review_first_edge(&r));
    return r.phrase_line && !r.header_size ? refuse_phrase(&r, r.phrase_line) : INQ_OK;
}
