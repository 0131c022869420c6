/* The constants of record linkage. They were set by bench/linkage/quality.c and scale.c. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_LINKAGE_TUNING(X) \
    /* The search for similar records. */ \
    X(uint32_t, postings, 500)         /* entries of the index that one search reads */ \
    X(uint32_t, shortlist, 16)         /* groups whose similarity is then computed in full */ \
    X(uint32_t, neighbours, 8)         /* groups that a record keeps as candidates */ \
    X(uint32_t, fewest_neighbours, 4)  /* it searches again when mergers leave it fewer */ \
    /* The model. */ \
    X(double, refit_growth, 1.1)       /* of the answers between two fits */ \
    X(double, review_growth, 1.002)    /* the same in a review, which brings out the errors */ \
    X(uint32_t, newton_steps, 3) \
    X(double, most_prior_odds, 100)    /* that text alone can give */ \
    X(double, most_blind_mates, 2)     /* groups that a record may expect to match blindly; */ \
    X(double, least_blind_mates, 0.3)  /* and the fewest */ \
    X(double, prior_checks, 30)        /* a rate of error starts as if from so many answers */ \
    X(double, prior_errors, 0.5)       /* and allows for so many that have not been seen */ \
    X(double, least_feared_rate, 0.01) /* questions allow for this, even if no error is seen */ \
    X(double, coin_rate, 0.25)         /* a judge who errs so often is refused, */ \
    X(uint32_t, coin_checks, 100)      /* once so many answers are checked */ \
    /* Decisions. Odds are multiplied by the size of the smaller side, or its square. */ \
    X(double, merge_odds, 20)          /* for a merger, which the review then checks */ \
    X(double, firm_odds, 1000)         /* for a cut to need no more questions */ \
    X(uint32_t, small_group, 3)        /* records; too few to answer for each other */ \
    X(double, split_odds, 20)          /* against a cut, for it to be made */ \
    X(double, least_yield, 0.03)       /* of a question, as a share of the mean so far */ \
    X(uint32_t, most_unsure, 3)        /* replies of "cannot tell" about two groups */ \
    X(double, doubt, 0.05)             /* a decision with this chance of error is listed */ \
    X(double, least_likeness, 0.2)     /* of two texts, for them to bear out a single yes */ \
    X(double, least_change, 0.002)     /* in the number of groups, for a pass not to be idle */ \
    X(uint32_t, lookahead, 32)         /* proposals that may wait, for each place in a round */ \
    /* Random pairs, which show whether the text misses matches. */ \
    X(double, probe_matches, 10)       /* enough to find so many, were the text useless, */ \
    X(double, most_probes, 20)         /* but at most so many a record; */ \
    X(double, short_list, 1000)        /* fewer records count as this many for that limit */ \
    X(double, large_group, 10)         /* where groups are of this size, more are asked: */ \
    X(double, probes_per_loner, 3)     /* so many for each record that stands alone, */ \
    X(double, probe_share, 0.5)        /* and at most so many a record */ \
    X(double, earned_probes, 1.5)      /* each match that they find earns so many times as many */ \
    X(double, missed_share, 0.01)      /* of the matches by text; with more, all are compared, */ \
    X(double, chance_matches, 2)       /* beyond those that errors could fake */ \
    /* The audit of lone records. */ \
    X(double, few_loners, 0.15)        /* of the records; up to this share there is none, */ \
    X(double, many_loners, 0.35)       /* and from this share on, */ \
    X(double, audit_odds, 100)         /* the text is cleared at these odds, */ \
    X(double, audit_patience, 12)      /* which fall to even over so many probes a record */ \
    X(double, unseen_errors, 3)        /* that are allowed for, before the text is rejected */ \
    X(double, hidden_mates, 1.25)      /* of a lone record, if useless text has left it alone */ \
    X(double, most_excused, 0.1)       /* the share of those that may count as negligible */ \
    X(double, audit_reach, 0.5)        /* odds that a yes from all of a group must give a match */ \
    /* The survey of all groups, and its posterior. */ \
    X(double, batch_share, 0.01)       /* of the answers so far: the questions asked at a time */ \
    X(uint32_t, survey_samples, 24)    /* each time that the groups are formed anew; */ \
    X(double, firm_agreement, 0.97)    /* this share of them must agree on a firm group */ \
    X(uint32_t, warm_sweeps, 12)       /* before those, in which groups form readily */ \
    X(uint32_t, final_samples, 400) \
    X(double, most_believed, 100)      /* contradictions; with more, no one error explains all */ \
    X(double, pair_deviations, 3)      /* by which isolated yeses must exceed chance */ \
    X(double, resting_chance, 0.999)   /* a record that is so sure of its place is visited */ \
    X(uint32_t, rest_sweeps, 8)        /* only once in so many sweeps */ \
    X(double, prior_groups, 0.3)       /* of each size, before any is seen */ \
    X(double, prior_strangers, 0.25)   /* pairs that differ, at each level of similarity */ \
    X(double, prior_texts, 2)          /* texts of matches, before any is seen, */ \
    X(double, useless_share, 0.1)      /* of which this share are like any pair's */ \
    /* Control questions. */ \
    X(uint32_t, first_streak, 32)      /* equal answers in a row before the first */ \
    X(uint32_t, longest_streak, 1024)  /* the number doubles up to this */ \
    X(uint32_t, control_misses, 8)     /* in a row, which no slips explain */
/* clang-format on */

INQ_TUNING(inq_linkage_tuning, INQ_LINKAGE_TUNING);
