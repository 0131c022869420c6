/* What inq_circuit_learn() gives a learner for one replay, and gets back. */
#ifndef INQ_CIRCUIT_REPLAY_H
#define INQ_CIRCUIT_REPLAY_H

#include <inquest/circuit.h>

#include "query/queries.h"

typedef struct {
    inq_queries queries;
    const inq_wires *wires;             /* valid ones */
    const inq_circuit_options *options; /* not null */

    /* Both arrive empty. The circuit is set with INQ_OK and INQ_BUDGET_SPENT. */
    inq_circuit_summary *summary;
    inq_circuit *circuit;
} inq_circuit_replay;

#endif
