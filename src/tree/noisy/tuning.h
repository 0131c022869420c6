/* The noisy learner's constants. bench/tree/budget.c measures the effect of those on budgets and
 * saturation, quality.py and peers.py that of those on searches, refinement and support, and
 * errors.c and outliers.c that of those on wrong answers. No benchmark fixes a single value: all
 * are choices made against those figures, or limits. */
#ifndef INQ_TREE_NOISY_TUNING_H
#define INQ_TREE_NOISY_TUNING_H

#include <stdint.h>

/* Those that size arrays. */
enum {
    INQ_MOST_REPRESENTATIVES = 32, /* leaves that stand for one clade */
    INQ_MOST_PARTNERS = 63,        /* known distances that a subtree's search starts from */
    INQ_MOST_AWAITED = 4,          /* questions of one search in a round that has room */
    INQ_MOST_VOTES = 24,           /* answers to one question */
    INQ_SCALE_ITEMS = 32,          /* whose distances give the typical one */
    INQ_SIMILARITY_ITEMS = 20,     /* whose quartets tell similarities from distances */
    INQ_CEILING_ITEMS = 6,         /* that show whether a tree could give the largest answer */
    INQ_BLOCK_EDGES = 4096,        /* refined at once, which bounds the memory */
    INQ_TASK_SIZE = 64,            /* edges or searches in one thread's task */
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
} inq_refinement_effort;

static const struct {
    struct {
        uint32_t cheap_task, costly_task; /* questions in one thread's task */
        uint32_t largest_round;           /* bounds the buffers, and keeps any workers busy */
        double largest_distance;          /* squares and products of floats must not overflow */
        double rounding;                  /* what floats may leave of 0, in typical distances */
    } cache;

    struct {
        double leaf_noise;      /* the variance of a leaf itself, in typical distances */
        double first_noise;     /* until answers show better: that of 1,000 sites */
        double pendant_divisor; /* likewise: a new leaf's edge is this part of a typical distance */
        double prior_values;    /* a running estimate weighs as much as so many new values */
        float given_slack;      /* a given tree's lengths stay if they are within this share */

        /* The largest answer may be a ceiling if it is this many times the next. Corrected for
         * multiple hits, two changes are already over twice one. */
        float ceiling_gap;
        float imputed;         /* a saturated pair is read as this times the largest measured one */
        double near_share;     /* a detour below this share of that one shows a pair to be near */
        double harmless;       /* the share of near pairs that may be saturated all the same */
        double many_saturated; /* a share from which even cheap answers are all fitted */
    } scale;

    struct {
        uint32_t fewest_votes; /* fewer quartets can agree by chance */
        uint32_t majority;     /* times as many votes as the other side has */
        float gap_ratio;       /* a quartet votes if one gap between its sums is so much wider */
    } similarity;

    struct {
        uint32_t most_divisions; /* a group that outlasts these has no measurable distances */
        uint32_t substitutes;    /* duplicates to try, in turn, for a missing distance */
        double budget_share;     /* the most that dividing may spend */
    } duplicates;

    struct {
        uint32_t at_once;           /* searches, unless the plan asks for larger rounds */
        uint32_t most_steps;        /* once some distance is measurable */
        uint32_t most_blind_steps;  /* until then */
        double short_blind_steps;   /* the same for a short search, at full effort */
        uint32_t resumed_steps;     /* the fewest left to a search that starts again */
        uint32_t neighbours;        /* leaves on each side of a subtree that it starts from */
        uint32_t small_subtree;     /* up to so many leaves, a subtree is asked at its nearest */
        uint32_t small_if_short;    /* the same for short searches */
        double own_noise;           /* an answer's variance, as a share of the distance */
        double least_noise;         /* and beyond that, as a share of the leaf noise */
        double unreliable_weight;   /* of a saturated answer that may be a failed comparison */
        double prior_answers;       /* the weight of earlier searches in the estimate of noise */
        double least_log_odds;      /* a subtree is worth a question at 1 in 20 against the best */
        double freedom;             /* Student's degrees, for errors and for heights of leaves */
        double height_slack;        /* a share of a subtree's height */
        double height_slack_leaves; /* and of the leaf noise */

        /* Temperatures, in multiples of the noise: for whether to go on, for which leaf to ask, the
         * least that these cool to, and for which leaf while nothing is measurable. */
        double stopping, choosing, coldest, blind;
        double costly_subtree; /* a factor on `stopping` for subtrees, if answers are costly */

        /* For a new item the factor is its pendant length over the usual one. This share of the
         * usual is added to both, and the ratio is capped, less so in a short search. */
        double pendant_padding, most_ratio, most_if_short;
    } search;

    struct {
        uint32_t batch_divisor;  /* larger batches crowd the edges, and smaller need more rounds */
        uint32_t fit_divisor;    /* all answers are fitted when the tree has grown by this part */
        uint32_t most_deferrals; /* after these, items share an edge in growing numbers */

        /* The log-likelihood that a move must win; lesser gains are left to interchanges. A search
         * that was cut short has seen little, and must win more. */
        float least_gain, least_gain_if_cut;
        uint32_t few_moves_divisor; /* a regrafting that moves at most this part is the last */
        double done_when_grown;     /* for the progress callback */
    } growth;

    struct {
        /* Searches come first, since a misplaced item is costly to mend. The other two are shares
         * of what they can spare at the time. */
        double search_share, refine_share, regraft_share;
        double search_savings;    /* what searches at full effort leave to refining */
        double refine_savings;    /* what a pass of refining leaves to those that follow */
        double search_margin;     /* how much costlier than the latest the next searches may be */
        double least_effort;      /* below this it is better to leave some items to a guess */
        double effort_step;       /* the most by which a batch changes the effort, as a share */
        uint32_t regraft_divisor; /* so many leaves pay for one search of a subtree meanwhile */
    } budget;

    struct {
        /* Cheap answers are asked the more freely the fewer items there are. */
        inq_refinement_effort costly, cheap[3];
        uint32_t first_sample; /* representatives of a clade; doubled while in doubt */
        uint32_t most_passes;  /* edges are weighed on different samples, so moves can cycle */

        /* Leads, in standard deviations, that are worth no more questions, and not even a look at
         * the answers at hand. */
        double clear_lead, plain_lead;
        double exact_noise; /* with less, a three-way tie is a polytomy */

        /* Fitted so that, on sequences evolved along random trees, a split with support s is true
         * with chance s. */
        double support_rate;
    } refine;

    struct {
        uint32_t most_passes; /* of interchanges */
        uint32_t runs, steps; /* of conjugate gradients; the next fit goes on from there */
        double converged;     /* a squared gradient that no longer matters */
        double exact_noise; /* residuals of this share of their paths are the rounding of floats */

        /* An error grows with the path, plus these shares of the answer and a typical one. */
        double of_answer, of_typical;

        /* The leads that make an interchange. The last fit overrules a fresh sample, which is the
         * better judge where errors are shared among relatives, as in sequences. */
        double interim_lead, final_lead;
        float disputed_support; /* of such an edge, which has one verdict for it and one against */
    } fit;

    struct {
        double rounding;  /* a share of a distance; no smaller misfit or difference counts */
        float deviations; /* a residual of so many is an outlier */

        /* Until an error is seen, a growing tree has only its very worst answers repeated, if they
         * are this far out. One with fewer leaves fits too closely to show the noise. */
        float gross_deviations;
        uint32_t very_worst, fewest_leaves;

        /* In the end, this share of the answers is repeated even if they are no outliers. It has a
         * floor, since in a small tree an error spreads over all residuals. */
        double worst_share;
        uint32_t fewest_worst, fewest_if_erring;

        /* Two answers agree within so many times the lower quartile of the differences between
         * repeats, once there are enough of those. */
        double agreement;
        uint32_t fewest_differences;
        uint32_t spread_sample;    /* after so many pairs that quartile stays as it is */
        double frequent;           /* a rate of errors above which every new answer is confirmed */
        uint32_t ceiling_majority; /* equal answers for each near one, if they may be a ceiling */
        double risk;               /* accepted odds that some majority of a run is wrong */

        /* After wrong answers, a tree is improved again while its misfit falls to this share. */
        double repair_gain;
        uint32_t most_repairs;
    } outliers;
} inq_noisy_tuning = {
    .cache =
        {
            .cheap_task = 1024,
            .costly_task = 16,
            .largest_round = 1 << 16,
            .largest_distance = 1e15,
            .rounding = 3e-7,
        },
    .scale =
        {
            .leaf_noise = 0.05,
            .first_noise = 1e-3,
            .pendant_divisor = 3,
            .prior_values = 8,
            .given_slack = 0.15F,
            .ceiling_gap = 2.25F,
            .imputed = 1.3F,
            .near_share = 0.6,
            .harmless = 0.003,
            .many_saturated = 0.02,
        },
    .similarity =
        {
            .fewest_votes = 40,
            .majority = 4,
            .gap_ratio = 3,
        },
    .duplicates =
        {
            .most_divisions = 8,
            .substitutes = 4,
            .budget_share = 0.125,
        },
    .search =
        {
            .at_once = 1024,
            .most_steps = 100,
            .most_blind_steps = 500,
            .short_blind_steps = 120,
            .resumed_steps = 3,
            .neighbours = 4,
            .small_subtree = 8,
            .small_if_short = 32,
            .own_noise = 0.1,
            .least_noise = 0.02,
            .unreliable_weight = 1e-4,
            .prior_answers = 3,
            .least_log_odds = -3,
            .freedom = 4,
            .height_slack = 0.2,
            .height_slack_leaves = 0.5,
            .stopping = 8,
            .choosing = 3.5,
            .coldest = 0.1,
            .blind = 8,
            .costly_subtree = 0.5,
            .pendant_padding = 0.3,
            .most_ratio = 2,
            .most_if_short = 3,
        },
    .growth =
        {
            .batch_divisor = 8,
            .fit_divisor = 12,
            .most_deferrals = 4,
            .least_gain = 2,
            .least_gain_if_cut = 10,
            .few_moves_divisor = 200,
            .done_when_grown = 0.6,
        },
    .budget =
        {
            .search_share = 0.95,
            .refine_share = 0.6,
            .regraft_share = 0.5,
            .search_savings = 0.25,
            .refine_savings = 0.3,
            .search_margin = 1.2,
            .least_effort = 0.22,
            .effort_step = 0.2,
            .regraft_divisor = 20,
        },
    .refine =
        {
            .costly = {.interim = {2, 16}, .final = {8, 16}, .regrafts = 1},
            .cheap =
                {{.most_items = 1500, .interim = {4, 16}, .final = {32, 32}, .regrafts = 4},
                 {.most_items = 20000, .interim = {4, 4}, .final = {16, 16}, .regrafts = 3},
                 {.most_items = UINT32_MAX, .interim = {4, 4}, .final = {10, 10}, .regrafts = 1}},
            .first_sample = 2,
            .most_passes = 8,
            .clear_lead = 2.5,
            .plain_lead = 3.5,
            .exact_noise = 1e-8,
            .support_rate = 1.5,
        },
    .fit =
        {
            .most_passes = 3,
            .runs = 2,
            .steps = 8,
            .converged = 1e-3,
            .exact_noise = 1e-6,
            .of_answer = 0.3,
            .of_typical = 0.1,
            .interim_lead = 0.2,
            .final_lead = 1,
            .disputed_support = 0.5F,
        },
    .outliers =
        {
            .rounding = 2e-5,
            .deviations = 5,
            .gross_deviations = 12,
            .very_worst = 2,
            .fewest_leaves = 24,
            .worst_share = 0.015,
            .fewest_worst = 12,
            .fewest_if_erring = 48,
            .agreement = 16,
            .fewest_differences = 8,
            .spread_sample = 1000,
            .frequent = 0.003,
            .ceiling_majority = 8,
            .risk = 2e-4,
            .repair_gain = 0.9,
            .most_repairs = 12,
        },
};

#endif
