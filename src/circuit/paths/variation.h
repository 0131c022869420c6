/* Stepping through experiments in place, for use in do-while loops. Each function returns false
 * after the last, with the experiment back where it started. */
#pragma once

#include "base/memory.h"

enum {
    INQ_MOST_CHANGES = 16
};

/* Every choice of up to `most` of the numbers below `count`, from the empty one. */
typedef struct {
    size_t count;
    uint32_t most, size;
    uint32_t at[INQ_MOST_CHANGES]; /* ascending */
} inq_choice;

/* Smaller choices come first. */
bool inq_choice_next(inq_choice *choice);

/* Every way to give other values to up to `most` of some wires, from no change at all. */
typedef struct {
    uint32_t *experiment;
    const uint32_t *values, *wires;
    inq_choice changed; /* positions in `wires` */
    uint32_t before[INQ_MOST_CHANGES];
} inq_variation;

static inline inq_variation inq_variation_of(uint32_t *experiment, const uint32_t *values,
                                             const inq_indices *wires, uint32_t most)
{
    return (inq_variation){.experiment = experiment,
                           .values = values,
                           .wires = wires->at,
                           .changed = {wires->size, most}};
}

static inline uint32_t inq_variation_wire(const inq_variation *variation, uint32_t change)
{
    return variation->wires[variation->changed.at[change]];
}

bool inq_variation_next(inq_variation *variation);

/* Every setting of some wires, which start at 0; the first varies fastest. */
bool inq_setting_next(uint32_t *experiment, const uint32_t *values, const uint32_t *wires,
                      size_t size);

static inline void inq_setting_fill(uint32_t *experiment, const uint32_t *wires, size_t size,
                                    uint32_t value)
{
    for (size_t i = 0; i < size; i++)
        experiment[wires[i]] = value;
}
