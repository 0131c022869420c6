/* Tracing a counterexample to one gate. */
#ifndef INQ_CIRCUIT_GENERAL_COUNTEREXAMPLE_H
#define INQ_CIRCUIT_GENERAL_COUNTEREXAMPLE_H

#include "circuit/general/learner.h"

/* Turns a counterexample into a new constraint, and repairs the hypothesis. `wire` is the one that
 * was wrong, or INQ_NONE if the black box could not tell an outcome that was needed. */
INQ_MUST_CHECK inq_status inq_process_counterexample(inq_circuit_learner *learner,
                                                     uint32_t counterexample, uint32_t *wire);

#endif
