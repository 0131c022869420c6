/* Distinguishing Paths for circuits without shortcuts. */
#ifndef INQ_CIRCUIT_PATHS_REDUCED_H
#define INQ_CIRCUIT_PATHS_REDUCED_H

#include "circuit/paths/paths.h"

/* Finds the paths and gates, starting from none. */
INQ_MUST_CHECK inq_status inq_paths_find_reduced(inq_paths *paths);

#endif
