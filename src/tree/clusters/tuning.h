/* The constants of the search for links. bench/tree/profiles.py measures what it costs. */
#pragma once

#include "base/tuning.h"

enum {
    INQ_PROBED_PAIRS = 16 /* whose repeats show whether a black box is noisy */
};

/* clang-format off */
#define INQ_CLUSTER_TUNING(X) \
    /* Choices. Those that are not about a black box change the time, and never the result. */ \
    X(uint32_t, few_in_process, 1000) /* items, of which all pairs are compared */ \
    X(uint32_t, few_outside, 30)      /* the same for a black box, of which a tree asks as much */ \
    X(uint32_t, batch, 2048)          /* pairs that are measured at once */ \
    X(uint32_t, task, 128)            /* pairs that a thread takes at once */ \
    X(double, detour_margin, 1.25)    /* over the triangle inequality, or the worst breach seen */ \
    X(double, ceiling_jump, 2)        /* from all other answers to one that means "too far" */ \
    X(double, saturated_thresholds, 3) /* that such a pair is apart at least */ \
    X(double, repeat_tolerance, 0.5)  /* by which a noisy black box may differ from itself */ \
    X(double, most_indexed_share, 0.125) /* of the sites, as a threshold that the index serves */ \
    X(uint32_t, spare_sites, 4)       /* looked up beyond the need, with half the threshold more */
/* clang-format on */

INQ_TUNING(inq_cluster_tuning, INQ_CLUSTER_TUNING);
