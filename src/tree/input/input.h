/* The inside of an input, for the readers that input.c lists. */
#pragma once

#include "base/text.h"
#include "io/source.h"

#include <inquest/input.h>

typedef struct inq_sites inq_sites;
typedef struct inq_pair_list inq_pair_list;

/* What a reader holds in memory. */
typedef struct {
    inq_status (*new_oracle)(const inq_input *input, inq_oracle **oracle);
    void (*free)(void *data);
    bool has_models; /* `model` means something to it */
} inq_input_kind;

/* A reader sets `kind` and `data` first, so that they are released if it fails. */
struct inq_input {
    const inq_input_kind *kind;
    void *data;
    const inq_names *names;         /* these point into `data` */
    const inq_sites *sites;         /* or null */
    const inq_pair_list *pairs;     /* or null */
    const inq_alignment *alignment; /* or null */
    const inq_matrix *matrix;       /* or null */
    inq_model model;
    double gamma;
    inq_sequence_layout layout;
    uint64_t digest;
    inq_text description, note;
};

/* What a reader is given. */
typedef struct {
    inq_source *source;       /* the file, open and unread; null for genomes */
    const char *const *paths; /* of all the files, or null for a source of the caller's */
    size_t count;
    const inq_input_options *options;
} inq_reading;

/* Tells the caller how far the reading is, or a negative number, and lets it stop. */
static inline INQ_MUST_CHECK inq_status inq_reading_advance(const inq_reading *reading, double done)
{
    const inq_input_options *options = reading->options;
    return options->progress ? options->progress(options->context, done) : INQ_OK;
}

/* Both take their first argument over, and describe it. */
void inq_input_hold_alignment(inq_alignment *alignment, inq_input *input);
void inq_input_hold_matrix(inq_matrix *matrix, inq_input *input);

/* Sequences, which need not be aligned. */
INQ_MUST_CHECK inq_status inq_input_read_alignment(const inq_reading *reading, inq_input *input);
INQ_MUST_CHECK inq_status inq_input_read_matrix(const inq_reading *reading, inq_input *input);

/* An alignment if it starts as one, and else a matrix. */
INQ_MUST_CHECK inq_status inq_input_read_by_first_line(const inq_reading *reading,
                                                       inq_input *input);
