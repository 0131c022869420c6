/* Black boxes that distort a tree's distances, and the measure of what that does to a learner. */
#ifndef INQ_TESTS_TREE_NOISE_H
#define INQ_TESTS_TREE_NOISE_H

#include "tree/targets.h"

typedef struct {
    double error;      /* each distance is off by up to this share, the same way every time */
    double too_far;    /* if positive, longer distances are answered as ... */
    double jump;       /* ... this */
    double skipped;    /* the share of pairs on which the box cannot tell */
    double failed;     /* the share that it calls too far, however near they are */
    double similarity; /* if positive, answers are this less the distance */
    double jitter;     /* each answer is also off by up to this share, anew each time */
    double gross;      /* the share of answers that are also multiplied by 0.1 to 10 */
    bool built_in;     /* re-entrant and cheap */
    double scale;      /* if positive, a factor on every distance */
    double floor;      /* added to every distance, that of an item to itself too */
    bool no_diagonal;  /* it cannot tell an item's distance to itself */
    bool at_random;    /* a distance is any number from 0 to 1, the same every time */

    /* If positive, each answer after so many is `then_times` as large, plus `then_plus`. */
    uint64_t changes_after;
    double then_times, then_plus;
} test_noise;

typedef struct {
    inq_status status;
    inq_tree *tree; /* release it */
    inq_tree_summary summary;
    inq_facts facts;
    inq_error_rate errors;
    uint64_t repeats, gross; /* answers that were not a pair's first, and that were multiplied */
} test_outcome;

/* A pure-birth tree on v0, v1 and so on, whose edges are 0.01 to 0.05 long. */
inq_tree *test_tree_yule(uint64_t seed, uint32_t size);

/* Learns the tree through the noise; a `budget` of 0 is none. Fails if an attempt is out of turn,
 * or if the result lacks a leaf or has a negative length. */
test_outcome test_noisy_learn(const inq_tree *target, test_noise noise, inq_tree_options options,
                              inq_plan plan, uint64_t budget);

/* Does `other`, on the leaves of `tree` alone, have the split above this inner node? By node;
 * release the array with free(). */
bool *test_splits_shared(const inq_tree *tree, const inq_tree *other);

/* The share of the inner edges of `tree` that `other` lacks. */
double test_splits_missed(const inq_tree *tree, const inq_tree *other);

#endif
