/* Simulated test suites with planted victims, cleaners, and brittle, flaky and fatal tests. */
#pragma once

#include "support/harness.h"

#include <inquest/order.h>

typedef enum {
    PLACED_ANYWHERE,
    PLACED_IN_FILE,    /* cause and cleaners in the victim's file */
    PLACED_NEAR_BOTH,  /* the cleaners in the files of the victim and of its cause, by turns */
    PLACED_ON_FIXTURE, /* in one file, and the state ends when a test of another file runs */
} test_placement;

typedef struct {
    uint32_t victims, brittle, flaky, failing, fatal;
    uint32_t cleaners; /* of each victim and brittle test */
    uint32_t causes;   /* any one of which will do; 0 means 1 */
    test_placement placement;
    bool has_fixtures;    /* in every file */
    bool victims_crash;   /* instead of failing */
    double flaky_rate;    /* 0 for rates from 2% to 50% */
    bool has_one_verdict; /* the suite answers `any` */
} test_suite_settings;

typedef struct test_suite test_suite;

test_suite *test_suite_new(const test_suite_settings *settings, inq_random *random, uint32_t size);
void test_suite_free(test_suite *suite);

typedef struct {
    uint32_t planted, found; /* victims and brittle tests; the latter with just a true cause */
    uint32_t blamed;         /* findings with a cause that are false */
    uint32_t unexplained;
} test_score;

test_score test_suite_score(const test_suite *suite, const inq_order *order);

/* Learns with the default options. */
inq_status test_suite_learn(const test_suite *suite, const inq_plan *plan, inq_order **order);

/* For the harness. */
test_learner test_suite_learner(const test_suite_settings *settings);
