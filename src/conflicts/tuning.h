/* The constants of the conflict learners. Those marked [errors] or [scale] are checked by that
 * program of bench/conflicts/. The rest are choices, whose cost bench/conflicts/questions.c
 * shows. Most decide which questions are asked, so a change makes existing journals miss. */
#pragma once

#include "base/tuning.h"
#include "query/queries.h"

/* clang-format off */
#define INQ_CONFLICTS_TUNING(X) \
    /* The accepted odds of a wrong verdict. */ \
    X(double, rough, 0.2)                    /* where a later step would show the error */ \
    X(double, firm, 0.03)                    /* where it would cost many questions */ \
    X(double, sure, 1e-4)                    /* where it would be printed */ \
    /* The rates of error. Before its answers, a set is taken to fail with these chances. */ \
    X(float, control_chance, 0.1f)           /* if it is a control */ \
    X(float, conflict_chance, 0.99f)         /* if it holds a conflict */ \
    X(float, even_chance, 0.5f)              /* if that may be masked or wrong, or it is too large */ \
    X(uint32_t, review_growth, 32)           /* review when answers grow by 1 part in so many */ \
    X(uint32_t, long_run, 4096)              /* and after so many of them, */ \
    X(uint32_t, long_review_growth, 4)       /* by 1 in so many [scale] */ \
    /* Controls. */ \
    X(uint32_t, most_controls, 60)           /* answers, to tell spurious failures from hidden ones */ \
    X(double, most_spurious, 0.33)           /* the rate that is told from a coin's [errors] */ \
    X(double, most_missed, 0.8)              /* the rate of hidden failures that is borne, */ \
    X(double, hopeless_missed, 0.95)         /* and the one that it is told from */ \
    X(uint32_t, coin_failures, 8)            /* of the steadiest sets, before a coin is refused */ \
    X(double, coin_passes, 0.3)              /* with more, it is a coin and not always failing */ \
    X(uint32_t, rate_answers, 60)            /* a rate from fewer is in doubt */ \
    X(double, many_spurious, 3.5)            /* so many must strike single items too */ \
    X(double, least_contrast, 18)            /* of sets with a conflict and without [errors] */ \
    X(uint32_t, change_answers, 64)          /* repeats that show an answer to have changed */ \
    X(uint32_t, longest_streak, 150)         /* runs to wait for a failure to come again */ \
    X(double, change_risk, 0.002)            /* of taking chance for a change, after so many */ \
    /* A limit on the size of a set. */ \
    X(uint32_t, large_core, 4)               /* with so many items, a limit is suspected, */ \
    X(uint32_t, many_large, 8)               /* or with three, after so many such conflicts */ \
    X(uint32_t, replaceable, 3)              /* so many of them show it, if others can replace them */ \
    X(uint32_t, substitutes, 3)              /* for one item, since items differ in weight */ \
    /* "Cannot tell". */ \
    X(uint32_t, most_skipped, 100)           /* replies before the first answer */ \
    X(uint32_t, neighbours, 3)               /* sets to try around one that cannot be told */ \
    X(uint32_t, helpful_neighbours, 8)       /* once that has helped */ \
    /* The model. */ \
    X(double, discount, 0.99)                /* of earlier conflicts: likely pairs come first */ \
    X(double, most_shape, 64)                /* of the gamma prior; here all items are alike */ \
    X(int, shape_halvings, 11)               /* the shapes to try */ \
    X(double, halving_cost, 0.5)             /* in log-likelihood, lest chance look like hubs */ \
    X(double, hub_degree, 3)                 /* a hub has so many conflicts, */ \
    X(double, hub_rate, 40)                  /* at so many times the usual rate */ \
    /* Screening. */ \
    X(double, even_weight, 0.6931)           /* ln 2: such a set has an even chance of failing */ \
    X(double, near_enough, 0.98)             /* the share of the target that completes a set */ \
    X(uint32_t, even_passes, 5)              /* after so many in a row, each doubles the target */ \
    X(uint32_t, few_cuts, 12)                /* with fewer, a search's pairs join no new set */ \
    /* Past so many items, no question may take a look at each pair [scale]. */ \
    X(uint32_t, few_items, 2048) \
    X(uint32_t, batches, 256)                /* of like items, that are added to a set as one */ \
    X(uint32_t, large_hub, 8)                /* with so many conflicts, a hub is screened apart */ \
    X(uint32_t, hub_partners, 256)           /* while that takes at most so many items a set */ \
    /* Bisection. */ \
    X(double, escaped, 0.002)                /* conflicts hidden in a pass, for each one found */ \
    X(double, escaped_masked, 0.3)           /* the same where masks are sought */ \
    X(double, large_unsought, 0.1)           /* conflicts past pairs, if none is sought */ \
    X(double, size_ratio, 0.3)               /* conflicts of a size, for one of the size below */ \
    X(double, position_share, 0.2)           /* the newest position's least share in the mean */ \
    X(double, position_outlier, 2)           /* the most that its logarithm counts below that */ \
    X(double, negligible, 0.005)             /* the chance on each side of the likely cuts */ \
    X(double, guess_chance, 0.3)             /* to be tried directly; best for three, not four */ \
    X(double, join_chance, 0.95)             /* for an item to join the core */ \
    X(double, longer_cut_gain, 0.001)        /* with less, a longer cut ends in unlikely items */ \
    X(uint32_t, most_part_answers, 32) \
    X(uint32_t, doubtful_pieces, 4)          /* if ddmin keeps none, it repeats the set */ \
    /* Covering arrays. */ \
    X(uint32_t, blocks_per_item, 4)          /* of a tuple, in a question; finer packs better */ \
    X(uint32_t, most_trials, 40)             /* sets built for each that is asked */ \
    X(uint32_t, trial_tuples, 1 << 19)       /* tuples looked at in all of those trials */ \
    X(double, jitter, 0.5)                   /* of a unit's score, in the last trial */ \
    X(uint32_t, least_covers, 2) \
    X(double, low_feared_miss, 0.1)          /* rates of hidden failures to allow for */ \
    X(double, high_feared_miss, 0.25)        /* while no error is seen */ \
    X(double, hidden_risk, 0.0015)           /* that some conflict hid in every pass */ \
    /* Masking. */ \
    X(uint32_t, masking_items, 2)            /* random subsets best show a mask of so many */ \
    X(uint32_t, least_subsets, 144)          /* in all; a short cover leaves room for more */ \
    X(double, masked_risk, 0.01)             /* of missing a conflict that one item masks */ \
    X(uint32_t, least_paths, 2)              /* within a predicted pair; one arises by chance */ \
    X(uint32_t, proving_answers, 3)          /* of masking, or of a failure without any item */ \
    /* The audit. */ \
    X(uint32_t, support, 3)                  /* failing sets; with fewer a conflict is repeated */ \
    X(uint32_t, few_conflicts, 4)            /* up to so many, each is repeated */ \
    X(uint32_t, repeats, 2)                  /* the answers of a repeated conflict */ \
    X(uint32_t, erratic_repeats, 4) \
    X(uint32_t, lone_repeats, 6)             /* of it and its parts, if no cover follows [errors] */ \
    X(uint32_t, reserve, 16)                 /* questions of a budget that go first to repeats, */ \
    X(uint32_t, reserve_parts, 8)            /* with one in so many of the rest */ \
    X(uint32_t, short_run, 500)              /* fewer sets take more repeats [errors], */ \
    X(uint32_t, short_list, 20)              /* unless so many conflicts have had their repeats */ \
    X(double, common_spurious, 0.12)         /* from this rate on, a failure is cleared sooner */ \
    X(uint32_t, few_paired, 64)              /* up to so many items in pairs, each is run alone */ \
    X(uint32_t, erratic_few_paired, 8) \
    X(uint32_t, single_items, 8)             /* that serve as controls */ \
    X(uint32_t, most_iterations, 100)        /* of cover and audit, without more conflicts */
/* clang-format on */

INQ_TUNING(inq_conflicts_tuning, INQ_CONFLICTS_TUNING);

static inline uint64_t inq_conflicts_next_review(uint64_t replies)
{
    return replies + 1 +
           replies / (replies < inq_conflicts_tuning.long_run
                          ? inq_conflicts_tuning.review_growth
                          : inq_conflicts_tuning.long_review_growth);
}

#define INQ_BOUND_ROUGH \
    ((inq_error_bound){1, inq_conflicts_tuning.rough, inq_conflicts_tuning.rough})
#define INQ_BOUND_FIRM                               \
    ((inq_error_bound){1, inq_conflicts_tuning.firm, \
                       inq_conflicts_tuning.firm * inq_conflicts_tuning.firm})
#define INQ_BOUND_SURE(answers) \
    ((inq_error_bound){(answers), inq_conflicts_tuning.sure, inq_conflicts_tuning.sure})
