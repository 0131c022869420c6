/* From the answers to the probability of each candidate. */
#pragma once

#include <inquest/oracle.h>

#include "base/random.h"
#include "pools/model.h"

/* The belief before any answer, in so many findings. */
INQ_MUST_CHECK inq_status inq_pools_guess(const inq_pools_model *model, double findings,
                                          inq_pools_belief *belief);

/* Replaces the belief. The old one only suggests where to start. */
INQ_MUST_CHECK inq_status inq_pools_decode(const inq_pools_model *model,
                                           const inq_pools_answers *answers, const inq_plan *plan,
                                           inq_random *random, inq_pools_belief *belief);
