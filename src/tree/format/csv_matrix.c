/* Matrices in CSV and TSV, as R, pandas and spreadsheets save them. Names stand in a header, in the
 * first column or in both, and the cells of either triangle may be empty.
 *
 * The first row is held until the second is read. It is a header if it has a name where a distance
 * would stand, an empty corner, or the second row's name at the head of its columns. A mistake here
 * cannot go unnoticed, because the rows and columns would then differ in number or in names. */
#include "io/number.h"
#include "tree/format/format.h"

/* "1,500" beside "900" may be 1.5 or 1500, unless some other entry shows a fraction. */
typedef struct {
    bool whole, fraction; /* seen: an entry like 900, and one like 0,125 or 1,5 */
    char grouped[8];      /* the first entry like 1,500 */
    size_t line;          /* of that entry */
} number_spellings;

typedef struct {
    inq_source *source;
    inq_matrix *matrix;
    bool decimal_comma;

    INQ_ARRAY(char *) first; /* the first row's cells, without empty ones at the end */
    size_t first_line;
    bool decided;        /* whether the first row is a header */
    size_t title_line;   /* of a row of one cell above it, which a header must follow; or 0 */
    char *const *header; /* its names, if it is a header */
    size_t header_size;
    bool rows_are_named;
    INQ_ARRAY(double) entries;
    number_spellings seen;
} csv_matrix_reader;

static void note_spelling(number_spellings *seen, const char *cell, size_t line)
{
    const size_t digits = strspn(cell, "0123456789"), size = strlen(cell);
    if (digits == 0)
        return;
    if (digits == size) {
        seen->whole |= *cell != '0';
    } else if (*cell == '0' || digits > 3 || size != digits + 4 || !strchr(".,", cell[digits])) {
        seen->fraction = true;
    } else if (!seen->line) {
        memcpy(seen->grouped, cell, size);
        seen->line = line;
    }
}

static inq_status check_against_header(const csv_matrix_reader *r, const char *name, size_t line)
{
    const size_t index = r->matrix->rows.size;
    if (index == r->header_size)
        return inq_matrix_refuse_row(r->source, line, r->header_size);
    if (!name || strcmp(name, r->header[index]) == 0)
        return INQ_OK;
    return INQ_SOURCE_FAIL_AT(r->source, line, 0,
                              "row %zu is named '%s' but column %zu '%s'; a matrix needs the same "
                              "names in the same order down its side and along its top",
                              index + 1, name, index + 1, r->header[index]);
}

static inq_status add_row(csv_matrix_reader *r, char *const *cells, size_t size, size_t line)
{
    const size_t index = r->matrix->rows.size;
    const char *name = r->rows_are_named ? *cells++ : NULL;
    size -= r->rows_are_named;
    if (r->header)
        INQ_TRY(check_against_header(r, name, line));
    name = r->header ? r->header[index] : name;

    INQ_TRY(INQ_RESIZE(r->entries, size));
    for (size_t i = 0; i < size; i++)
        if (!inq_matrix_parse(cells[i], r->decimal_comma, &r->entries.at[i]))
            return INQ_SOURCE_FAIL_AT(r->source, line, 0,
                                      "'%.40s' in the row '%s' is no distance; a matrix holds "
                                      "numbers, or NA for one that is missing",
                                      cells[i], name);
    for (size_t i = 0; r->decimal_comma && !r->seen.fraction && i < size; i++)
        note_spelling(&r->seen, cells[i], line);
    const size_t needed = r->matrix->width ? r->matrix->width : index;
    if (size < needed)
        return INQ_SOURCE_FAIL_AT(r->source, line, 0,
                                  "the row '%s' has %zu distances and needs %zu; write NA for one "
                                  "that is missing",
                                  name, size, needed);
    for (; r->header && size > r->header_size; size--)
        if (*cells[size - 1])
            return INQ_SOURCE_FAIL_AT(r->source, line, 0,
                                      "the row '%s' has more distances than the header has names; "
                                      "give each column its name",
                                      name);
    while (!r->header && size > needed && !*cells[size - 1])
        size--;
    return inq_matrix_add(
        r->matrix, r->source,
        (inq_matrix_row){.name = name, .entries = r->entries.at, .size = size, .line = line});
}

static bool all_entries(const csv_matrix_reader *r, char *const *cells, size_t size)
{
    double entry;
    for (size_t i = 0; i < size; i++)
        if (!inq_matrix_parse(cells[i], r->decimal_comma, &entry))
            return false;
    return true;
}

/* Whether two rows start with two names and a number, as `mash dist` writes them. */
static bool lists_pairs(const csv_matrix_reader *r, char *const *second, size_t second_size)
{
    return second_size >= 3 && second_size == r->first.size && !all_entries(r, second + 1, 1) &&
           all_entries(r, second + 2, 1) && strcmp(second[0], r->first.at[1]) != 0;
}

/* Decides what the first row is, given the second, which a matrix of one item may lack. */
static inq_status decide_first_row(csv_matrix_reader *r, char *const *second, size_t second_size)
{
    if (lists_pairs(r, second, second_size))
        return INQ_SOURCE_FAIL(
            r->source, "this has one pair a line, so it is no matrix; name the format pairs");
    char *const *first = r->first.at;
    const size_t size = r->first.size;
    const bool numbers = all_entries(r, first + 1, size - 1);
    const bool corner = !*first[0] || (second && size > 1 && strcmp(second[0], first[1]) == 0);
    const bool no_corner = second && strcmp(second[0], first[0]) == 0 && second_size == size + 1;
    double number;
    if (numbers && corner && inq_number_parse(first[0], r->decimal_comma, &number))
        return INQ_SOURCE_FAIL_AT(r->source, r->first_line, 0,
                                  "the matrix has no names; put them in a first row or column");
    r->decided = r->rows_are_named = true;
    if (numbers && !corner && !no_corner)
        return r->title_line
                   ? INQ_SOURCE_FAIL_AT(r->source, r->first_line, 0,
                                        "rows without distances come before this one; "
                                        "remove them if they are titles, or else write NA")
                   : add_row(r, first, size, r->first_line);

    /* Without a corner, rows of numbers alone take their names from the header. */
    r->rows_are_named = corner || no_corner || !second || !all_entries(r, second, second_size);
    const bool skip = corner || (r->rows_are_named && !no_corner);
    r->header = first + skip;
    r->header_size = size - skip;
    if (r->title_line)
        INQ_TRY(
            INQ_SOURCE_NOTE(r->source, r->first_line,
                            "this row is taken for the header, and what is above it for a title"));
    return inq_matrix_allow(r->source, r->header_size);
}

static void drop_first_row(csv_matrix_reader *r)
{
    while (r->first.size)
        inq_free(r->first.at[--r->first.size]);
}

static inq_status visit(void *context, char *const *cells, size_t size)
{
    csv_matrix_reader *r = context;
    const size_t line = inq_source_line_number(r->source);
    size_t filled = size;
    while (!*cells[filled - 1])
        filled--;

    /* A single cell is a title, unless it is the first row of a lower triangle. */
    const bool continues_triangle =
        *cells[0] && (filled == 2 || filled == 3) && all_entries(r, cells + 1, filled - 1);
    if (!r->decided && r->first.size == 1 && !continues_triangle) {
        drop_first_row(r);
        r->title_line = r->first_line;
    }
    if (r->first.size == 0) {
        r->first_line = line;
        INQ_TRY(INQ_RESIZE(r->first, filled));
        for (size_t i = 0; i < filled; i++)
            INQ_TRY(inq_string_copy(cells[i], &r->first.at[i]));
        return INQ_OK;
    }
    if (!r->decided)
        INQ_TRY(decide_first_row(r, cells, size));
    return add_row(r, cells, size, line);
}

static void reader_clear(csv_matrix_reader *r)
{
    drop_first_row(r);
    INQ_FREE(r->first.at, r->entries.at);
}

inq_status inq_csv_matrix_read(inq_source *source, inq_csv_start start, inq_matrix *matrix)
{
    INQ_AUTO_CLEAR(reader_clear) csv_matrix_reader r = {.source = source, .matrix = matrix};
    r.decimal_comma = start.delimiter != ',';
    INQ_TRY(inq_csv_read_from(source, start, visit, &r));
    if (!r.decided && r.first.size)
        INQ_TRY(decide_first_row(&r, NULL, 0));
    const size_t rows = matrix->rows.size, columns = INQ_MAX(r.header_size, matrix->width);
    if (rows == 0 || rows < columns)
        return INQ_SOURCE_FAIL(source,
                               "the file ends after %zu rows of a matrix with %zu "
                               "columns; each item needs a row with its name in front",
                               rows, columns);
    if (r.seen.line && r.seen.whole && !r.seen.fraction)
        return INQ_SOURCE_FAIL_AT(source, r.seen.line, 0,
                                  "'%s' could be thousands or a fraction; save the matrix without "
                                  "thousands separators, or with four decimals",
                                  r.seen.grouped);
    return INQ_OK;
}
