/* Choosing the pools of a round. */
#pragma once

#include <inquest/oracle.h>

#include "base/random.h"
#include "pools/model.h"

/* The sum of the candidates' entropies, in nats. */
double inq_pools_entropy(const inq_pools_model *model, const inq_pools_belief *belief);

/* Adds pools until their answers should tell `information` nats, or leave no doubt. */
INQ_MUST_CHECK inq_status inq_pools_design(const inq_pools_model *model,
                                           const inq_pools_belief *belief, double information,
                                           const inq_plan *plan, inq_random *random,
                                           inq_pools_lists *pools);

/* Adds random pools of all sizes, like a dilution series: the size at which they begin to fail
 * shows the number of findings, however wrong the guess was. */
INQ_MUST_CHECK inq_status inq_pools_add_series(const inq_pools_model *model, uint32_t each,
                                               inq_random *random, inq_pools_lists *pools);
