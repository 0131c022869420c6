/* Control questions, which tell a faulty black box from an unusual circuit. */
#pragma once

#include "circuit/replay.h"

/* Ends a replay that has found a circuit. INQ_BOX_BROKE if its output is constant, and stays so
 * even when the observed wire is fixed. */
INQ_MUST_CHECK inq_status inq_circuit_check_constant(inq_circuit_replay *replay);

/* Follows INQ_BOX_BROKE from a black box that could not tell some outcomes. Fails too, and names
 * the cause if that is one wire or the number of fixed wires. */
INQ_MUST_CHECK inq_status inq_circuit_explain_silence(inq_oracle *oracle, const inq_wires *wires,
                                                      const inq_plan *plan);
