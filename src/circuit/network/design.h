/* Choosing experiments. */
#pragma once

#include "circuit/network/ensemble.h"

typedef struct {
    double experiments, readings;
} inq_yield;

typedef struct {
    uint32_t wires, most_fixed, usual_fixed;
    const uint8_t *limits; /* or null */
    inq_random random;

    /* The literals that an experiment may fix. They are dealt in turn, so that each is used as
     * often as any other. */
    inq_indices settings;
    size_t dealt;
    uint8_t *row;

    inq_yield yield, *yields; /* of all experiments, and of those that fixed each literal */
} inq_network_designer;

/* Takes an experiment for the round, or leaves `taken` false. */
typedef inq_status (*inq_experiment_taker)(void *context, const uint8_t *fixed, bool *taken);

/* Clear it even after a failure. */
INQ_MUST_CHECK inq_status inq_network_designer_init(inq_network_designer *designer, uint32_t wires,
                                                    const inq_network_options *options,
                                                    uint64_t seed);
void inq_network_designer_clear(inq_network_designer *designer);

/* Tells it how many wires an experiment has read. */
void inq_network_designer_hear(inq_network_designer *designer, const uint8_t *fixed,
                               uint32_t readings);

/* Offers experiments until `count` are taken, or none seems to be left. If the ensemble has been
 * fitted, most are those on which its samples disagree. */
INQ_MUST_CHECK inq_status inq_network_design(inq_network_designer *designer,
                                             const inq_ensemble *ensemble, size_t count,
                                             inq_experiment_taker take, void *context);
