/* The exact learners' constants. tests/tree/test_exact.c holds the cases behind those on rounding,
 * and bench/tree/errors.c measures `extra_cost`. The others are limits or choices. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_EXACT_TUNING(X) \
    X(uint32_t, open_round, 1024)     /* the size of a round, if the plan leaves it open */ \
    /* A batch of insertions is this part of the tree so far. Smaller ones save few questions, */ \
    /* and each costs a layout. */ \
    X(uint32_t, batch_divisor, 12) \
    /* Rounding. */ \
    X(uint32_t, digits_sample, 1024)  /* the answers whose digits are counted */ \
    X(int, fewest_digits, 6)          /* printf's default; shorter answers are taken as exact */ \
    X(int, countable_digits, 13)      /* a double cannot show whether it has more */ \
    X(double, double_rounding, 1e-11) /* of the largest answer: for long sums, and for Newick */ \
    X(double, repeat_tolerance, 2e-5) /* repeats may differ by this share, as in a sixth digit */ \
    /* Errors a little above a unit of rounding would split nodes and yet pass the checks. So a */ \
    /* unit within this factor of the next coarser one gives way to it. */ \
    X(double, close_units, 101) \
    /* Depths are equal within this many units: two forks rest on six answers, each off by up */ \
    /* to half a unit and then halved. */ \
    X(double, tolerance_units, 1.51) \
    /* A path may be off by one such tolerance at either end and two at its fork, and a chain */ \
    /* of forks that were each within one of the next can stray further. */ \
    X(double, near_tolerances, 4)     /* nodes so close may be mistaken for each other */ \
    X(double, misfit_tolerances, 8)   /* the tree may miss an answer by so much */ \
    /* Spare pairs. */ \
    X(uint32_t, items_per_spare, 2) \
    X(uint32_t, fewest_spare, 64)     /* so that a small tree is checked on most of its pairs */ \
    X(uint32_t, partner_tries, 8)     /* to find an item a partner that is new to it */ \
    X(double, extra_cost, 0.04)       /* repeats beyond this share replace spare pairs, */ \
    X(double, kept_spare, 0.2)        /* but at least this share of those stays */ \
    X(uint32_t, short_run, 500)       /* and all below so many answers, or two errors may fit */ \
    X(uint32_t, rows_kept, 256)       /* of a check on all pairs, if answers are cheap */
/* clang-format on */

INQ_TUNING(inq_exact_tuning, INQ_EXACT_TUNING);
