/* The learner for any circuit without feedback. */
#ifndef INQ_CIRCUIT_GENERAL_GENERAL_H
#define INQ_CIRCUIT_GENERAL_GENERAL_H

#include "circuit/replay.h"

INQ_MUST_CHECK inq_status inq_circuit_learn_general(inq_circuit_replay *replay);

#endif
