/* The probes of one gate, and what they show of each row of its table. */
#pragma once

#include "circuit/general/learner.h"

typedef struct {
    uint32_t experiment;
    uint32_t next;        /* in the same row, or INQ_NONE */
    inq_value_mask shown; /* the values of the gate that explain its outcome, or the expected one */
} inq_gate_probe;

typedef struct {
    inq_value_mask permitted;   /* by all of its constraints and probes */
    inq_value_mask unseparated; /* rivals of its value that no probe was found for */
    uint32_t first_probe, probe_count;
} inq_row_state;

typedef struct {
    inq_circuit_learner *learner;
    uint32_t wire;
    const inq_probe_effort *effort;
    inq_row_state *rows;
    INQ_ARRAY(inq_gate_probe) probes;
    inq_indices waiting; /* the experiments of the last probes, which have not been asked yet */

    bool changed;            /* the table has, or there is a counterexample */
    uint32_t counterexample; /* a probe that its row cannot agree with, or INQ_NONE */
} inq_gate_probing;

/* Makes the experiment in learner->experiment a probe of this row, unless it is one already. */
INQ_MUST_CHECK inq_status inq_probing_plan(inq_gate_probing *probing, uint32_t row, bool *planned);

/* Asks the waiting probes, if they fill a round or if `all` is set. */
INQ_MUST_CHECK inq_status inq_probing_ask(inq_gate_probing *probing, bool all);

/* Starts from the gate's constraints and old probes, and adds probes until each row's remaining
 * values cannot be told apart, or there is a counterexample. */
INQ_MUST_CHECK inq_status inq_probing_fill_table(inq_gate_probing *probing);
