/* A sheet as its file has it, for the black box that fills and reads its rows. */
#pragma once

#include <inquest/box.h>

#include "base/table.h"
#include "oracle/key.h"
#include "oracle/person/grid.h"

/* The columns of every sheet. */
typedef enum {
    INQ_SHEET_ID,
    INQ_SHEET_ROUND,
    INQ_SHEET_ANSWER,
    INQ_SHEET_PLAN,
    INQ_SHEET_QUESTION,
    INQ_SHEET_COLUMNS
} inq_sheet_field;

#define INQ_SHEET_RECORD "record"

/* Before a wire's name, which alone could be another heading, or a date to a spreadsheet. */
#define INQ_SHEET_VALUE_OF "value of "

struct inq_sheet {
    char *path;
    const char *headings[INQ_SHEET_COLUMNS];
    inq_grid grid;
    size_t header, columns[INQ_SHEET_COLUMNS];
    inq_indices item_columns;   /* the question's, then "items 2", "items 3" and so on */
    inq_indices record_columns; /* likewise, for the text of records that are compared */
    inq_indices value_columns;  /* of an answer with a value for each wire */
    inq_table hashes;
    INQ_ARRAY(size_t) rows; /* by hash; of rows with the same hash, one that has an answer */
    uint64_t last_serial, last_round;

    char plan[64];
    uint64_t salt;  /* in every hash, so that another black box's or check's rows never match */
    bool fresh;     /* no later run may rest on its answers, once it has finished */
    bool makes_map; /* no later update may rest on them */

    /* The black box's. */
    const inq_items *items;
    inq_names *lines; /* of the items */
    inq_key_maker keys;
    inq_indices used; /* the serial number of each row that has given an answer */
    bool has_changed; /* some cell differs from the file's */
    const char *pipetting_path;
    uint32_t wells;
};

#define INQ_SHEET_FAIL(sheet, row, ...)                                                 \
    (inq_message_set(__VA_ARGS__), INQ_FAIL(INQ_BAD_INPUT, "%s:%zu: %s", (sheet)->path, \
                                            (sheet)->grid.rows.at[row].line, inq_message()))

static inline const char *inq_sheet_cell(const inq_sheet *sheet, size_t row, inq_sheet_field field)
{
    return inq_grid_cell(&sheet->grid, row, sheet->columns[field]);
}

static inline const char *inq_sheet_heading(const inq_sheet *sheet, size_t column)
{
    return inq_grid_cell(&sheet->grid, sheet->header, column);
}

bool inq_sheet_is_answered(const inq_sheet *sheet, size_t row);

/* Whether this question has a row, with an answer or without. */
bool inq_sheet_has(const inq_sheet *sheet, inq_key key);

/* The column with this heading, or the row of this question. Each is added if there is none. */
INQ_MUST_CHECK inq_status inq_sheet_column(inq_sheet *sheet, const char *heading, size_t *column);
INQ_MUST_CHECK inq_status inq_sheet_row(inq_sheet *sheet, inq_key key, size_t *row);

INQ_MUST_CHECK inq_status inq_sheet_save(inq_sheet *sheet);
