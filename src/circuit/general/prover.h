/* The complete search for a probe, by SAT. A certificate rests on its word that there is none. */
#ifndef INQ_CIRCUIT_GENERAL_PROVER_H
#define INQ_CIRCUIT_GENERAL_PROVER_H

#include "circuit/general/path.h"
#include "circuit/miter.h"

typedef enum {
    INQ_PROBE_FOUND,
    INQ_PROBE_IMPOSSIBLE,
    INQ_PROBE_UNDECIDED,
} inq_probe_search;

/* All zeros is a prover that has yet to see a draft. */
typedef struct {
    inq_circuit *circuit;
    inq_miter miter;
    uint32_t posed; /* the wire that the solver is set up for */
} inq_prover;

/* Releases the memory, and must follow every change to the draft. */
void inq_prover_forget(inq_prover *prover);

/* As inq_pathfinder_search(), for a wire that is connected to the observed one. */
INQ_MUST_CHECK inq_status inq_prover_search(inq_prover *prover, inq_schematic *draft,
                                            const inq_wires *wires, const inq_goal *goal,
                                            uint8_t *experiment, inq_probe_search *result);

#endif
