/* Choosing the gates of a circuit with shortcuts. */
#ifndef INQ_CIRCUIT_PATHS_GATES_H
#define INQ_CIRCUIT_PATHS_GATES_H

#include "circuit/paths/paths.h"

/* Replaces the circuit's gates by ones that fit every experiment within k changes of the first
 * `count` paths. proven[w * wires + v] says that v is an input of w; any others are presumed. */
INQ_MUST_CHECK inq_status inq_paths_choose_gates(inq_paths *paths, uint32_t count,
                                                 const bool *proven);

#endif
