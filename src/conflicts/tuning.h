/* The constants of the conflict learners. The one marked [errors] was set by the wrong results that
 * bench/conflicts/errors.c counts. The rest are choices, whose cost bench/conflicts/questions.c
 * shows. Most decide which questions are asked, so a change makes existing journals miss. */
#pragma once

#include "query/queries.h"

static const struct {
    /* The accepted odds of a wrong verdict. */
    inq_error_bound rough; /* where a later step would show the error */
    inq_error_bound firm;  /* where it would cost many questions */
    double sure;           /* where it would be printed */

    /* The rates of error. */
    inq_error_counts error_prior; /* on the high side, for as long as there are few answers */
    double most_rate[2];          /* of spurious and of hidden failures, to learn at all */
    uint32_t rate_answers;        /* a rate from fewer answers is no reason to give up */
    uint32_t passes_per_spurious; /* a set with fewer for each repeated failure holds a conflict */
    uint32_t review_growth;       /* a review is due when the answers grow by 1 part in so many */
    uint32_t most_untold;         /* replies of "cannot tell" before the first answer */
    uint32_t neighbours[2]; /* sets to try around one that cannot be told, by whether that helps */

    /* The model. */
    double discount;             /* of earlier conflicts at each new one: likely pairs come first */
    double most_shape;           /* of the gamma prior; at this, all items are alike */
    int shape_halvings;          /* the shapes to try */
    double halving_cost;         /* in log-likelihood, so that chance does not look like hubs */
    double hub_degree, hub_rate; /* a hub has so many conflicts, at so many times the usual rate */

    /* Screening. */
    double even_weight;   /* ln 2: a set of this weight has an even chance of failing */
    double near_enough;   /* the share of the target weight at which a set is complete */
    uint32_t even_passes; /* after so many passes in a row, each doubles the target */
    uint32_t few_cuts;    /* the pairs of a search with fewer left are kept out of new sets */

    /* Bisection. */
    double escaped, escaped_masked; /* conflicts that were in a pass, for each that is found */
    double large_unsought;   /* conflicts of three or more items to expect, if none is sought */
    double size_ratio;       /* conflicts of each further size, for one of the size before */
    double position_share;   /* the newest conflict's least share in the mean position */
    double position_outlier; /* the most that its logarithm counts below that mean */
    double negligible;       /* the chance that may lie on each side of the likely cuts */
    double guess_chance;     /* an item this likely is tried directly: best for three, not four */
    double join_chance;      /* an item this likely joins the core */
    double longer_cut_gain;  /* a longer cut must be so much better, or it ends in unlikely items */
    uint32_t most_part_answers;
    uint32_t doubtful_pieces; /* if ddmin keeps nothing of so many pieces, it repeats the set */

    /* Covering arrays. */
    uint32_t blocks_per_item; /* of a tuple, in a question; finer blocks pack better */
    uint32_t most_trials;     /* sets built for each that is asked */
    uint32_t trial_tuples;    /* tuples looked at in all of those trials */
    double jitter;            /* of a unit's score, in the last trial */
    uint32_t least_covers;
    double feared_miss[2]; /* rates of hidden failures to allow for while no error is seen */
    double hidden_risk;    /* the accepted chance that some conflict hid in every pass */

    /* Masking. */
    uint32_t masking_items;   /* random subsets best show a conflict that so many items mask */
    uint32_t least_subsets;   /* in all; a short cover leaves room to look harder */
    double masked_risk;       /* the accepted chance to miss a conflict that one item masks */
    uint32_t least_paths;     /* between the items of a predicted pair; one arises by chance */
    uint32_t proving_answers; /* before masking, or a failure without any item, is believed */

    /* The audit. */
    uint32_t support;         /* a conflict that alone explains fewer failing sets is repeated */
    uint32_t few_conflicts;   /* up to so many, each is repeated */
    uint32_t repeats[2];      /* the answers of a repeated conflict, by `erratic` */
    uint32_t short_run;       /* with fewer sets, errors may be unseen: one answer more [errors] */
    uint32_t few_paired[2];   /* up to so many items in pairs, each is run alone; by `erratic` */
    uint32_t single_items;    /* to try before giving up on a black box that always fails */
    uint32_t most_iterations; /* of cover and audit, without a net gain in conflicts */
} inq_conflicts_tuning = {
    .rough = {1, 0.2, 0.2},
    .firm = {1, 0.03, 0.03 * 0.03},
    .sure = 1e-4,

    .error_prior = {.wrong = {0.5, 1}, .all = {10, 3}},
    .most_rate = {0.25, 0.85},
    .rate_answers = 60,
    .passes_per_spurious = 6,
    .review_growth = 32,
    .most_untold = 100,
    .neighbours = {3, 8},

    .discount = 0.99,
    .most_shape = 64,
    .shape_halvings = 11,
    .halving_cost = 0.5,
    .hub_degree = 3,
    .hub_rate = 40,

    .even_weight = 0.6931,
    .near_enough = 0.98,
    .even_passes = 5,
    .few_cuts = 12,

    .escaped = 0.002,
    .escaped_masked = 0.3,
    .large_unsought = 0.1,
    .size_ratio = 0.3,
    .position_share = 0.2,
    .position_outlier = 2,
    .negligible = 0.005,
    .guess_chance = 0.3,
    .join_chance = 0.95,
    .longer_cut_gain = 0.001,
    .most_part_answers = 32,
    .doubtful_pieces = 4,

    .blocks_per_item = 4,
    .most_trials = 40,
    .trial_tuples = 1 << 19,
    .jitter = 0.5,
    .least_covers = 2,
    .feared_miss = {0.1, 0.25},
    .hidden_risk = 0.0015,

    .masking_items = 2,
    .least_subsets = 144,
    .masked_risk = 0.01,
    .least_paths = 2,
    .proving_answers = 3,

    .support = 3,
    .few_conflicts = 4,
    .repeats = {2, 4},
    .short_run = 500,
    .few_paired = {64, 8},
    .single_items = 8,
    .most_iterations = 100,
};

#define INQ_BOUND_ROUGH (inq_conflicts_tuning.rough)
#define INQ_BOUND_FIRM (inq_conflicts_tuning.firm)
#define INQ_BOUND_SURE(answers) \
    ((inq_error_bound){(answers), inq_conflicts_tuning.sure, inq_conflicts_tuning.sure})
