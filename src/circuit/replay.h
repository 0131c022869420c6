/* The learners, and what inq_circuit_learn() gives one for a replay and gets back. */
#pragma once

#include "circuit/circuit.h"
#include "query/queries.h"

typedef struct {
    inq_queries queries;
    const inq_wires *wires;             /* valid ones */
    const inq_circuit_options *options; /* not null */

    /* Both arrive empty. The circuit is set with INQ_OK and INQ_BUDGET_SPENT. */
    inq_circuit_summary *summary;
    inq_circuit *circuit;
} inq_circuit_replay;

/* For any circuit without feedback. */
INQ_MUST_CHECK inq_status inq_circuit_learn_general(inq_circuit_replay *replay);

/* Distinguishing Paths, in any of its forms. */
INQ_MUST_CHECK inq_status inq_circuit_learn_paths(inq_circuit_replay *replay);
