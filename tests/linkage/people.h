/* Made-up lists of people in which some stand several times, for tests and benchmarks. */
#pragma once

#include <inquest/linkage.h>

#include "support/harness.h"

typedef enum {
    TEST_ADDRESSES, /* a name, a street and a town */
    TEST_SHORT_NAMES,
    TEST_CHINESE,
} test_record_style;

typedef struct {
    uint32_t least, most; /* records of one person */
    double alone;         /* the share of people who stand once, whatever those say */
    double useless;       /* the share of records whose text is a stranger's */
    test_record_style style;
} test_people_settings;

typedef struct {
    inq_items *items;
    inq_linkage *truth;
} test_people;

/* At least `size` records, in random order. */
test_people *test_people_new(const test_people_settings *settings, inq_random *random,
                             uint32_t size);
void test_people_free(test_people *people);

/* The harmonic mean of precision and recall, over pairs of records. */
double test_pairwise_f1(const inq_linkage *truth, const inq_linkage *found);

typedef struct {
    double f1;
    uint64_t questions, rounds;
    size_t doubts;
} test_linkage_score;

/* Learns the groups from a judge who is always wrong about a share `error` of the pairs. */
test_linkage_score test_people_learn(const test_people *people, double error, const inq_plan *plan);
