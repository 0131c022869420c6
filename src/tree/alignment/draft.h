/* An alignment while it is read. Letters are packed as they arrive, at five bits each, since only
 * the whole file shows whether they are nucleotides or amino acids. */
#ifndef INQ_TREE_ALIGNMENT_DRAFT_H
#define INQ_TREE_ALIGNMENT_DRAFT_H

#include "base/memory.h"
#include "io/source.h"
#include "tree/alignment/alignment.h"

enum {
    INQ_LETTER_BITS = 5,
    INQ_DOT = 27, /* the code of '.' */
};

/* 64 columns, as the bit planes of each letter's place in the alphabet; 0 is a gap. */
typedef struct {
    uint64_t plane[INQ_LETTER_BITS];
} inq_letters;

typedef struct {
    size_t start, room; /* its run of the draft's words */
    size_t columns;
    size_t line; /* where its name stands */
} inq_draft_row;

typedef struct {
    inq_source *source;
    size_t line; /* the one being read, for messages */
    inq_names *names;
    INQ_ARRAY(inq_draft_row) rows;
    INQ_ARRAY(inq_letters) words; /* one block, which goes back to the system whole */
} inq_draft;

#define INQ_DRAFT_FAIL(draft, ...) \
    INQ_SOURCE_FAIL_AT((draft)->source, (draft)->line, 0, __VA_ARGS__)

/* The next line, with the draft's line number following it. */
INQ_MUST_CHECK inq_status inq_draft_line(inq_draft *draft, char **line);

/* Starts a sequence, and refuses a name that is empty or taken. */
INQ_MUST_CHECK inq_status inq_draft_add_row(inq_draft *draft, const char *name);

/* Makes room for this many more columns of a sequence. */
INQ_MUST_CHECK inq_status inq_draft_reserve(inq_draft *draft, size_t row, size_t more);

/* Adds the letters and gaps of `text` to a sequence, passing over white space. */
INQ_MUST_CHECK inq_status inq_draft_extend(inq_draft *draft, size_t row, const char *text);

/* The columns that `text` would add, or SIZE_MAX if it holds what no sequence can. */
size_t inq_draft_measure(const char *text);

/* Refuses a sequence that is not as long as the first. */
INQ_MUST_CHECK inq_status inq_draft_check_length(const inq_draft *draft, size_t row);

/* Fills an empty alignment, which takes over the names. */
INQ_MUST_CHECK inq_status inq_draft_finish(inq_draft *draft, inq_alignment *alignment);
void inq_draft_clear(inq_draft *draft);

/* The readers, in format/. */
INQ_MUST_CHECK inq_status inq_fasta_read(inq_draft *draft);
INQ_MUST_CHECK inq_status inq_phylip_read(inq_draft *draft);
INQ_MUST_CHECK inq_status inq_stockholm_read(inq_draft *draft);

#endif
