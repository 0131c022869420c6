#include "circuit/network/trials.h"

#include <string.h>

inq_status inq_perturbations_add(inq_perturbations *list, const uint8_t *fixed, const uint8_t *read)
{
    size_t capacity = list->capacity;
    const size_t width = INQ_MAX(list->wires, 1);
    INQ_TRY(inq_reserve(&list->fixed, &capacity, list->size + 1, width));
    INQ_TRY(inq_reserve(&list->read, &list->capacity, list->size + 1, width));
    memcpy(inq_fixed_row(list, list->size), fixed, list->wires);
    if (read)
        memcpy(inq_read_row(list, list->size), read, list->wires);
    else
        memset(inq_read_row(list, list->size), INQ_NO_LEVEL, list->wires);
    list->size++;
    return INQ_OK;
}

void inq_perturbations_clear(inq_perturbations *list)
{
    INQ_FREE(list->fixed, list->read);
    *list = (inq_perturbations){.wires = list->wires};
}

inq_status inq_trials_add(inq_trials *trials, const inq_perturbations *list, size_t first,
                          size_t end)
{
    INQ_TRY(INQ_RESIZE(trials->slices, inq_slice_blocks(trials->size + end - first) * list->wires));
    for (size_t row = first; row < end; row++, trials->size++) {
        const uint8_t *fixed = inq_fixed_row(list, row), *read = inq_read_row(list, row);
        inq_wire_trials *block = inq_trials_block(trials, trials->size / INQ_SLICE_BITS);
        for (uint32_t wire = 0; wire < trials->wires; wire++) {
            if (fixed[wire] == 1)
                inq_slice_add(&block[wire].fixed_on, trials->size);
            if (fixed[wire] != INQ_NO_LEVEL)
                inq_slice_add(&block[wire].fixed, trials->size);
            else if (read[wire] != INQ_NO_LEVEL)
                inq_slice_add(&block[wire].read[read[wire]], trials->size);
        }
    }
    return INQ_OK;
}

inq_question inq_experiment_question(const uint8_t *fixed, uint32_t wires, uint32_t *scratch)
{
    inq_question question = {INQ_ASK_PERTURB, .items = scratch, .values = scratch + wires};
    for (uint32_t wire = 0; wire < wires; wire++) {
        scratch[question.size] = wire;
        scratch[wires + question.size] = fixed[wire];
        question.size += fixed[wire] != INQ_NO_LEVEL;
    }
    return question;
}
