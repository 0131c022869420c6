/* The best alignment of two stretches of sequence, by dynamic programming. */
#pragma once

#include "base/memory.h"
#include "tree/unaligned/scoring.h"

enum {
    INQ_GOTOH_ZERO = 8192, /* is added to stored scores, so that a lane of 0 loses to them all */
};

typedef enum {
    INQ_START_FIXED,    /* at the first letter of both stretches */
    INQ_START_FREE,     /* one may overhang or both be clipped, at a cost that is not by length */
    INQ_START_ANYWHERE, /* at no cost */
} inq_start;

typedef struct {
    int32_t a, b; /* letters of each stretch that lie before it */
    int32_t score;
} inq_scored_cell;

/* An alignment, in parts that need not be in order. */
typedef struct {
    INQ_ARRAY(inq_segment) segments;
    uint32_t gaps; /* runs of them */
} inq_path;

static inline void inq_path_empty(inq_path *path)
{
    path->segments.size = path->gaps = 0;
}

/* All zeros is empty. It keeps its memory from pair to pair. */
typedef struct {
    const inq_scoring *scoring;
    inq_codes a, b;
    inq_start start;
    size_t stride;  /* between rows of `cells` */
    int32_t best;   /* of all scores */
    int16_t *cells; /* into `memory` */
    INQ_ARRAY(int16_t) memory;
} inq_gotoh;

/* Scores every pair of prefixes. The product of the sizes must not exceed INQ_MOST_CELLS. */
INQ_MUST_CHECK inq_status inq_gotoh_fill(inq_gotoh *gotoh, const inq_scoring *scoring, inq_codes a,
                                         inq_codes b, inq_start start);

static inline inq_scored_cell inq_gotoh_cell(const inq_gotoh *gotoh, int32_t a, int32_t b)
{
    return (inq_scored_cell){a, b,
                             gotoh->cells[(size_t)a * gotoh->stride + (size_t)b] - INQ_GOTOH_ZERO};
}

/* After both stretches; where the score is best; and where it is best if the end is
 * as free as INQ_START_FREE leaves the start. */
inq_scored_cell inq_gotoh_corner(const inq_gotoh *gotoh);
inq_scored_cell inq_gotoh_peak(const inq_gotoh *gotoh);
inq_scored_cell inq_gotoh_free_end(const inq_gotoh *gotoh);

/* Adds the alignment that ends at this cell, from its last segment to its first. The stretches
 * start at `a` and `b` in the path. */
INQ_MUST_CHECK inq_status inq_gotoh_trace(const inq_gotoh *gotoh, inq_scored_cell end, int32_t a,
                                          int32_t b, inq_path *path);
