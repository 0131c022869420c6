/* An alignment while it is read. Letters are packed as they arrive, at five bits each, since only
 * the whole file shows whether they are nucleotides or amino acids. */
#pragma once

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
    size_t start, room; /* its run of `words` */
    size_t columns;
    size_t line; /* where its name stands */
} inq_sequence;

typedef struct {
    inq_source *source;
    const char *format;
    size_t line;     /* the one being read, for messages */
    bool has_digits; /* in place of letters; 0 is kept as A, 1 as B and so on */
    inq_names *names;
    INQ_ARRAY(inq_sequence) rows;
    INQ_ARRAY(inq_letters) words; /* one block, which goes back to the system whole */
} inq_sequences;

#define INQ_SEQUENCES_FAIL(sequences, ...) \
    INQ_SOURCE_FAIL_AT((sequences)->source, (sequences)->line, 0, __VA_ARGS__)

/* The next line; its number is kept for messages. */
INQ_MUST_CHECK inq_status inq_sequences_line(inq_sequences *sequences, char **line);

/* Starts a sequence, and refuses a name that is empty or taken. */
INQ_MUST_CHECK inq_status inq_sequences_add_row(inq_sequences *sequences, const char *name);

/* Makes room for this many more columns of a sequence. */
INQ_MUST_CHECK inq_status inq_sequences_reserve(inq_sequences *sequences, size_t row, size_t more);

/* Adds the letters and gaps of `text` to a sequence, passing over white space. */
INQ_MUST_CHECK inq_status inq_sequences_extend(inq_sequences *sequences, size_t row,
                                               const char *text);

/* The columns that `text` would add, or SIZE_MAX if it holds what no sequence can. */
size_t inq_sequences_measure(const inq_sequences *sequences, const char *text);

/* Both refuse an empty sequence, and the second one that is not as long as the first. */
INQ_MUST_CHECK inq_status inq_sequences_check_filled(const inq_sequences *sequences, size_t row);
INQ_MUST_CHECK inq_status inq_sequences_check_length(const inq_sequences *sequences, size_t row);

/* Reads at least one sequence from the source. A null format goes by the content. */
INQ_MUST_CHECK inq_status inq_sequences_read(inq_sequences *sequences, const char *format);

bool inq_sequences_are_protein(const inq_sequences *sequences);

/* The alignment takes over the names. */
INQ_MUST_CHECK inq_status inq_alignment_from_sequences(inq_sequences *sequences,
                                                       inq_alignment **alignment);

/* Fills an empty alignment, which takes over the names. */
INQ_MUST_CHECK inq_status inq_sequences_pack(inq_sequences *sequences, inq_alignment *alignment);

void inq_sequences_clear(inq_sequences *sequences);
