/* About how many columns two sequences share, in a time that does not grow with their length. */
#pragma once

#include "tree/alignment/alignment.h"

enum {
    INQ_SAMPLED_WORDS = 8, /* one cache line */
};

/* Which of a sample of the columns a sequence has. */
typedef struct {
    uint64_t known[INQ_SAMPLED_WORDS];
} inq_column_sample;

typedef struct {
    inq_column_sample *samples; /* release with inq_free() */
    double stride;              /* the columns that each sampled one stands for */
} inq_overlaps;

/* Leaves `samples` null if no sequence has gaps to speak of. */
INQ_MUST_CHECK inq_status inq_overlaps_sample(const inq_alignment *alignment,
                                              inq_overlaps *overlaps);

/* Never 0, since the sample may miss a slight overlap. */
double inq_overlaps_estimate(const inq_overlaps *overlaps, uint32_t a, uint32_t b);
