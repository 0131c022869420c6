/* Rows of cells, as spreadsheets save them. */
#pragma once

#include "base/memory.h"
#include "io/source.h"

/* The cells are trimmed and unquoted, and valid during the call. Rows of blank cells are passed
 * over, and inq_source_line_number() is the row's last line. */
typedef inq_status (*inq_csv_visitor)(void *context, char *const *cells, size_t size);

/* Tab, semicolon or comma, whichever splits most of the first lines outside quotes; in a near tie
 * the earlier of these, since commas may be decimal. 0 if none splits a line. */
char inq_csv_delimiter(const char *head);

INQ_MUST_CHECK inq_status inq_csv_read(inq_source *source, char delimiter, inq_csv_visitor visit,
                                       void *context);

/* Rows that are kept, all as wide as the first. Zeros are an empty table. */
typedef struct {
    size_t width;
    INQ_ARRAY(char) bytes;    /* the cells, each with its zero */
    INQ_ARRAY(size_t) starts; /* of each cell */
} inq_csv_table;

void inq_csv_table_clear(inq_csv_table *table);

/* Fills a short row up with blank cells. A long one is an error at the source's line. */
INQ_MUST_CHECK inq_status inq_csv_table_add(inq_csv_table *table, inq_source *source,
                                            char *const *cells, size_t size);

static inline const char *inq_csv_cell(const inq_csv_table *table, size_t row, size_t column)
{
    return table->bytes.at + table->starts.at[row * table->width + column];
}
