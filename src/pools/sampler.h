/* A Markov chain over the weights of a shortlist of candidates, given the answers. */
#pragma once

#include <inquest/oracle.h>

#include "base/random.h"
#include "pools/model.h"

typedef struct {
    uint32_t first, second;
    bool is_late; /* it joins only after annealing */
} inq_pools_term;

/* Candidates that are not on it are taken to have no weight. */
typedef struct {
    INQ_ARRAY(inq_pools_term) terms;
    inq_pools_lists answers_of; /* by term */
    inq_pools_lists terms_of;   /* by answer */
} inq_pools_shortlist;

typedef struct {
    double present, sum, squares; /* of a term's weight: the chance of any, and two moments */
    double swapped;               /* a term of mean zero that sharpens the first */
} inq_pools_moments;

/* Sums over the samples of any number of chains. The caller owns the arrays. */
typedef struct {
    uint32_t samples;
    inq_pools_moments *terms;
    double *support;    /* by answer: its likelihood ratio for one more unit of load */
    double *propensity; /* by item: the prior odds of a pair are the product of these */
    double single_odds; /* the prior odds of an item alone */
    inq_pools_noise noise;
} inq_pools_tally;

typedef struct {
    const inq_pools_model *model;
    const inq_pools_answers *answers;
    const inq_pools_shortlist *shortlist;
    const inq_plan *plan;
    inq_pools_noise noise; /* to anneal with */
    uint32_t sweeps;
} inq_pools_chain_options;

/* Runs one chain from no findings at all, and adds the second half of its sweeps to the tally. */
INQ_MUST_CHECK inq_status inq_pools_sample(const inq_pools_chain_options *options,
                                           inq_random *random, inq_pools_tally *tally);
