#include "oracle/person/grid.h"

#include "io/csv.h"
#include "io/quote.h"

#include <glib.h>
#include <string.h>

inq_status inq_grid_add_row(inq_grid *grid)
{
    if (grid->bytes.size == 0)
        INQ_TRY(INQ_PUSH(grid->bytes, '\0')); /* where empty cells point */
    return INQ_PUSH(grid->rows, (inq_grid_row){.first = grid->cells.size});
}

static inq_status lengthen(inq_grid *grid, inq_grid_row *row, size_t size)
{
    const size_t end = grid->cells.size;
    const size_t first = row->first + row->size == end ? row->first : end;
    INQ_TRY(INQ_RESIZE(grid->cells, first + size));
    if (first != row->first)
        memcpy(grid->cells.at + first, grid->cells.at + row->first, row->size * sizeof(size_t));
    row->first = first;
    row->size = size;
    grid->width = INQ_MAX(grid->width, size);
    return INQ_OK;
}

inq_status inq_grid_set(inq_grid *grid, size_t row, size_t column, const char *content)
{
    inq_grid_row *r = &grid->rows.at[row];
    if (column >= r->size)
        INQ_TRY(lengthen(grid, r, column + 1));
    const size_t start = grid->bytes.size;
    INQ_TRY(INQ_APPEND(grid->bytes, content, strlen(content) + 1));
    grid->cells.at[r->first + column] = start;
    return INQ_OK;
}

const char *inq_grid_cell(const inq_grid *grid, size_t row, size_t column)
{
    const inq_grid_row *r = &grid->rows.at[row];
    return column < r->size ? grid->bytes.at + grid->cells.at[r->first + column] : "";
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

inq_status inq_grid_read(inq_grid *grid, inq_source *source)
{
    const char *head;
    INQ_TRY(inq_source_peek(source, &head));
    grid->delimiter = inq_csv_delimiter(head);
    return inq_csv_read(source, grid->delimiter ? grid->delimiter : ',', add_cells,
                        &(grid_reader){grid, source});
}

static void write_cell(const char *cell, bool is_name, inq_text *text)
{
    g_autofree char *guarded =
        is_name && *cell && strchr("=+-@", *cell) ? g_strconcat("'", cell, NULL) : NULL;
    const char *content = guarded ? guarded : cell;
    if (strpbrk(content, ",;\t\n\""))
        inq_quote_csv(text, content);
    else
        inq_text_add(text, content);
}

inq_status inq_grid_write(const inq_grid *grid, const inq_indices *name_columns, const char *path)
{
    bool *holds_names;
    INQ_TRY(INQ_NEW(holds_names, grid->width));
    for (size_t i = 0; i < name_columns->size; i++)
        holds_names[name_columns->at[i]] = true;

    inq_text text = {0};
    for (size_t i = 0; i < grid->bytes.size && text.size == 0; i++)
        if (grid->bytes.at[i] & 0x80)
            inq_text_add(&text, "\xef\xbb\xbf"); /* without which Excel misreads UTF-8 */
    for (size_t row = 0; row < grid->rows.size; row++) {
        for (size_t column = 0; column < grid->rows.at[row].size; column++) {
            if (column)
                inq_text_add_char(&text, grid->delimiter ? grid->delimiter : ',');
            write_cell(inq_grid_cell(grid, row, column), holds_names[column], &text);
        }
        inq_text_add_char(&text, '\n');
    }
    const inq_status status =
        text.status == INQ_OK ? inq_file_write(path, inq_text_string(&text)) : text.status;
    inq_free(text.at);
    inq_free(holds_names);
    return status;
}

void inq_grid_clear(inq_grid *grid)
{
    inq_free(grid->bytes.at);
    inq_free(grid->cells.at);
    inq_free(grid->rows.at);
    *grid = (inq_grid){0};
}
