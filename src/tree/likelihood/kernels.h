/* The inner loops of Felsenstein's pruning, in single precision.
 *
 * Sites go in blocks of 16, one in each lane of a vector. A block is evaluated at one rate or, for
 * the gamma distribution, at four; each such evaluation is a slice. A partial holds the likelihood
 * of a subtree given each state at one point. For each slice it has a row for each state, and then
 * a row of integers: the power of two by which that site's entries are to be multiplied. A
 * slice in which the subtree has only gaps is marked as blank, and is neither filled nor read. */
#pragma once

#include "tree/likelihood/model.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum {
    INQ_LANES = 16,
    INQ_UNKNOWN_STATE = INQ_MOST_STATES, /* a gap or an ambiguity code */
};

typedef struct {
    _Alignas(64) float lane[INQ_LANES];
} inq_row;

typedef struct {
    const inq_substitution *model;
    size_t blocks;
    uint32_t categories;   /* slices in a block: 1 or INQ_CATEGORIES */
    bool by_block;         /* each block has a rate of its own; there is one category */
    const float *rates;    /* of each block, or else of each category */
    const float *speeds;   /* each rate times minus each eigenvalue but 0, in inq_speed_rows() */
    const double *weights; /* of each site */
    inq_row *scratch;      /* inq_scratch_rows() of them, for one thread */
} inq_site_model;

static inline size_t inq_partial_rows(const inq_site_model *sites)
{
    return sites->blocks * sites->categories * (sites->model->states + 1);
}

static inline size_t inq_rate_count(const inq_site_model *sites)
{
    return sites->by_block ? sites->blocks : sites->categories;
}

static inline size_t inq_speed_rows(const inq_site_model *sites)
{
    return (inq_rate_count(sites) * (sites->model->states - 1) + INQ_LANES - 1) / INQ_LANES;
}

static inline size_t inq_scratch_rows(const inq_site_model *sites)
{
    return 4 * inq_speed_rows(sites);
}

/* These two take the row of a slice's scales. */
static inline bool inq_slice_is_blank(const inq_row *scales)
{
    int32_t first;
    memcpy(&first, scales, sizeof first);
    return first == INT32_MIN;
}

static inline void inq_slice_set_blank(inq_row *scales)
{
    memcpy(scales, &(int32_t){INT32_MIN}, sizeof(int32_t));
}

/* What lies beyond one end of an edge: a sequence, a partial, or the product of two. */
typedef struct {
    const inq_row *first, *second;
    const uint8_t *sequence;
} inq_side;

/* Of the log-likelihood, by the length of an edge. */
typedef struct {
    double slope, curvature;
} inq_derivatives;

/* Sets of kernels differ only in rounding, and in that only if one fuses its multiplications. */
typedef struct {
    /* The partial of a side, at the other end of its edge. */
    void (*send)(const inq_site_model *sites, inq_side side, double length, inq_row *partial);

    /* Fills a table, as large as a partial, that gives the likelihood for any length of an edge. */
    void (*join)(const inq_site_model *sites, inq_side a, inq_side b, inq_row *table);
    inq_derivatives (*derive)(const inq_site_model *sites, const inq_row *table, double length);

    /* The log-likelihood. Also that of each site, unless `by_site` is null. */
    double (*score)(const inq_site_model *sites, const inq_row *table, double length,
                    double *by_site);

    /* Sends `near` along an edge as send() does, and estimates the log-likelihood with `subtree`
     * attached half-way. `from_far` is what `far` sends. Leaves out the blocks in which the subtree
     * is blank. For rates by block only. */
    double (*graft)(const inq_site_model *sites, inq_side near, inq_side far,
                    const inq_row *from_far, const inq_row *subtree, double length,
                    inq_row *partial);

    /* Adds an edge's part of the gradient, given its table. For nucleotides only. */
    void (*add_gradient)(const inq_site_model *sites, inq_side a, inq_side b, const inq_row *table,
                         double length, inq_gradient *gradient);

    /* For parsimony: combines the sets a and b, each of so many rows. Unless `subtree` is null, it
     * returns the changes that attaching that set between the result and `far` would add. */
    uint32_t (*fitch)(size_t states, size_t rows, const inq_row *a, const inq_row *b,
                      const inq_row *far, const inq_row *subtree, inq_row *set);
} inq_pruning_kernels;

extern const inq_pruning_kernels inq_portable_pruning;
#ifdef __x86_64__
extern const inq_pruning_kernels inq_avx2_pruning, inq_avx512_pruning;
#endif

/* The fastest that this processor can run. */
const inq_pruning_kernels *inq_fastest_pruning(void);
