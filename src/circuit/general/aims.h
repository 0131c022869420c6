/* The rows of gates that want more tests, and which of them an experiment tests. */
#pragma once

#include "circuit/general/learner.h"

typedef struct {
    uint32_t row;
    inq_value_mask rivals;
    uint32_t tests;   /* how many more it wants in all */
    uint16_t *wanted; /* and with each literal; null once it wants none at all */
} inq_aimed_row;

typedef INQ_ARRAY(inq_aimed_row) inq_aimed_rows; /* ascending */

typedef struct {
    inq_circuit_learner *learner;
    inq_lut_network *net; /* the learner's hypothesis */
    size_t literals;
    inq_aimed_rows *gates;

    /* Of the experiment last counted. */
    inq_value_mask *shown; /* by wire: the values that would change the outcome */
    uint16_t *holds;       /* by literal: 1 or 0 */
} inq_aims;

/* Aims at the extremal rows of the `connected` gates, whose probes must be up to date, and counts
 * the tests that they have had. `least` is as for inq_aimed_tests_run(). Clear the aims on failure
 * too. */
INQ_MUST_CHECK inq_status inq_aims_init(inq_aims *aims, inq_circuit_learner *learner,
                                        const bool *connected, uint32_t least);
void inq_aims_clear(inq_aims *aims);

/* Counts learner->experiment for each row that it tests. If it `compacts`, the experiment is first
 * made to test more: a fixed wire that the outcome depends on is freed if its gate would give the
 * same value, and then its inputs in turn. */
void inq_aims_count(inq_aims *aims, bool compacts);

/* Takes one test with this literal off a row, for a search that found none. */
void inq_aims_waive(inq_aims *aims, inq_aimed_row *aimed, uint32_t literal);
