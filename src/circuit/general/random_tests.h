/* Random experiments that test many gates at once. */
#ifndef INQ_CIRCUIT_GENERAL_RANDOM_TESTS_H
#define INQ_CIRCUIT_GENERAL_RANDOM_TESTS_H

#include "circuit/general/learner.h"

/* A random value for each wire. At turn 0 all values are equally likely. Other turns favour the
 * lowest or the highest, since a wide gate changes only when nearly all of its inputs agree. */
void inq_random_state(inq_circuit_learner *learner, uint32_t turn, uint8_t *state);

/* How many experiments there are that leave the observed wire free. */
double inq_random_tests_space(const inq_circuit_learner *learner);

/* Asks `count` experiments, stopping after a round that holds a counterexample. Counts the new ones
 * that the hypothesis predicted. */
INQ_MUST_CHECK inq_status inq_random_tests_run(inq_circuit_learner *learner, uint64_t count,
                                               uint32_t *counterexample, uint64_t *predicted);

#endif
