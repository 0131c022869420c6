/* A run of Distinguishing Paths, in any of its forms. */
#ifndef INQ_CIRCUIT_PATHS_LEARNER_H
#define INQ_CIRCUIT_PATHS_LEARNER_H

#include "circuit/replay.h"

INQ_MUST_CHECK inq_status inq_circuit_learn_paths(inq_circuit_replay *replay);

#endif
