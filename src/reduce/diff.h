/* A unified diff, as git, diff -u and Subversion write it, and the diff of some of its hunks. */
#pragma once

#include "base/text.h"

/* Offsets into the diff. A change without hunks, such as a renaming, counts as one with no text. */
typedef struct {
    size_t message_begin, message_end; /* what precedes the first file of its commit */
    size_t header_begin, header_end;   /* of its file */
    size_t begin, end;
    size_t start_begin, start_end; /* the digits of its first line's number in the new file */
    int64_t start;
    int64_t growth, earlier_growth; /* lines that it adds, and that the file's earlier hunks do */
} inq_hunk;

/* All zeros is empty. */
typedef struct {
    const inq_text *text;
    INQ_ARRAY(inq_hunk) hunks;
    inq_indices files; /* for each hunk */
} inq_diff;

/* Borrows `text`. INQ_BAD_INPUT if it has no change, or a hunk has too few lines. */
INQ_MUST_CHECK inq_status inq_diff_read(const inq_text *text, inq_diff *diff);
void inq_diff_clear(inq_diff *diff);

/* False for a document or program that only quotes a diff. */
bool inq_diff_is_whole_file(const inq_diff *diff);

/* `hunks` ascend. Each keeps the message of its commit, or else what precedes the first file. */
void inq_diff_write(const inq_diff *diff, const uint32_t *hunks, size_t size, inq_text *text);
