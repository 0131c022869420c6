/* What the two halves of the form for shortcuts share: finding paths, and choosing gates. */
#ifndef INQ_CIRCUIT_PATHS_SHORTCUTS_H
#define INQ_CIRCUIT_PATHS_SHORTCUTS_H

#include "circuit/paths/paths.h"

enum {
    INQ_SHORTCUTS_MOST_VALUES = 64 /* so that a set of them is a word */
};

/* The values of a wire that give the output seen when it is free, as it is in the experiment. */
INQ_MUST_CHECK inq_status inq_paths_observe(inq_lab *lab, uint32_t *experiment, uint32_t wire,
                                            uint64_t *possible);

/* Copies a path, and lists the wires that it fixes. */
INQ_MUST_CHECK inq_status inq_paths_load(const inq_paths *paths, uint32_t path,
                                         uint32_t *experiment, inq_indices *fixed);

/* Replaces the circuit's gates by ones that fit every experiment within k changes of the first
 * `count` paths. proven[w * wires + v] says that v is an input of w; any others are presumed. */
INQ_MUST_CHECK inq_status inq_paths_choose_gates(inq_paths *paths, uint32_t count,
                                                 const bool *proven);

#endif
