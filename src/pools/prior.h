/* The prior over findings, with its parameters.
 *
 * The numbers of single findings and of pairs each have a prior of 1 / (1 + number). The ends of
 * the pairs are drawn from Pólya's urn, in which an item has `shape` plus its degree: with a small
 * shape a few hubs take most of them, and with a large one all items are alike. Weights are
 * geometric. */
#pragma once

#include "base/random.h"
#include "pools/model.h"

typedef struct {
    uint32_t items, singles, pairs;
    uint32_t *degree;      /* by item; the caller owns it */
    uint64_t extra_weight; /* beyond 1 for each finding */
    double shape;
    double heavier; /* the chance that a weight is one more */
} inq_pools_prior;

static inline double inq_pools_single_odds(const inq_pools_prior *prior)
{
    const double found = prior->singles;
    return (found + 1) * (found + 1) / ((found + 2) * INQ_MAX(prior->items - found, 1));
}

/* The odds of one more pair are this, times inq_pools_share() of each end. */
static inline double inq_pools_pair_scale(const inq_pools_prior *prior)
{
    const double found = prior->pairs, urn = prior->items * prior->shape + 2 * found;
    return 2 * (found + 1) * (found + 1) / ((found + 2) * urn * (urn + 1));
}

static inline double inq_pools_share(const inq_pools_prior *prior, uint32_t item)
{
    return prior->shape + prior->degree[item];
}

/* Draws `shape` and `heavier` anew, given the findings. */
void inq_pools_prior_resample(inq_pools_prior *prior, inq_random *random);

/* How the answers compare with the loads. */
typedef struct {
    double all[2], wrong[2]; /* for pools without a load, and with one */
    double excess;           /* by how much the wrong ones are off, beyond 1 each */
} inq_pools_misfit;

/* Draws the rates of error anew, given the misfit. */
void inq_pools_noise_resample(inq_pools_noise *noise, const inq_pools_misfit *misfit, bool counts,
                              inq_random *random);

/* Draws an index in proportion to `weights`, whose sum is `total`. */
size_t inq_pools_draw(const double *weights, size_t size, double total, inq_random *random);
