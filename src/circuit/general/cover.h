/* Testing one gate's table for inputs that it lacks. */
#ifndef INQ_CIRCUIT_GENERAL_COVER_H
#define INQ_CIRCUIT_GENERAL_COVER_H

#include "circuit/general/probes.h"

/* Adds the probes that the effort calls for. Stops once `changed` is set. */
INQ_MUST_CHECK inq_status inq_probing_cover(inq_gate_probing *probing);

#endif
