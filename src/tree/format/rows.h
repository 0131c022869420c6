/* The rows of a table, whose first line may have been taken from its source already. */
#pragma once

#include "io/csv.h"

#include <string.h>

typedef struct {
    char delimiter;
    const char *first_line; /* or null */
} inq_csv_start;

static inline INQ_MUST_CHECK inq_status inq_csv_read_from(inq_source *source, inq_csv_start start,
                                                          inq_csv_visitor visit, void *context)
{
    if (start.first_line) {
        g_autoptr(inq_source) line = NULL;
        INQ_TRY(inq_source_from_memory(inq_source_name(source), start.first_line,
                                       strlen(start.first_line), &line));
        INQ_TRY(inq_csv_read(line, start.delimiter, visit, context));
    }
    return inq_csv_read(source, start.delimiter, visit, context);
}
