/* Pooled tests on a known structure, with wrong answers: for tests and benchmarks. */
#pragma once

#include "support/harness.h"

#include <inquest/pools.h>

/* `singles` random loops and `pairs` random edges between other items, of weights up to `heaviest`.
 */
inq_graph *test_pools_target(uint32_t items, uint32_t singles, uint32_t pairs, uint32_t heaviest,
                             inq_random *random);

/* A black box on a graph, whose loops are the items that fail alone. An answer is flipped, or off
 * by one, with the chance `rate`. */
inq_status test_pools_simulate(const inq_graph *target, double rate, uint64_t seed,
                               inq_oracle **oracle);

bool test_pools_match(const inq_graph *target, const inq_pools *pools);

enum {
    TEST_POOLS_BINS = 6
};

/* The upper ends of the ranges of probability. */
extern const double test_pools_bins[TEST_POOLS_BINS];

/* Sums over runs. */
typedef struct {
    uint32_t runs, right, doubtful, refused, wrong;
    double pools, rounds;
    double expected_errors, errors; /* findings that are false or missing */
    struct {
        double candidates, claimed, real;
    } bins[TEST_POOLS_BINS];
} test_pools_outcomes;

/* Learns the target once, and checks the limits on rounds and items. */
void test_pools_try(const inq_graph *target, const inq_pools_options *options, const inq_plan *plan,
                    double rate, test_pools_outcomes *outcomes);
