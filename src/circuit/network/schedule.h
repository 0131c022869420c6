/* How many experiments a fit asks for. */
#pragma once

#include <inquest/network.h>

#include "base/memory.h"
#include "circuit/network/tuning.h"

typedef struct {
    uint32_t round;
    uint64_t total;
} inq_network_schedule;

/* Each of the last three is 0 if it is left open. Giving the resulting round changes nothing. */
static inline inq_network_schedule inq_network_plan_rounds(uint32_t wires, uint32_t rounds,
                                                           uint32_t round, uint64_t budget)
{
    const uint64_t usual_round = (uint64_t)inq_network_tuning.round_per_wire * wires;
    const uint64_t parts = rounds ? rounds : inq_network_tuning.rounds;
    budget = INQ_MIN(budget, INQ_NETWORK_MOST_EXPERIMENTS);
    if (!round)
        round = (uint32_t)(budget ? (budget + parts - 1) / parts : usual_round);
    const uint64_t planned = rounds ? parts * round : budget ? budget : parts * usual_round;
    return (inq_network_schedule){round, budget ? INQ_MIN(budget, planned) : planned};
}
