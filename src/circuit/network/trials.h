/* Experiments as bit slices. */
#pragma once

#include <inquest/network.h>

#include "base/memory.h"
#include "circuit/network/slices.h"

/* One wire in one block. Readings of a fixed wire are left out. */
typedef struct {
    inq_slice fixed, fixed_on;
    inq_slice read[2]; /* as 0, and as 1 */
} inq_wire_trials;

/* Starts as all zeros but `wires`. Release it with inq_free(trials.slices.at). */
typedef struct {
    uint32_t wires;
    size_t size;
    INQ_ARRAY(inq_wire_trials) slices; /* by block, and then by wire */
} inq_trials;

static inline size_t inq_trials_blocks(const inq_trials *trials)
{
    return inq_slice_blocks(trials->size);
}

static inline inq_wire_trials *inq_trials_block(const inq_trials *trials, size_t block)
{
    return trials->slices.at + block * trials->wires;
}

/* Adds the experiments from `first` up to `end`. */
INQ_MUST_CHECK inq_status inq_trials_add(inq_trials *trials, const inq_perturbations *list,
                                         size_t first, size_t end);

static inline void inq_trials_clear(inq_trials *trials)
{
    inq_free(trials->slices.at);
}

static inline uint8_t *inq_fixed_row(const inq_perturbations *list, size_t experiment)
{
    return list->fixed + experiment * list->wires;
}

static inline uint8_t *inq_read_row(const inq_perturbations *list, size_t experiment)
{
    return list->read + experiment * list->wires;
}

/* The question borrows `scratch`, which has two places for each wire. */
inq_question inq_experiment_question(const uint8_t *fixed, uint32_t wires, uint32_t *scratch);
