/* The general learner's constants. The quotas of probes were set with bench/circuit/models.c and
 * random.c, and the last group with errors.c. The others are limits or choices. A change to any but
 * the last group changes the questions, so that old journals no longer answer them. */
#ifndef INQ_CIRCUIT_GENERAL_TUNING_H
#define INQ_CIRCUIT_GENERAL_TUNING_H

#include <stdint.h>

static const struct {
    uint32_t coarse_probes; /* of a gate, in the first stage */
    uint32_t row_probes;    /* one to fill the row in, and one to test it */

    /* Probes are cheap in a small circuit, so a wire's quota is its share of a total, within
     * bounds. The upper bound gives way until all quotas come to `fewest_probes`. */
    uint32_t shared_probes, least_quota, most_quota, fewest_probes;
    uint32_t quotas_to_a_test; /* the quotas cost this many times the final random tests */

    /* The quotas that a gate may spend to cover single other wires, and pairs of them. */
    double quotas_for_singles, quotas_for_pairs;

    /* A gate that is true in one row of many looks constant, so such gates get several quotas. If
     * some wire seems to have no effect, each also gets a share of `reader_probes`. */
    uint32_t constant_quotas, reader_probes, most_reader_probes;

    uint32_t few_settings;    /* of the unobserved wires: then every fan-in is covered */
    uint32_t few_experiments; /* then all are asked, so that no feedback can hide */
    double most_steps;        /* to cover one gate; past this a certificate is out of reach */
    uint32_t most_round;      /* larger rounds would only take memory */
    uint32_t gap_passes;      /* that replace the probes which got no answer */

    uint32_t searches;      /* random ones for a probe, before giving up or calling SAT */
    uint32_t known_probes;  /* found in succession, before a row is taken to have no others */
    uint32_t side_settings; /* compared at each gate of a path, to keep most values apart */
    uint32_t test_rows;     /* of a gate, compared in a random test for inputs that matter */
    uint32_t test_draws;    /* to find those rows */
    uint32_t uniform_every; /* one random test in so many frees wires at random */

    uint32_t large_table; /* from so many rows on, each conflict is repeated */

    /* In a run of fewer experiments, each setting of so many wires needs two answers. */
    uint32_t short_run, short_run_strength;
    uint32_t other_tests; /* collected for their settings, for each of a gate's own */
} inq_general_tuning = {
    .coarse_probes = 8,
    .row_probes = 2,
    .shared_probes = 4000,
    .least_quota = 20,
    .most_quota = 80,
    .fewest_probes = 1000,
    .quotas_to_a_test = 4,
    .quotas_for_singles = 8,
    .quotas_for_pairs = 1.5,
    .constant_quotas = 3,
    .reader_probes = 24000,
    .most_reader_probes = 800,
    .few_settings = 1024,
    .few_experiments = 750,
    .most_steps = 1e9,
    .most_round = 1024,
    .gap_passes = 3,
    .searches = 3,
    .known_probes = 16,
    .side_settings = 12,
    .test_rows = 4,
    .test_draws = 32,
    .uniform_every = 5,
    .large_table = 16,
    .short_run = 1000,
    .short_run_strength = 2,
    .other_tests = 4,
};

#endif
