/* The cells of a CSV file that belongs to its user: what they add or rearrange is kept. */
#pragma once

#include "base/text.h"

typedef struct {
    INQ_ARRAY(size_t) cells; /* where each starts in `bytes` */
    size_t line;             /* in the file as it was read */
    bool holds_names;
} inq_grid_row;

/* All zeros is an empty grid. */
typedef struct {
    INQ_ARRAY(char) bytes;
    INQ_ARRAY(inq_grid_row) rows;
    size_t width; /* of the longest row */
    char delimiter;
    bool has_escapes; /* the last write could not spell out some name */
} inq_grid;

/* The cells keep the bytes of whatever code page the file was saved in. `known_cell` is a regular
 * expression for the end of some cell. What follows it is the delimiter, however many commas and
 * semicolons the other cells hold. */
INQ_MUST_CHECK inq_status inq_grid_read(inq_grid *grid, const char *path, const char *known_cell);

/* Where these columns meet a row that holds names, a cell is written so that a spreadsheet shows it
 * as it is. Other cells are the user's, and are not changed. */
INQ_MUST_CHECK inq_status inq_grid_write(inq_grid *grid, const inq_indices *name_columns,
                                         const char *path);
void inq_grid_clear(inq_grid *grid);

/* Empty past the row's end. Valid until a cell is added. */
const char *inq_grid_cell(const inq_grid *grid, size_t row, size_t column);

INQ_MUST_CHECK inq_status inq_grid_add_row(inq_grid *grid);
INQ_MUST_CHECK inq_status inq_grid_set(inq_grid *grid, size_t row, size_t column,
                                       const char *content);
