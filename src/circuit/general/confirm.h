/* Repeating the answers on which the end of a run rests. */
#ifndef INQ_CIRCUIT_GENERAL_CONFIRM_H
#define INQ_CIRCUIT_GENERAL_CONFIRM_H

#include "circuit/general/learner.h"

/* For a hypothesis that predicts every answer, whose `connected` gates are all up to date. */
INQ_MUST_CHECK inq_status inq_confirm_result(inq_circuit_learner *learner, const bool *connected);

/* For a failure that the constraints caused. If their answers stand, adds the cited ones to the
 * evidence and keeps the message. */
INQ_MUST_CHECK inq_status inq_confirm_failure(inq_circuit_learner *learner,
                                              inq_experiments *evidence);

#endif
