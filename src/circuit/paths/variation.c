#include "circuit/paths/variation.h"

bool inq_choice_next(inq_choice *choice)
{
    uint32_t kept = choice->size;
    while (kept > 0 && choice->at[kept - 1] + (choice->size - kept) + 1 == choice->count)
        kept--;
    if (kept > 0) {
        choice->at[kept - 1]++;
    } else if (choice->size < INQ_MIN(choice->most, choice->count)) {
        choice->size++;
        choice->at[kept++] = 0;
    } else {
        choice->size = 0;
        return false;
    }
    for (; kept < choice->size; kept++)
        choice->at[kept] = choice->at[kept - 1] + 1;
    return true;
}

/* The least value from `least` on that is a change. */
static uint32_t other_than(uint32_t before, uint32_t least)
{
    return least + (least == before);
}

bool inq_variation_next(inq_variation *v)
{
    for (uint32_t i = 0; i < v->changed.size; i++) {
        const uint32_t wire = inq_variation_wire(v, i);
        v->experiment[wire] = other_than(v->before[i], v->experiment[wire] + 1);
        if (v->experiment[wire] < v->values[wire])
            return true;
        v->experiment[wire] = other_than(v->before[i], 0);
    }
    for (uint32_t i = 0; i < v->changed.size; i++)
        v->experiment[inq_variation_wire(v, i)] = v->before[i];
    if (!inq_choice_next(&v->changed))
        return false;
    for (uint32_t i = 0; i < v->changed.size; i++) {
        uint32_t *value = &v->experiment[inq_variation_wire(v, i)];
        v->before[i] = *value;
        *value = other_than(*value, 0);
    }
    return true;
}

bool inq_setting_next(uint32_t *experiment, const uint32_t *values, const uint32_t *wires,
                      size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (++experiment[wires[i]] < values[wires[i]])
            return true;
        experiment[wires[i]] = 0;
    }
    return false;
}
