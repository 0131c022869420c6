/* What makes a network plausible. Its cost is minus the logarithm of its posterior probability:
 * a price for each literal, and one for each reading that it gets wrong. A blank costs nothing. It
 * may stand for an oscillation, but those turn on timing, and chasing them leads a search astray.
 */
#pragma once

#include "circuit/network/dynamics.h"

typedef struct {
    inq_trials trials;
    float *literal_costs; /* for each wire's rule, by literal; infinite if it is not allowed */
    double misfit_cost;
} inq_network_posterior;

/* How one wire's outcome agrees with its readings. */
typedef struct {
    uint32_t readings, misfits;
} inq_wire_tally;

/* Clear it even after a failure. */
INQ_MUST_CHECK inq_status inq_network_posterior_init(inq_network_posterior *posterior,
                                                     uint32_t wires,
                                                     const inq_network_options *options);
void inq_network_posterior_clear(inq_network_posterior *posterior);

void inq_network_posterior_set_noise(inq_network_posterior *posterior, double noise);

static inline const float *inq_literal_costs(const inq_network_posterior *posterior, uint32_t wire)
{
    return posterior->literal_costs + wire * inq_outcome_size(posterior->trials.wires);
}

/* Heat weakens only the readings. If it weakened the prior too, rules would grow without end. */
static inline double inq_prior_weight(double temperature)
{
    return INQ_MAX(temperature, 1);
}

double inq_rule_cost(const inq_network_posterior *posterior, uint32_t wire,
                     const inq_wire_rule *rule);

/* `outcomes` has one outcome for each block. */
inq_wire_tally inq_tally_wire(const inq_trials *trials, uint32_t wire, const inq_slice *outcomes);

static inline double inq_readings_cost(const inq_network_posterior *posterior, uint32_t wire,
                                       const inq_slice *outcomes)
{
    return posterior->misfit_cost * inq_tally_wire(&posterior->trials, wire, outcomes).misfits;
}
