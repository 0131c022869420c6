/* What a runner needs of the learner beyond the public interface. */
#pragma once

#include <inquest/pools.h>

/* Refuses what inq_pools_learn() would. */
INQ_MUST_CHECK inq_status inq_pools_check(uint32_t items, const inq_pools_options *options);

/* The rounds that a run is laid out for. Runs with more than a few are laid out alike. */
uint32_t inq_pools_planned(const inq_pools_options *options);

/* The question that begins a run, which differs with inq_pools_planned(). It holds no items. */
inq_question inq_pools_first_question(const inq_pools_options *options);
