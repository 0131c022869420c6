/* In nearly every gate of a gene model or a netlist, each input only raises the value or only
 * lowers it. Suppose that unknown inputs can raise such a gate above its table in one row. Then
 * they also do so in a row of the same value that has one more activator on, or one more inhibitor
 * off. So only the maximal rows of each value need be tested against higher values, and likewise
 * the minimal rows against lower ones. An AND or OR of k inputs has k + 1 such rows among its 2^k.
 */
#include "circuit/general/extremal.h"

/* Two rows that differ by one step of one input. */
typedef struct {
    const uint8_t *table;
    const bool *visible;
    uint32_t rows, stride, values;
} input_steps;

static bool has_step(const input_steps *s, uint32_t row)
{
    return row / s->stride % s->values + 1 < s->values && s->visible[row] &&
           s->visible[row + s->stride];
}

/* Drops the rivals that a neighbouring row of the same value is the better test of. */
static void drop_dominated(const input_steps *s, inq_value_mask *rivals)
{
    bool raises = false, lowers = false;
    for (uint32_t row = 0; row < s->rows; row++) {
        raises |= has_step(s, row) && s->table[row + s->stride] > s->table[row];
        lowers |= has_step(s, row) && s->table[row + s->stride] < s->table[row];
    }
    for (uint32_t row = 0; row < s->rows && raises != lowers; row++) {
        if (!has_step(s, row) || s->table[row + s->stride] != s->table[row])
            continue;
        const inq_value_mask lower = inq_mask_only(s->table[row]) - 1;
        rivals[row] &= raises ? lower : ~lower;
        rivals[row + s->stride] &= raises ? ~lower : lower;
    }
}

inq_status inq_extremal_rows(const inq_lut_network *net, uint32_t wire, inq_value_mask *rivals)
{
    const inq_lut *gate = &net->gates[wire];
    INQ_AUTO bool *visible = NULL;
    INQ_TRY(INQ_NEW(visible, gate->rows));
    for (uint32_t row = 0; row < gate->rows; row++) {
        visible[row] = rivals[row];
        if (visible[row])
            rivals[row] = inq_mask_below(net->values[wire]) & ~inq_mask_only(gate->table[row]);
    }
    input_steps steps = {gate->table, visible, gate->rows, .stride = 1};
    for (uint32_t i = 0; i < gate->inputs.size; i++, steps.stride *= steps.values) {
        steps.values = net->values[gate->inputs.wires[i]];
        drop_dominated(&steps, rivals);
    }
    return INQ_OK;
}
