/* The complete search for a probe, by SAT. A certificate needs its proof that there is none. */
#pragma once

#include "circuit/general/sensitise.h"
#include "circuit/miter.h"

typedef enum {
    INQ_PROBE_FOUND,
    INQ_PROBE_IMPOSSIBLE,
    INQ_PROBE_UNDECIDED,
} inq_probe_search;

/* All zeros is a solver that has yet to see a hypothesis. */
typedef struct {
    inq_circuit *circuit;
    inq_miter miter;
    uint32_t posed; /* the wire that the solver is set up for */
} inq_probe_solver;

/* Releases the memory, and must follow every change to the hypothesis. */
void inq_probe_solver_clear(inq_probe_solver *solver);

/* As inq_sensitiser_search(), for a wire that is connected to the observed one. */
INQ_MUST_CHECK inq_status inq_probe_solver_search(inq_probe_solver *solver, inq_lut_network *net,
                                                  const inq_wires *wires,
                                                  const inq_probe_goal *goal, uint8_t *experiment,
                                                  inq_probe_search *result);
