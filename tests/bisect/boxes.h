/* Black boxes with a known culprit, for the tests and benchmarks of bisection. */
#pragma once

#include "support/harness.h"

#include <inquest/bisect.h>

typedef enum {
    TEST_NO_NUMBERS,
    TEST_NORMAL,
    TEST_TIMINGS, /* normal, but one run in ten is delayed, by 10 deviations on average */
    TEST_CAUCHY,
    TEST_ROUNDED, /* normal, and rounded to two deviations */
} test_number_noise;

typedef struct {
    double hidden, spurious; /* the rates of wrong passes and failures */
    test_number_noise noise;
    double step;     /* in standard deviations */
    double drift;    /* from the first item to the last, likewise */
    double skipped;  /* the share of items that cannot be tested, at random */
    uint32_t broken; /* so many in a row cannot be tested either */
} test_regression;

typedef struct {
    uint32_t right, refused, wrong; /* right if the culprit is among the items given */
    uint32_t partial;               /* results that say that the step is not the whole change */
    double median, mean, rounds;    /* of the questions; and the mean of the rounds */
    double step;                    /* the mean of those reported */
} test_bisections;

/* Bisects lists of `size` items, with a culprit drawn for each seed from the plan's on. */
test_bisections test_bisect(test_regression kind, uint32_t size, inq_plan plan, uint32_t trials);
