/* The learner for any circuit without feedback. */
#ifndef INQ_CIRCUIT_GENERAL_GENERAL_H
#define INQ_CIRCUIT_GENERAL_GENERAL_H

#include <inquest/circuit.h>

/* As inq_circuit_learn(), given valid wires, options that are not null, and a zeroed summary. */
INQ_MUST_CHECK inq_status inq_circuit_learn_general(inq_oracle *oracle, const inq_wires *wires,
                                                    const inq_circuit_options *options,
                                                    const inq_plan *plan, inq_circuit **circuit,
                                                    inq_circuit_summary *summary);

#endif
