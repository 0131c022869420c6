/* The constants of bisection, set by bench/bisect/noise.c. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_BISECT_TUNING(X) \
    /* Stopping. */ \
    X(double, confidence, 0.995)             /* in a culprit */ \
    X(double, flat_risk, 3e-5)               /* of no change; low, since its prior is low too */ \
    X(double, flat_confidence, 0.95)         /* that the ends do not differ */ \
    X(double, flat_measure_confidence, 0.99) \
    X(uint32_t, most_tests, 1000)            /* answers of yes or no */ \
    X(uint32_t, most_measures, 600) \
    X(uint32_t, least_rounds, 40)            /* which large rounds get all the same */ \
    X(uint32_t, most_silence, 40)            /* "cannot tell" in a row, where answers are due */ \
    /* The closing check that the black box still gives both answers. */ \
    X(uint32_t, dead_answers, 8)             /* all alike, which suggest that it is dead */ \
    X(double, false_alarm, 1e-5) \
    X(double, rate_margin, 0.25)             /* share of right answers that it does not count on */ \
    /* Priors. A test that is flaky is seldom so in both ways. */ \
    X(double, both, 0.15) \
    X(double, often_hidden, 0.1)             /* the rate from which that factor applies */ \
    X(double, least_ratio, 2.2)              /* of the rates of failure, after and before */ \
    X(double, flat_prior, 0.01) \
    X(double, flat_measure_prior, 0.3) \
    /* Choosing. */ \
    X(double, flat_doubt, 0.3)               /* above this chance of no change, ask the ends */ \
    X(double, flat_measure_doubt, 0.04) \
    X(uint32_t, end_measures, 3)             /* of each end, to start with */ \
    /* Numbers. Steps are in units of the noise. */ \
    X(double, degrees, 4)                    /* of freedom of the noise, which is Student's t */ \
    X(uint32_t, fit_steps, 8) \
    X(double, least_step, 0.8) \
    X(double, step_tail, 0.5)                /* Pareto's index, for the prior of a step */ \
    X(double, rounding_noise, 0.4)           /* times the least gap between two numbers */ \
    X(double, exact_noise, 0.1)              /* the same, while no repeat has differed */ \
    X(double, partial_noise, 1.5)            /* a step is partial if an end is this far off, */ \
    X(double, partial_share, 0.2)            /* and this share of the step more */
/* clang-format on */

INQ_TUNING(inq_bisect_tuning, INQ_BISECT_TUNING);

typedef struct {
    double rate, prior;
} inq_rate_prior;

/* How often a failure hides, and how often a run fails by chance. */
static const inq_rate_prior inq_hidden_rates[] = {
    {0.001, 0.345}, {0.05, 0.073}, {0.17, 0.145}, {0.3, 0.145},  {0.45, 0.145},
    {0.6, 0.11},    {0.72, 0.022}, {0.83, 0.01},  {0.92, 0.005},
};
static const inq_rate_prior inq_spurious_rates[] = {
    {0.0005, 0.567}, {0.03, 0.227}, {0.1, 0.18}, {0.2, 0.02}, {0.35, 0.004}, {0.55, 0.002},
};

/* How often a test fails if no item makes a difference. */
static const inq_rate_prior inq_flat_rates[] = {
    {0.0005, 0.4}, {0.03, 0.04}, {0.1, 0.04}, {0.2, 0.03},  {0.35, 0.03},
    {0.5, 0.02},   {0.65, 0.02}, {0.8, 0.02}, {0.93, 0.02}, {0.999, 0.38},
};

/* How often a number looks as if it came from the other side of the step. */
static const inq_rate_prior inq_stray_rates[] = {{0.003, 0.75}, {0.05, 0.2}, {0.2, 0.05}};
