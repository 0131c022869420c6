/* Rows of cells, as spreadsheets save them. */
#pragma once

#include "io/source.h"

/* The cells are trimmed and unquoted, and valid during the call. Rows of blank cells are passed
 * over, and inq_source_line_number() is the row's last line. */
typedef inq_status (*inq_csv_visitor)(void *context, char *const *cells, size_t size);

/* Tab, semicolon or comma, whichever splits most of the first lines outside quotes; in a near tie
 * the earlier of these, since commas may be decimal. 0 if none splits a line. */
char inq_csv_delimiter(const char *head);

INQ_MUST_CHECK inq_status inq_csv_read(inq_source *source, char delimiter, inq_csv_visitor visit,
                                       void *context);
