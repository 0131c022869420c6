/* The noisy learner's constants. bench/tree/budget.c measures the effect of those on budgets and
 * saturation, quality.py and peers.py that of those on searches, refinement and support, and
 * errors.c and outliers.c that of those on wrong answers. No benchmark fixes a single value: all
 * are choices made against those figures, or limits. */
#pragma once

#include "base/tuning.h"

/* Those that size arrays. */
enum {
    INQ_MOST_REPRESENTATIVES = 32, /* leaves that stand for one clade */
    INQ_MOST_PARTNERS = 63,        /* known distances that a subtree's search starts from */
    INQ_MOST_AWAITED = 4,          /* questions of one search in a round that has room */
    INQ_MOST_ATTEMPTS = 24,        /* of one vote */
    INQ_CONTROL_PAIRS = 4,         /* that are asked again and again */
    INQ_SHARED_DISTANCES = 16,     /* of two items, that are checked for ties */
    INQ_MOST_SUGGESTED = 12,       /* leaves in one step of a search */
    INQ_SCALE_ITEMS = 32,          /* whose distances give the typical one */
    INQ_CEILING_ITEMS = 6,         /* that show whether a tree could give the largest answer */
    INQ_DOUBTED_EDGES = 128,       /* around a fragment, whose support it may lower */
    INQ_BLOCK_EDGES = 4096,        /* refined at once, which bounds the memory */
    INQ_TASK_SIZE = 64,            /* edges in one thread's task */
};

/* By how many answers a vote must be won, before any error is seen. */
enum {
    INQ_CONFIRMING_LEAD = 2,
    INQ_PROVING_LEAD = 4, /* for an answer that would end the run, or that fits worst of all */
};

/* How many leaves of each clade around a doubtful edge may stand for it. */
typedef struct {
    uint32_t asked; /* all pairs of these are asked */
    uint32_t read;  /* of these, the pairs that happen to be known count too */
} inq_sample_limits;

typedef struct {
    uint32_t most_items; /* of the trees that this is for */
    inq_sample_limits interim, final;
    uint32_t regrafts; /* passes at the end */
    uint32_t longest;  /* unless 0, a pass tries only the longest edge for each so many leaves */
    bool regrafts_meanwhile;
} inq_refinement_effort;

/* Cheap answers are asked the more freely the fewer items there are. */
static const inq_refinement_effort inq_cheap_efforts[] = {
    {1500, {4, 16}, {32, 32}, .regrafts = 4},
    {10000, {4, 4}, {16, 16}, .regrafts = 3},
    {40000, {4, 4}, {12, 12}, .regrafts = 2, .longest = 3, .regrafts_meanwhile = true},
    {UINT32_MAX, {4, 4}, {10, 10}, .regrafts = 1, .longest = 8, .regrafts_meanwhile = true},
};
static const inq_refinement_effort inq_costly_effort = {
    .interim = {2, 16}, .final = {8, 16}, .regrafts = 1};

/* Likelihood mends a rough tree, except for subtrees that are far from their place. */
static const inq_refinement_effort inq_starting_effort = {
    .interim = {4, 4}, .final = {4, 4}, .regrafts = 1, .longest = 3};

/* clang-format off */
#define INQ_NOISY_TUNING(X) \
    /* Asking. */ \
    X(uint32_t, cheap_task, 128)        /* questions in one thread's task */ \
    X(uint32_t, costly_task, 16) \
    X(uint32_t, largest_round, 1 << 16) /* bounds the buffers, and keeps any workers busy */ \
    X(double, largest_distance, 1e15)   /* squares and products of floats must not overflow */ \
    X(double, float_rounding, 3e-7)     /* what floats may leave of 0, in typical distances */ \
    X(uint32_t, second_look, 256)       /* items asked, if the first few all have one answer */ \
    /* The scale of the answers. */ \
    X(double, leaf_noise, 0.05)         /* the variance of a leaf itself, in typical distances */ \
    X(double, first_noise, 1e-3)        /* until answers show better: that of 1,000 sites */ \
    X(double, pendant_divisor, 3)       /* likewise: a typical distance over a new leaf's edge */ \
    X(double, prior_values, 8)          /* a running estimate weighs as much as so many values */ \
    X(float, given_slack, 0.15F)        /* a given tree's lengths stay if within this share */ \
    /* The largest answer may be a ceiling if it is this many times the next. Corrected for */ \
    /* multiple hits, two changes are already over twice one. */ \
    X(float, ceiling_gap, 2.25F) \
    X(float, imputed, 1.3F)             /* a saturated pair, over the largest measured one */ \
    X(double, near_share, 0.6)          /* a detour below this share of that one: a near pair */ \
    X(double, harmless_share, 0.003)    /* of near pairs, that may be saturated all the same */ \
    X(double, many_saturated, 0.02)     /* a share from which even cheap answers are all fitted */ \
    /* Coverage. Chosen on alignments like those of bench/tree/fragments.py, which shows the */ \
    /* effect. A third or three times the two noises changes little. */ \
    X(double, overfull_share, 0.02)     /* of the items, that may weigh more than a full one */ \
    X(float, even_coverage, 0.8F)       /* differences within this ratio are passed over */ \
    X(float, least_coverage, 1e-3F)     /* since it is divided by */ \
    X(float, slight_overlap, 0.2F)      /* a share of the lesser of two items */ \
    X(float, fragment_noise, 3)         /* the leaf noise that a leaf with half the data adds */ \
    X(double, overlap_noise, 20)        /* likewise for an answer on half of the searching item */ \
    X(double, unanswered_scarcity, 30)  /* stands in for a couple of clades without an answer */ \
    X(float, kept_length, 0.05F)        /* the share of an edge that the last fit must leave */ \
    /* The chance that a fragment belongs beyond an edge falls off exponentially with distance. */ \
    X(double, stray_chance, 0.15)       /* at distance 0 */ \
    X(double, stray_changes, 2)         /* the range, in changes, if its own edge has length 0 */ \
    X(double, least_stray_chance, 1e-3) /* less is passed over */ \
    /* Duplicates. */ \
    X(uint32_t, most_divisions, 8)      /* a group that outlasts these has nothing measurable */ \
    X(uint32_t, substitutes, 4)         /* duplicates to try, in turn, for a missing distance */ \
    X(uint32_t, fewest_shared, 3)       /* equal distances, that stand in for a missing 0 */ \
    X(double, dividing_share, 0.125)    /* of the budget, at most */ \
    /* Searches. */ \
    X(uint32_t, costly_searches, 1024)  /* at once, unless the plan asks for larger rounds */ \
    X(uint32_t, cheap_searches, 256)    /* so few stay in the processor's cache */ \
    X(uint32_t, search_task, 32)        /* in one thread's task */ \
    X(uint32_t, most_steps, 100)        /* once some distance is measurable */ \
    X(uint32_t, most_blind_steps, 500)  /* until then */ \
    X(double, short_blind_steps, 120)   /* the same for a short search, at full effort */ \
    X(uint32_t, resumed_steps, 3)       /* the fewest left to a search that starts again */ \
    X(uint32_t, neighbours, 4)          /* leaves on each side of a subtree that it starts from */ \
    X(uint32_t, small_subtree, 8)       /* leaves; such a subtree is asked at its nearest */ \
    X(uint32_t, small_if_short, 32)     /* the same for short searches */ \
    X(double, own_noise, 0.1)           /* an answer's variance, as a share of the distance, */ \
    X(double, least_noise, 0.02)        /* and beyond that, as a share of the leaf noise */ \
    X(double, unreliable_weight, 1e-4)  /* of a saturated answer that may be a mere failure */ \
    X(double, prior_answers, 3)         /* the weight of earlier searches in estimating noise */ \
    X(double, least_log_odds, -3)       /* a subtree is asked at 1 in 20 against the best */ \
    X(double, freedom, 4)               /* Student's degrees, for errors and leaves' heights */ \
    X(double, height_slack, 0.2)        /* a share of a subtree's height, */ \
    X(double, height_slack_leaves, 0.5) /* and of the leaf noise */ \
    X(uint32_t, nearest_forks, 64)      /* a limit: along a path, all these are considered */ \
    /* Their temperatures, in multiples of the noise. */ \
    X(double, stop_temperature, 8)      /* for whether to go on */ \
    X(double, choice_temperature, 3.5)  /* for which leaf to ask */ \
    X(double, least_temperature, 0.1)   /* that those two cool to */ \
    X(double, blind_temperature, 8)     /* for which leaf, while nothing is measurable */ \
    X(double, costly_subtree, 0.5)      /* a factor on the first, for subtrees, if costly */ \
    /* For a new item that factor is its pendant length over the usual one. */ \
    X(double, pendant_padding, 0.3)     /* the share of the usual that is added to both */ \
    X(double, most_ratio, 2)            /* a cap on the factor */ \
    X(double, most_if_short, 3)         /* the same for a short search */ \
    /* Long searches and polytomies: choices, against the times and scores of growth.py. */ \
    X(uint32_t, stride_divisor, 10)     /* cheap answers for each fit, as a part of all */ \
    X(uint32_t, polytomy_steps, 12)     /* a shorter search has met no polytomy, */ \
    X(double, polytomy_branches, 24)    /* nor has one with fewer places left to try */ \
    X(double, tie_misfit, 24)           /* places tie within this multiple of the noise, */ \
    X(double, tie_radius, 0.125)        /* and this share of the least answer */ \
    X(double, polytomy_lead, 5)         /* standard deviations that give an edge there a length */ \
    X(double, starlike, 0.5)            /* if this share joins one, adjacent edges count too */ \
    X(double, worth_indexing, 0.01)     /* and from this share, rare traits are looked up */ \
    X(uint32_t, holders_seen, 64)       /* of each trait, */ \
    X(uint32_t, holders_asked, 3)       /* and asked */ \
    X(uint32_t, large_tree, 40000)      /* beyond it, a search starts with its relatives, */ \
    X(uint32_t, first_relatives, 3)     /* with so many, */ \
    X(uint32_t, few_holders, 512)       /* by traits that no more items have */ \
    X(double, hinted_item, 0.5)         /* a factor on its temperature for going on */ \
    X(uint32_t, later_regrafts, 8000)   /* subtrees that search in each pass but the first */ \
    /* Growth. */ \
    X(uint32_t, batch_divisor, 8)       /* large batches crowd edges; small need more rounds */ \
    X(uint32_t, fit_divisor, 12)        /* all answers are fitted after growth by this part */ \
    X(uint32_t, most_deferrals, 4)      /* after these, items share an edge in growing numbers */ \
    X(float, least_gain, 2)             /* in log-likelihood; less is left to interchanges */ \
    X(float, least_gain_if_cut, 10)     /* a search that was cut short has seen little */ \
    X(uint32_t, few_moves_divisor, 200) /* regrafting ends if it moves at most this part */ \
    X(double, done_when_grown, 0.6)     /* for the progress callback */ \
    /* Sharing a budget. */ \
    X(double, search_share, 0.95)       /* searches come first, as misplacing is costly to mend */ \
    X(double, refine_share, 0.6)        /* of what they can spare at the time */ \
    X(double, regraft_share, 0.5)       /* likewise */ \
    X(double, search_savings, 0.25)     /* what searches at full effort leave to refining */ \
    X(double, refine_savings, 0.3)      /* what a pass of refining leaves to those that follow */ \
    X(double, search_margin, 1.2)       /* how much costlier the next searches may be */ \
    X(double, least_effort, 0.22)       /* below this it is better to guess some items */ \
    X(double, effort_step, 0.2)         /* the largest share by which a batch changes effort */ \
    X(uint32_t, regraft_divisor, 20)    /* leaves for each interim search of a subtree */ \
    /* Refinement. Leads are in standard deviations. */ \
    X(uint32_t, first_sample, 2)        /* representatives of a clade; doubled while in doubt */ \
    X(uint32_t, refine_passes, 8)       /* a limit, since moves on different samples can cycle */ \
    X(double, clear_lead, 2.5)          /* is worth no more questions */ \
    X(double, plain_lead, 3.5)          /* nor even a look at the answers at hand */ \
    X(double, polytomy_noise, 1e-8)     /* with less, a three-way tie is a polytomy */ \
    /* Fitted so that, on sequences evolved along random trees, a split with support s is true */ \
    /* with chance s. */ \
    X(double, support_rate, 1.5) \
    /* The fit to all answers. */ \
    X(uint32_t, fit_passes, 3)          /* of interchanges, at most */ \
    X(uint32_t, gradient_runs, 2)       /* the next fit goes on from where these end */ \
    X(uint32_t, gradient_steps, 8)      /* in each run */ \
    X(double, converged, 1e-3)          /* a squared gradient that no longer matters */ \
    X(double, exact_noise, 1e-6)        /* residuals of this share of a path are rounding */ \
    X(double, of_answer, 0.3)           /* errors grow with the path, this share of the answer, */ \
    X(double, of_typical, 0.1)          /* and this share of a typical one */ \
    /* The leads that make an interchange. The last fit overrules a fresh sample, which is the */ \
    /* better judge where errors are shared among relatives, as in sequences. */ \
    X(double, interim_lead, 0.2) \
    X(double, final_lead, 1) \
    X(float, disputed_support, 0.5F)    /* of such an edge: one verdict for, and one against */ \
    /* The goodness of fit, set by bench/tree/goodness.c. */ \
    X(uint32_t, cheap_fit_pairs, 1000)  /* drawn at random */ \
    X(uint32_t, costly_fit_pairs, 200)  /* and at most two for each new item */ \
    X(uint32_t, fewest_fit_pairs, 20)   /* that are new and measured; or else all known serve */ \
    X(double, poor_fit, 0.55)           /* a correlation */ \
    /* Control questions. bench/tree/errors.c gives their cost, and how often they err. */ \
    X(uint32_t, control_misses, 10)     /* in a row, which chance does not explain */ \
    X(uint32_t, closing_controls, 2)    /* of which a constant can pass only one */ \
    X(uint32_t, control_rounds, 16)     /* full rounds between two, at least */ \
    X(uint32_t, control_divisor, 32)    /* in a long run, one for each such part of it */ \
    /* Wrong answers. */ \
    X(double, least_difference, 2e-5)   /* or misfit that counts, as a share of a distance */ \
    X(float, deviations, 5)             /* a residual of so many is an outlier */ \
    X(float, gross_deviations, 12)      /* until an error is seen, a growing tree repeats only */ \
    X(uint32_t, very_worst, 2)          /* so many answers, and only if they are that far out */ \
    X(uint32_t, fewest_leaves, 24)      /* a smaller tree fits too closely to show the noise */ \
    X(double, worst_share, 0.015)       /* of the answers, always repeated at the end */ \
    X(uint32_t, fewest_worst, 12)       /* as a small tree spreads an error over all residuals */ \
    X(uint32_t, fewest_if_erring, 48) \
    X(double, agreement, 16)            /* lower quartiles of the differences between repeats, */ \
    X(uint32_t, fewest_differences, 8)  /* once there are so many of those */ \
    X(double, small_sample, 24)         /* twice as many quartiles, if there are only so many */ \
    X(uint32_t, spread_sample, 1000)    /* after so many that quartile stays as it is */ \
    X(uint32_t, coin_answers, 100)      /* a choice: of so many repeated answers, */ \
    X(double, coin_rate, 0.33)          /* a coin has this share outvoted, */ \
    X(double, coin_spread, 0.25)        /* or they usually differ by this share */ \
    X(double, frequent_errors, 0.003)   /* above this rate every new answer is confirmed */ \
    X(uint32_t, ceiling_majority, 8)    /* equal answers for each near one, to be a ceiling */ \
    X(double, risk, 2e-4)               /* accepted odds that some majority of a run is wrong */ \
    X(double, repair_gain, 0.9)         /* repairs go on while the misfit falls to this share */ \
    X(uint32_t, most_repairs, 12)
/* clang-format on */

INQ_TUNING(inq_noisy_tuning, INQ_NOISY_TUNING);
