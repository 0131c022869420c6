/* What a runner needs of the learner beyond the public interface. */
#pragma once

#include <inquest/pools.h>

#include "pools/layout.h"

/* As inq_pools_learn(), but the layout's rounds come first. All its answers count, even if they
 * take more rounds than the options allow, or the result needs. */
INQ_MUST_CHECK inq_status inq_pools_learn_from(inq_oracle *oracle, const inq_names *names,
                                               const inq_pools_options *options,
                                               const inq_plan *plan, const inq_pools_layout *layout,
                                               inq_pools **pools);

/* Refuses what inq_pools_learn() would. */
INQ_MUST_CHECK inq_status inq_pools_check(uint32_t items, const inq_pools_options *options);

/* The rounds that a run is laid out for. Runs with more than a few are laid out alike. */
uint32_t inq_pools_planned(const inq_pools_options *options);

/* The question that begins a run, which differs with inq_pools_planned(). It holds no items. */
inq_question inq_pools_first_question(const inq_pools_options *options);
