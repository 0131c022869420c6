/* The formats of trees, alignments and matrices. */
#pragma once

#include "base/text.h"
#include "tree/alignment/sequences.h"
#include "tree/format/rows.h"
#include "tree/matrix.h"

#include <string.h>

/* Fills a tree that has names and no nodes. */
INQ_MUST_CHECK inq_status inq_newick_read(inq_source *source, inq_tree *tree);
void inq_newick_write(const inq_tree *tree, inq_text *text);
void inq_tree_write_json(const inq_tree *tree, inq_text *text);

INQ_MUST_CHECK inq_status inq_fasta_read(inq_sequences *sequences);
INQ_MUST_CHECK inq_status inq_phylip_read(inq_sequences *sequences);
INQ_MUST_CHECK inq_status inq_stockholm_read(inq_sequences *sequences);
INQ_MUST_CHECK inq_status inq_clustal_read(inq_sequences *sequences);
INQ_MUST_CHECK inq_status inq_a3m_read(inq_sequences *sequences);

/* Reads a line of a name and letters. A name first seen in the block that starts at `block_line`
 * may not come again in that block. */
INQ_MUST_CHECK inq_status inq_block_read_line(inq_sequences *sequences, char *line,
                                              size_t block_line);

bool inq_starts_as_phylip_alignment(const char *head);

INQ_MUST_CHECK inq_status inq_phylip_matrix_read(inq_source *source, inq_matrix *matrix);
INQ_MUST_CHECK inq_status inq_csv_matrix_read(inq_source *source, inq_csv_start start,
                                              inq_matrix *matrix);

/* INQ_BAD_INPUT if the start of the source shows a known format that none of those takes. */
INQ_MUST_CHECK inq_status inq_refuse_other_formats(const inq_source *source, const char *head);

enum {
    INQ_SUPPORT_DIGITS = 3
};

static inline bool inq_is_blank(const char *line)
{
    return !line[strspn(line, " \t")];
}

/* Where a PHYLIP name ends: after ten characters if it is strict, and else after one word. */
char *inq_phylip_name_end(char *line, bool strict);

/* As inq_matrix_read(), for a table whose start is known. */
INQ_MUST_CHECK inq_status inq_matrix_read_table(inq_source *source, inq_csv_start start,
                                                inq_matrix **matrix);
