/* Choosing inputs that explain a gate's constraints, without asking anything. */
#pragma once

#include "circuit/general/learner.h"

/* Marks exactly the wires that could be inputs of this one, for all that is proven. */
void inq_inputs_candidates(inq_circuit_learner *learner, uint32_t wire, bool *marks);

/* The same without the inputs that it has. */
void inq_inputs_further(inq_circuit_learner *learner, uint32_t wire, bool *marks);

/* Whether two experiments agree on these inputs. */
bool inq_inputs_same_row(const inq_circuit_learner *learner, const inq_lut_inputs *inputs,
                         uint32_t first, uint32_t second);

/* The experiment of the latest constraint whose row has no value left, or INQ_NONE. */
uint32_t inq_inputs_conflict(const inq_circuit_learner *learner, uint32_t wire,
                             const inq_lut_inputs *inputs);

/* Fails if the gate outgrows the promised fan-in, or a table. */
INQ_MUST_CHECK inq_status inq_inputs_add(inq_circuit_learner *learner, uint32_t wire,
                                         inq_lut_inputs *inputs, uint32_t input, bool proven);

/* Changes the rows of the wire's table that a constraint excludes. There must be no conflict. */
void inq_inputs_fit_table(inq_circuit_learner *learner, uint32_t wire);

/* Gives the wire the proven ones of these inputs, and revises the presumed inputs of any gate until
 * there is neither conflict nor cycle. INQ_CONTRADICTION if that cannot be done. */
INQ_MUST_CHECK inq_status inq_inputs_rewire(inq_circuit_learner *learner, uint32_t wire,
                                            const inq_lut_inputs *inputs);
