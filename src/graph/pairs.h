/* The pairs of vertices that are still undecided, as a symmetric matrix of bits. */
#pragma once

#include "base/bits.h"
#include "graph/graph.h"

typedef struct {
    uint32_t size;
    size_t words; /* in a row */
    uint64_t *rows;
    uint32_t *left; /* in each row */
    uint64_t total; /* of all rows, so twice the pairs */
} inq_pairs;

/* All pairs of at most 2^bits vertices. Clear them even after a failure. */
INQ_MUST_CHECK inq_status inq_pairs_init(inq_pairs *pairs, uint32_t vertices, int bits);
void inq_pairs_clear(inq_pairs *pairs);

/* Both have the same size. */
void inq_pairs_assign(inq_pairs *pairs, const inq_pairs *from);

static inline const uint64_t *inq_pairs_row(const inq_pairs *pairs, uint32_t vertex)
{
    return pairs->rows + vertex * pairs->words;
}

/* How many of the vertex's undecided pairs end in `set`. */
uint32_t inq_pairs_within(const inq_pairs *pairs, uint32_t vertex, const uint64_t *set);

/* Decides those. */
void inq_pairs_decide_within(inq_pairs *pairs, uint32_t vertex, const uint64_t *set);

/* The same by words, in the vertex's row only: the caller keeps the matrix symmetric. */
void inq_pairs_decide_row(inq_pairs *pairs, uint32_t vertex, const uint64_t *set);

void inq_pairs_decide(inq_pairs *pairs, uint32_t a, uint32_t b);
void inq_pairs_decide_edges(inq_pairs *pairs, const inq_graph *graph);

/* The first vertex with the most undecided pairs. */
uint32_t inq_pairs_busiest(const inq_pairs *pairs);

/* A guess of the work done: the undecided pairs fall by a share with each question. */
double inq_pairs_progress(const inq_pairs *pairs);
