/* The constants of the search by likelihood. They are choices made against the time and the
 * log-likelihood that bench/tree/likelihood.py measures, or limits. Gains and margins are in units
 * of log-likelihood, except under parsimony. */
#pragma once

#include "base/tuning.h"

enum {
    INQ_GRAFT_RADIUS = 64, /* edges that a subtree may move along at once */
    INQ_GRID_RATES = 10,   /* at which each site is evaluated, each twice the one before */
};

/* clang-format off */
#define INQ_LIKELIHOOD_TUNING(X) \
    /* Parsimony, in changes. */ \
    X(uint32_t, fitch_gain, 2)        /* the least of a move */ \
    X(uint32_t, fitch_factor, 3)      /* a search turns back at this times its best place's, */ \
    X(uint32_t, fitch_slack, 5)       /* plus this */ \
    X(uint32_t, fitch_edges, 1500)    /* the most that it tries each way */ \
    X(uint32_t, fitch_rounds, 5) \
    /* Lengths. */ \
    X(double, shortest, 1e-6)         /* stands for 0; less for over 1,000 columns */ \
    X(double, longest, 10) \
    X(double, length_gain, 0.02)      /* a step of Newton's that promises less is the last */ \
    X(uint32_t, length_steps, 12) \
    /* Moves. */ \
    X(double, least_gain, 0.05) \
    X(double, rounding, 3e-7)         /* a gain must also exceed this for each column */ \
    X(double, swap_margin, 1)         /* a pairing this near has all five lengths fitted, */ \
    X(double, support_margin, 12)     /* or this near, for a support value */ \
    X(double, graft_margin, 1)        /* likewise for the best place of a subtree */ \
    X(double, graft_slack, 8)         /* its search turns back at a place so much worse, */ \
    X(double, graft_narrowing, 1.5)   /* and at this much less for each vertex that it passes */ \
    X(double, most_effort, 8)         /* long edges get up to so many times the slack */ \
    /* Rounds. */ \
    X(uint32_t, graft_rounds, 10) \
    X(double, round_gain, 2e-4)       /* of the log-likelihood; a round with less is the last */ \
    X(uint32_t, gamma_rounds, 2) \
    X(double, gamma_gain, 6e-4)       /* as round_gain */ \
    X(uint32_t, saturated_rounds, 12) /* refit the shape, if those did not settle */ \
    X(double, saturated_changes, 0.6) /* or if the fastest bases have so many on a mean edge */ \
    X(double, saturated_gain, 1e-4) \
    X(uint32_t, region_tips, 1000)    /* at least, where subtrees move, */ \
    X(double, region_bytes, 3e7)      /* unless their partials would take more than this, */ \
    X(double, region_product, 3e7)    /* or their number times the tree's nodes be more */ \
    X(uint32_t, fewest_tips, 12) \
    /* Rates among sites. */ \
    X(double, slowest_rate, 1.0 / 32) /* of the grid */ \
    X(uint32_t, deeper_rates, 5)      /* below that, when the shape is fitted again */ \
    X(uint32_t, sparse_group, 32)     /* sites with like gaps, that are sorted by rate */ \
    X(double, least_shape, 0.02) \
    X(double, most_shape, 100)
/* clang-format on */

INQ_TUNING(inq_likelihood_tuning, INQ_LIKELIHOOD_TUNING);
