/* The constants of pooled tests, whose cost and calibration bench/pools/rounds.c shows. Nearly all
 * decide which pools are asked, so a change makes existing journals and sheets miss. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_POOLS_TUNING(X) \
    /* Doubt: the expected number of findings that are false or missing. */ \
    X(double, accepted_doubt, 0.05)    /* a result with more is doubtful, */ \
    X(double, listed_doubt, 0.01)      /* and so is a candidate with this much */ \
    X(double, settled_doubt, 0.005)    /* with less, no spare round is used */ \
    X(double, aimed_doubt, 0.004)      /* what a last round is designed to leave */ \
    /* Guesses before the first answer, for n items. */ \
    X(double, guessed_items, 0.4)      /* times the root of n */ \
    X(double, guessed_conflicts, 2)    /* likewise */ \
    X(double, guessed_edges, 1.5)      /* times n */ \
    X(double, guessed_rate, 0.02)      /* of wrong answers */ \
    /* Design. */ \
    X(double, first_share, 1.0)        /* of the entropy, for the first of three rounds to gain */ \
    X(double, early_share, 0.7)        /* for a later round with two or more after it */ \
    X(double, late_share, 1.6)         /* for the last but one */ \
    X(double, count_yield, 0.6)        /* the share of a count's information that sampling can use */ \
    X(double, single_share, 0.7)       /* times those shares, without pairs: decoding is easy */ \
    X(double, least_gain, 8)           /* in nats, beside those shares */ \
    X(double, whole_cost, 1.7)         /* of all rounds, over the pools that would gain the entropy */ \
    X(double, tightness, 0.1)          /* the error, as a share of Bhattacharyya's bound */ \
    X(double, first_tightness, 0.025)  /* the same before any answer, when the bound is loosest */ \
    X(double, masking, 1.2)            /* the power of the chance that a pool is clean */ \
    X(double, hub_masking, 3.5)        /* the same for an item with much more doubt than others */ \
    X(double, count_masking, 0.4)      /* and for counts, which tell the more as others get known */ \
    X(double, rate_margin, 1.4)        /* times the estimated rates of error */ \
    X(double, count_variance, 1.0)     /* at which a count tells e times less about one edge */ \
    X(double, count_mean, 6)           /* likewise */ \
    X(double, supposed_findings, 1.5)  /* among what a round is about, however unlikely they are */ \
    X(double, least_clean, 0.25)       /* the factor by which one item may lower that chance */ \
    X(uint32_t, passes, 2)             /* that replace each item of a pool by a better one */ \
    X(double, least_value, 1e-8)       /* of a pool */ \
    X(double, jitter, 0.3)             /* in nats; items that always meet would always mask each other */ \
    X(double, hub_jitter, 2)           /* the same where there are hubs, */ \
    X(double, single_jitter, 2)        /* and without pairs */ \
    X(uint32_t, restarts, 3)           /* items in a row that join a pool without improving it */ \
    X(uint32_t, series_pools, 3)       /* of each size, in the series that starts a run */ \
    X(uint32_t, most_pools, 1000000)   /* in a round */ \
    X(uint32_t, most_planned, 5)       /* further rounds are spare ones */ \
    /* Controls. */ \
    X(uint32_t, controls, 3)           /* of each kind, at the end of a later round */ \
    X(uint32_t, pools_per_repeat, 24)  /* in the first round */ \
    X(uint32_t, most_retried, 24)      /* pools that went against the result, in a round */ \
    X(double, pools_per_item, 2.8)     /* a first round with so many also asks each item alone */ \
    X(double, unchecked_rate, 0.04)    /* of wrong answers, with which one round is enough */ \
    X(double, hub_degree, 4)           /* times the mean, or at least 1: it is tried alone */ \
    X(double, death_risk, 1e-4)        /* of taking a run of equal answers for a death */ \
    X(double, early_death_risk, 0.15)  /* the same, if it takes two thirds of all answers */ \
    X(double, most_wrong, 0.25)        /* the share of answers of yes or no that may err */ \
    X(double, most_miscounted, 0.55)   /* and of counts */ \
    X(double, coin_rate, 0.15)         /* with so many wrong, a result must beat a coin */ \
    X(double, coin_margin, 5)          /* by so many nats */ \
    /* The prior. */ \
    X(double, least_rate, 0.003)       /* of wrong answers */ \
    X(double, promised_rate, 1e-6)     /* the same under the promise of true ones */ \
    X(double, prior_errors, 0.5)       /* added to those seen, since a short run sees few */ \
    X(double, rate_decay, 25)          /* a rate r has the prior weight exp(-decay r) */ \
    X(double, rate_coupling, 1)        /* the power of their ratio that ties the two rates */ \
    X(double, gross_error, 7)          /* in nats: a count may be far off, as by a slip of the pen */ \
    X(double, least_shape, 0.03)       /* of the Dirichlet prior on the items' shares of pairs */ \
    X(double, most_shape, 32) \
    /* Sampling. */ \
    X(uint32_t, chains, 4) \
    X(uint32_t, least_sweeps, 40)      /* of a chain, */ \
    X(uint32_t, most_sweeps, 240) \
    X(double, chain_work, 2e7)         /* and between those, so many additions */ \
    X(double, first_coldness, 0.4)     /* the power of the likelihood when annealing begins */ \
    X(double, light_count, 2)          /* with larger counts, that power is lower in proportion */ \
    X(double, annealed_rate, 0.06)     /* at most; with more, a chain takes findings for errors */ \
    X(double, kept_chance, 0.1)        /* a candidate with this probability so far is sampled, */ \
    X(double, sure_support, 0.015)     /* and one with this likelihood ratio, */ \
    X(double, least_support, 1e-6)     /* and the best of those with this one, */ \
    X(uint32_t, spare_candidates, 4000) /* up to so many, */ \
    X(uint32_t, spare_per_finding, 16) /* and so many for each finding */
/* clang-format on */

INQ_TUNING(inq_pools_tuning, INQ_POOLS_TUNING);
