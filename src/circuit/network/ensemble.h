/* Several chains, the best network among them, and a sample of plausible ones. */
#pragma once

#include "base/pool.h"
#include "circuit/network/chain.h"
#include "circuit/network/tuning.h"

typedef struct {
    inq_network_posterior posterior;
    inq_network_chain chains[INQ_NETWORK_CHAINS];
    inq_pool *pool;

    /* Once it has been fitted. */
    const inq_network_chain *best;
    inq_wire_rule *samples; /* networks end to end */
    uint32_t sample_count;
} inq_ensemble;

/* It must not move. Clear it even after a failure. */
INQ_MUST_CHECK inq_status inq_ensemble_init(inq_ensemble *ensemble, uint32_t wires,
                                            const inq_network_options *options,
                                            const inq_plan *plan);
void inq_ensemble_clear(inq_ensemble *ensemble);

/* Adds the experiments from `first` up to `end`, and goes on from the last fit. `done` is for the
 * plan's progress. */
INQ_MUST_CHECK inq_status inq_ensemble_fit(inq_ensemble *ensemble, const inq_perturbations *list,
                                           size_t first, size_t end, const inq_plan *plan,
                                           double done);

static inline const inq_wire_rule *inq_ensemble_sample(const inq_ensemble *ensemble, size_t sample)
{
    return ensemble->samples + sample * ensemble->posterior.trials.wires;
}

/* The best network's readings and misfits, over all wires. */
inq_wire_tally inq_ensemble_tally(const inq_ensemble *ensemble);

/* The share of samples in which `target` reads `source`. */
double inq_ensemble_firmness(const inq_ensemble *ensemble, uint32_t source, uint32_t target);
