/* The general learner's constants. The quotas of probes were set with bench/circuit/models.c and
 * random.c, the aimed tests with models.c, `few_fixed` with feedback.c, and the last group with
 * errors.c. The others are limits or choices. A change to any but the last group changes the
 * questions, so that old journals no longer answer them. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_GENERAL_TUNING(X) \
    X(uint32_t, coarse_probes, 8)          /* of a gate, in the first stage */ \
    X(uint32_t, row_probes, 2)             /* one to fill the row in, and one to test it */ \
    /* Probes are cheap in a small circuit, so a wire's quota is its share of a total. */ \
    X(uint32_t, shared_probes, 4000) \
    X(uint32_t, least_quota, 20) \
    X(uint32_t, most_quota, 80)            /* gives way until all quotas come to the next */ \
    X(uint32_t, fewest_probes, 1000) \
    X(uint32_t, quotas_to_a_test, 4)       /* the quotas cost this many times the random tests */ \
    X(double, quotas_for_singles, 8)       /* what a gate may spend to cover other wires, */ \
    X(double, quotas_for_pairs, 1.5)       /* and pairs of them */ \
    /* A gate that is true in one row of many looks constant, so such gates get more. */ \
    X(uint32_t, constant_quotas, 3) \
    X(uint32_t, reader_probes, 24000)      /* shared out too, if a wire seems to have no effect */ \
    X(uint32_t, most_reader_probes, 800) \
    X(uint32_t, few_fixed, 1200)           /* experiments at most, to fix more than one wire */ \
    /* Aimed tests of an extremal row, with each value of another Boolean wire. */ \
    X(uint32_t, least_aims, 2)             /* doubled for each input of the widest gate, */ \
    X(uint32_t, most_aims, 32) \
    X(uint32_t, quotas_to_an_aim, 8)       /* and at least a wire's quota divided by this */ \
    X(uint32_t, constant_aims, 2)          /* times as many for a gate that looks constant */ \
    /* The row's tests in all are so many times that. */ \
    X(uint32_t, row_aims, 5) \
    X(uint32_t, constant_row_aims, 40) \
    X(double, most_suspicion, 8)           /* times more, if the constant's value is unusual */ \
    /* Limits. */ \
    X(uint32_t, few_settings, 1024)        /* of unobserved wires: then every fan-in is covered */ \
    X(uint32_t, few_experiments, 750)      /* then all are asked, so that no feedback can hide */ \
    X(double, most_steps, 1e9)             /* to cover one gate for a certificate */ \
    X(uint32_t, most_round, 1024)          /* larger rounds would only take memory */ \
    X(uint32_t, gap_passes, 3)             /* that replace the probes which got no answer */ \
    X(uint32_t, searches, 3)               /* random ones for a probe, before giving up or SAT */ \
    X(uint32_t, known_probes, 16)          /* in succession: then a row has no others */ \
    X(uint32_t, side_settings, 12)         /* compared at a path's gate, to keep values apart */ \
    X(uint32_t, test_rows, 4)              /* compared in a random test for inputs that matter */ \
    X(uint32_t, test_draws, 32)            /* to find those rows */ \
    X(uint32_t, uniform_every, 5)          /* one random test in so many frees wires at random */ \
    /* Repeats. */ \
    X(uint32_t, large_table, 16)           /* from so many rows on, each conflict is repeated */ \
    X(uint32_t, short_run, 1000)           /* in a run of fewer experiments, each setting */ \
    X(uint32_t, short_run_strength, 2)     /* of so many wires needs two answers */ \
    X(uint32_t, other_tests, 4)            /* collected for settings, for each of a gate's own */
/* clang-format on */

INQ_TUNING(inq_general_tuning, INQ_GENERAL_TUNING);
