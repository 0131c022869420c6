/* Records as sets of terms, with an index from each term to its records. */
#pragma once

#include "base/text.h"

/* All zeros is empty. */
typedef struct {
    inq_indices terms;  /* record after record, each with its rarest first */
    size_t *starts;     /* of each record's terms, and the end of the last */
    uint32_t *postings; /* term after term, the records that have it, ascending */
    size_t *posting_starts;
    float *weights; /* of each term: the square of its inverse document frequency */
    float *scales;  /* of each record: the inverse of its length as a vector */
    uint32_t term_count;
} inq_term_index;

/* Adds the item's further fields with `separator` between them, or else its name. */
void inq_text_add_record(inq_text *text, const inq_items *items, uint32_t item,
                         const char *separator);

/* `texts` may be null. Clear the index even after a failure. */
INQ_MUST_CHECK inq_status inq_term_index_build(inq_term_index *index, const inq_items *items,
                                               const char *const *texts);
void inq_term_index_clear(inq_term_index *index);
