/* Which columns of a table of profiles are loci, and which names the samples. */
#pragma once

#include "tree/input/readers.h"
#include "tree/input/table.h"

/* All zeros is empty. */
typedef struct {
    inq_names *names;
    inq_indices columns; /* by locus */
    size_t width;        /* of a row */
    size_t name_column;
    bool is_typing; /* the header is that of a typing program */
} inq_loci;

/* Whether a typing program heads its first column so. */
bool inq_starts_typing_header(inq_table_cell cell);

/* `header` has a heading for each cell of `first_row`, and stood at `line`. The columns that are
 * left out go into the input's note. */
INQ_MUST_CHECK inq_status inq_loci_find(const inq_reading *reading, const char *const *header,
                                        size_t width, size_t line, const char *const *first_row,
                                        inq_input *input, inq_loci *loci);
void inq_loci_clear(inq_loci *loci);
