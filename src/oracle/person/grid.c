#include "oracle/person/grid.h"

#include "io/csv.h"
#include "io/quote.h"

#include <glib.h>
#include <string.h>

inq_status inq_grid_add_row(inq_grid *grid)
{
    if (grid->bytes.size == 0)
        INQ_TRY(INQ_PUSH(grid->bytes, '\0')); /* where empty cells point */
    return INQ_PUSH(grid->rows, (inq_grid_row){0});
}

inq_status inq_grid_set(inq_grid *grid, size_t row, size_t column, const char *content)
{
    inq_grid_row *r = &grid->rows.at[row];
    INQ_TRY(INQ_RESIZE(r->cells, INQ_MAX(r->cells.size, column + 1)));
    grid->width = INQ_MAX(grid->width, column + 1);
    const size_t start = grid->bytes.size;
    INQ_TRY(INQ_APPEND(grid->bytes, content, strlen(content) + 1));
    r->cells.at[column] = start;
    return INQ_OK;
}

const char *inq_grid_cell(const inq_grid *grid, size_t row, size_t column)
{
    const inq_grid_row *r = &grid->rows.at[row];
    return column < r->cells.size ? grid->bytes.at + r->cells.at[column] : "";
}

typedef struct {
    inq_grid *grid;
    const inq_source *source;
} grid_reader;

static inq_status add_cells(void *context, char *const *cells, size_t size)
{
    const grid_reader *reader = context;
    INQ_TRY(inq_grid_add_row(reader->grid));
    INQ_LAST(reader->grid->rows).line = inq_source_line_number(reader->source);
    for (size_t column = 0; column < size; column++)
        if (*cells[column])
            INQ_TRY(inq_grid_set(reader->grid, reader->grid->rows.size - 1, column, cells[column]));
    return INQ_OK;
}

static char find_delimiter(const char *head, const char *known_cell)
{
    g_autofree char *pattern = g_strconcat(known_cell, "\"? *([,;\t])", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int place;
    if (g_regex_match(regex, head, 0, &match) && g_match_info_fetch_pos(match, 1, &place, NULL))
        return head[place];
    return inq_csv_delimiter(head);
}

inq_status inq_grid_read(inq_grid *grid, const char *path, const char *known_cell)
{
    g_autoptr(inq_source) source = NULL;
    const char *head;
    INQ_TRY(inq_source_open(path, &source));
    INQ_TRY(inq_source_keep_code_page(source, "CSV"));
    INQ_TRY(inq_source_peek(source, &head));
    grid->delimiter = find_delimiter(head, known_cell);
    return inq_csv_read(source, grid->delimiter ? grid->delimiter : ',', add_cells,
                        &(grid_reader){grid, source});
}

static bool is_utf8(const char *cell)
{
    return g_utf8_validate(cell, -1, NULL);
}

static bool is_ascii(const char *cell)
{
    return g_str_is_ascii(cell);
}

static bool every_cell(const inq_grid *grid, bool (*test)(const char *cell))
{
    for (size_t row = 0; row < grid->rows.size; row++)
        for (size_t column = 0; column < grid->rows.at[row].cells.size; column++)
            if (!test(inq_grid_cell(grid, row, column)))
                return false;
    return true;
}

static void write_cell(inq_text *text, const char *cell)
{
    if (strpbrk(cell, ",;\t\n\""))
        inq_quote_csv(text, cell);
    else
        inq_text_add(text, cell);
}

/* Beside notes in an unknown code page, only ASCII is sure to be shown as it was meant. */
static void write_name(inq_grid *grid, inq_text *text, const char *name, bool in_code_page)
{
    const bool escapes = in_code_page && !is_ascii(name) && is_utf8(name);
    g_autoptr(GString) cell = g_string_new(inq_spreadsheet_alters(name) ? "'" : "");
    for (const char *at = name; *at; at = escapes ? g_utf8_next_char(at) : at + 1) {
        if (escapes && (*at & 0x80))
            g_string_append_printf(cell, "<U+%04X>", g_utf8_get_char(at));
        else
            g_string_append_c(cell, *at);
    }
    grid->has_escapes |= escapes;
    write_cell(text, cell->str);
}

inq_status inq_grid_write(inq_grid *grid, const inq_indices *name_columns, const char *path)
{
    INQ_AUTO bool *holds_names = NULL;
    INQ_TRY(INQ_NEW(holds_names, grid->width));
    for (size_t i = 0; i < name_columns->size; i++)
        holds_names[name_columns->at[i]] = true;

    INQ_AUTO inq_text text = {0};
    const bool in_code_page = !every_cell(grid, is_utf8);
    if (!in_code_page && !every_cell(grid, is_ascii))
        inq_text_add(&text, "\xef\xbb\xbf"); /* without which Excel misreads UTF-8 */
    for (size_t row = 0; row < grid->rows.size; row++) {
        for (size_t column = 0; column < grid->rows.at[row].cells.size; column++) {
            if (column)
                inq_text_add_char(&text, grid->delimiter ? grid->delimiter : ',');
            if (grid->rows.at[row].holds_names && holds_names[column])
                write_name(grid, &text, inq_grid_cell(grid, row, column), in_code_page);
            else
                write_cell(&text, inq_grid_cell(grid, row, column));
        }
        inq_text_add_char(&text, '\n');
    }
    INQ_TRY(text.status);
    return inq_file_write(path, inq_text_string(&text));
}

void inq_grid_clear(inq_grid *grid)
{
    for (size_t row = 0; row < grid->rows.size; row++)
        inq_free(grid->rows.at[row].cells.at);
    INQ_FREE(grid->bytes.at, grid->rows.at);
}
