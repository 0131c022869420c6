/* How much repeats of a distance usually differ, which tells the query layer when two agree. If the
 * black box repeats itself exactly, any difference is an error; if it never does, only a far one.
 *
 * This is an oracle below the layer, so that it sees a whole round before the layer counts it. It
 * also turns similarities into distances, since noise is in proportion to those. */
#pragma once

#include "tree/pairs.h"

typedef struct {
    inq_oracle *box;
    inq_queries *queries; /* whose tolerance and margin it sets */
    double similarity;    /* the greatest, or 0 if answers are distances */
    double typical;       /* a distance; short ones have noise in proportion to this too */
    bool is_unbiased;     /* the pairs being repeated were not chosen for fitting badly */

    INQ_ARRAY(float) differences;
    double share; /* their lower quartile, which gross errors do not move */
} inq_repeat_spread;

/* Borrows `spread`. Release `differences.at` with inq_free(). */
INQ_MUST_CHECK inq_status inq_oracle_from_spread(inq_repeat_spread *spread, inq_oracle **oracle);
