/* Finding the input that a gate lacks. */
#ifndef INQ_CIRCUIT_GENERAL_CONFLICT_H
#define INQ_CIRCUIT_GENERAL_CONFLICT_H

#include "circuit/general/learner.h"

/* Adds a constraint and makes the wire's gate meet it, finding inputs if it must. If an error
 * nearer to the output gets in the way, nothing changes and `counterexample` shows that error.
 * Otherwise it is INQ_NONE. */
INQ_MUST_CHECK inq_status inq_constraint_add(inq_circuit_learner *learner, uint32_t wire,
                                             inq_gate_constraint constraint,
                                             uint32_t *counterexample);

#endif
