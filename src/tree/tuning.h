/* The constants that both tree learners use to tell what their answers are. bench/tree/survey.c
 * measures how often they take similarities for distances, and the reverse. */
#pragma once

#include "base/tuning.h"

enum {
    INQ_SURVEY_ITEMS = 20 /* whose triangles and quartets are examined */
};

/* clang-format off */
#define INQ_SURVEY_TUNING(X) \
    X(uint32_t, fewest_quartets, 40)    /* fewer can agree by chance */ \
    X(uint32_t, fewest_unanimous, 5)    /* are enough to show distances, if none is against */ \
    X(double, refusing_majority, 4)     /* times as many votes as the other side has */ \
    X(double, acquitting_majority, 1.5) /* the same, for distances in the range of identities */ \
    X(double, gap_ratio, 3)             /* of the gaps between a quartet's sums, for it to vote */ \
    X(double, least_identity, 0.4)      /* most identities are above this share of the greatest */ \
    X(double, best_identity, 0.6)       /* and some are above this */ \
    X(double, triangle_slack, 0.1)      /* identities may break a triangle by this share of it, */ \
    X(double, broken_share, 0.09)       /* and by more on this share of the pairs */ \
    /* Choices. */ \
    X(uint32_t, dead_answers, 100)      /* so many without a number end a run at its start */ \
    X(uint32_t, fewest_alike, 4)        /* items; fewer may well be identical, or all unrelated */
/* clang-format on */

INQ_TUNING(inq_survey_tuning, INQ_SURVEY_TUNING);
