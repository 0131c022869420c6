/* The constants of reduction. bench/reduce/items.c tries those on lists and wrong answers, and
 * bench/reduce/cvise.py those on text. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_REDUCE_TUNING(X) \
    /* How often the input fails. */ \
    X(uint32_t, most_tries, 20)          /* passes of the input, before it is taken not to fail */ \
    X(uint32_t, most_skips, 3)           /* likewise for "cannot tell" */ \
    X(uint32_t, first_repeats, 6) \
    X(uint32_t, flaky_repeats, 30)       /* once an answer has changed */ \
    X(uint32_t, long_search, 40)         /* rounds, after which more repeats are worth their cost */ \
    X(uint32_t, most_repeats, 14)        /* while no answer has changed */ \
    /* Wald's test that an input still fails, in log odds. */ \
    X(double, most_rate, 0.7)            /* the rate of failure that it counts on, at most */ \
    X(double, chance_share, 0.125)       /* of that rate, for an input that fails only by chance */ \
    X(double, control_odds, 2) \
    X(double, closing_odds, 6) \
    X(double, refuting_odds, -10) \
    X(double, odds_per_refutation, 3)    /* a candidate needs so much more after each */ \
    X(uint32_t, most_refutations, 5) \
    X(uint32_t, first_control, 24)       /* excess passes; the interval then doubles */ \
    X(uint32_t, passes_per_failure, 6)   /* that are no excess */ \
    /* The search. */ \
    X(double, first_needed, 0.7)         /* edits of a list that are expected to lose the failure */ \
    X(double, density_weight, 2)         /* of its estimate, beside the finds */ \
    X(double, memory, 0.9)               /* the weight that older finds keep at each new one */ \
    X(double, working_doubt, 0.1)        /* an edit is given up at this chance that it would do */ \
    X(double, split_needed, 1.5)         /* expected in a range, before jobs share it */ \
    X(uint32_t, ranges_per_job, 8)       /* in a round, for each job but the first */ \
    /* The closing sweep of a list. */ \
    X(double, closing_doubt, 3e-4) \
    X(uint32_t, short_list, 16)          /* gets one more witness, as errors had few chances to show */ \
    X(uint32_t, quiet_sweeps, 3)         /* after one that removed an item */ \
    X(uint32_t, pair_reach, 8)           /* invalid removals so far apart are tried together */ \
    /* Files. */ \
    X(double, file_doubt, 0.02)          /* that an edit which was given up would do */ \
    X(double, dense, 0.75)               /* the share of small edits that is expected to be in vain */ \
    X(uint32_t, surroundings, 3)         /* bytes on either side, by which an edit is remembered */ \
    X(uint32_t, most_arguments, 12)      /* of a function, that are removed from all its calls */ \
    X(uint32_t, long_word, 24)           /* bytes; a longer one is also cut in the middle */ \
    X(uint32_t, tiny_text, 40)           /* bytes; each character of such a text is tried */ \
    X(uint32_t, least_span, 1 << 17)     /* bytes; a text of over twice that is cut into spans */ \
    X(uint32_t, least_blocks, 4096)      /* of bytes, for a pass with blocks of that size */ \
    X(uint32_t, widest_bytes, 4)
/* clang-format on */

INQ_TUNING(inq_reduce_tuning, INQ_REDUCE_TUNING);
