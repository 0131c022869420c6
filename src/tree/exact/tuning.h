/* The exact learners' constants. tests/tree/test_exact.c holds the cases behind those on rounding,
 * and bench/tree/errors.c measures `extra_cost`. The others are limits or choices. */
#ifndef INQ_TREE_EXACT_TUNING_H
#define INQ_TREE_EXACT_TUNING_H

#include <stdint.h>

static const struct {
    uint32_t open_round; /* the size of a round, if the plan leaves it open */

    /* A batch of insertions is this part of the tree so far. Smaller ones save few questions, and
     * each costs a layout. */
    uint32_t batch_divisor;

    /* Rounding. */
    uint32_t digits_sample; /* the answers whose digits are counted */
    int fewest_digits;      /* what printf gives by default; shorter answers are taken as exact */
    int countable_digits;   /* a double cannot show whether it has more */
    double double_rounding; /* of the largest answer: for long sums, and lengths from Newick */
    double
        repeat_tolerance; /* repeats of an answer may differ by this share, as in a sixth digit */

    /* Errors a little above a unit of rounding would split nodes and yet pass the checks. So a unit
     * within this factor of the next coarser one gives way to it. */
    double close_units;

    /* Depths are equal within this many units: two forks rest on six answers, each off by up to
     * half a unit and then halved. */
    double tolerance_units;

    /* In such tolerances: how close two nodes may be mistaken for each other, and how far the tree
     * may miss an answer. A path may be off by one at either end and two at its fork, and a chain
     * of forks that were each within one of the next can stray further. */
    double near_tolerances, misfit_tolerances;

    /* Spare pairs. */
    uint32_t items_per_spare;
    uint32_t fewest_spare;  /* so that a small tree is checked on all its pairs, or most */
    uint32_t partner_tries; /* to find an item a partner that it has not been asked with */
    double extra_cost; /* repeats that add more than this share take the place of spare pairs */
    double kept_spare; /* but at least this share of the spare pairs stays */

    uint32_t rows_kept; /* of a check on all pairs, if answers are cheap */
} inq_exact_tuning = {
    .open_round = 1024,
    .batch_divisor = 12,
    .digits_sample = 1024,
    .fewest_digits = 6,
    .countable_digits = 13,
    .double_rounding = 1e-11,
    .repeat_tolerance = 2e-5,
    .close_units = 101,
    .tolerance_units = 1.51,
    .near_tolerances = 4,
    .misfit_tolerances = 8,
    .items_per_spare = 2,
    .fewest_spare = 64,
    .partner_tries = 8,
    .extra_cost = 0.04,
    .kept_spare = 0.25,
    .rows_kept = 256,
};

#endif
