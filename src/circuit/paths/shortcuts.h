/* Distinguishing Paths for a promised shortcut width. */
#ifndef INQ_CIRCUIT_PATHS_SHORTCUTS_H
#define INQ_CIRCUIT_PATHS_SHORTCUTS_H

#include "circuit/paths/paths.h"

/* Finds the paths and gates, starting from none. */
INQ_MUST_CHECK inq_status inq_paths_find_with_shortcuts(inq_paths *paths);

#endif
