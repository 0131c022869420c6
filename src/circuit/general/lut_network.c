#include "circuit/general/lut_network.h"

#include <assert.h>

inq_status inq_lut_init(inq_lut_network *net, const inq_wires *wires)
{
    const uint32_t size = inq_names_size(wires->names);
    *net = (inq_lut_network){.size = size, .observed = wires->observed, .values = wires->values};
    INQ_TRY(INQ_NEW(net->first_literal, (size_t)size + 1));
    INQ_TRY(INQ_NEW(net->gates, size));
    INQ_TRY(INQ_RESERVE(net->order, size));
    INQ_TRY(INQ_NEW(net->unplaced_inputs, size));
    INQ_TRY(INQ_NEW(net->first_reader, (size_t)size + 1));
    INQ_TRY(INQ_RESERVE(net->free, size));
    INQ_TRY(INQ_NEW(net->state, size));
    INQ_TRY(INQ_NEW(net->queue, size));
    for (uint32_t wire = 0; wire < size; wire++) {
        net->most_values = INQ_MAX(net->most_values, wires->values[wire]);
        net->first_literal[wire + 1] = net->first_literal[wire] + wires->values[wire];
        net->gates[wire].rows = 1;
        INQ_TRY(INQ_NEW(net->gates[wire].table, 1));
    }
    return inq_lut_sort(net, INQ_NONE);
}

void inq_lut_clear(inq_lut_network *net)
{
    for (uint32_t wire = 0; net->gates && wire < net->size; wire++)
        inq_free(net->gates[wire].table);
    INQ_FREE(net->first_literal, net->gates, net->order.at, net->unplaced_inputs, net->first_reader,
             net->readers.at, net->free.at, net->state, net->queue);
}

void inq_lut_select(const inq_lut_network *net, const inq_lut_inputs *inputs, uint32_t row,
                    uint8_t *state)
{
    for (uint32_t i = 0; i < inputs->size; i++) {
        const uint32_t input = inputs->wires[i];
        state[input] = (uint8_t)(row % net->values[input]);
        row /= net->values[input];
    }
}

double inq_lut_count_settings(const inq_lut_network *net, bool may_be_free)
{
    double count = 1;
    for (uint32_t wire = 0; wire < net->size; wire++)
        count *= wire == net->observed ? 1 : net->values[wire] + may_be_free;
    return count;
}

static inline uint8_t gate_value(const inq_lut_network *net, uint32_t wire)
{
    return net->gates[wire].table[inq_lut_row(net, wire, net->state)];
}

inq_status inq_lut_rewire(inq_lut_network *net, uint32_t wire, const inq_lut_inputs *inputs)
{
    inq_lut gate = {.inputs = *inputs, .rows = 1};
    for (uint32_t i = 0; i < inputs->size; i++)
        gate.rows *= net->values[inputs->wires[i]];
    INQ_TRY(INQ_NEW(gate.table, gate.rows));
    inq_lut_select(net, &net->gates[wire].inputs, 0, net->state);
    for (uint32_t row = 0; row < gate.rows; row++) {
        inq_lut_select(net, inputs, row, net->state);
        gate.table[row] = gate_value(net, wire);
    }
    inq_free(net->gates[wire].table);
    net->gates[wire] = gate;
    return INQ_OK;
}

static inq_status index_readers(inq_lut_network *net)
{
    uint32_t *first = net->first_reader;
    memset(first, 0, ((size_t)net->size + 1) * sizeof *first);
    for (uint32_t wire = 0; wire < net->size; wire++)
        for (uint32_t i = 0; i < net->gates[wire].inputs.size; i++)
            first[net->gates[wire].inputs.wires[i]]++;
    for (uint32_t wire = 0; wire < net->size; wire++)
        first[wire + 1] += first[wire];
    INQ_TRY(INQ_RESIZE(net->readers, first[net->size]));
    for (uint32_t wire = 0; wire < net->size; wire++) {
        const inq_lut_inputs *inputs = &net->gates[wire].inputs;
        for (uint32_t i = 0; i < inputs->size; i++)
            net->readers.at[--first[inputs->wires[i]]] = (inq_fanout){wire, inputs->proven[i]};
    }
    return INQ_OK;
}

inq_status inq_lut_sort(inq_lut_network *net, uint32_t held)
{
    INQ_TRY(index_readers(net));
    inq_indices *order = &net->order;
    order->size = 0;
    for (uint32_t wire = 0; wire < net->size; wire++) {
        net->unplaced_inputs[wire] = net->gates[wire].inputs.size + (wire == held);
        if (inq_lut_is_placed(net, wire))
            order->at[order->size++] = wire;
    }
    for (size_t next = 0; next < order->size; next++) {
        const uint32_t wire = order->at[next];
        for (uint32_t i = net->first_reader[wire]; i < net->first_reader[wire + 1]; i++)
            if (--net->unplaced_inputs[net->readers.at[i].wire] == 0)
                order->at[order->size++] = net->readers.at[i].wire;
    }
    assert(held != INQ_NONE || order->size == net->size); /* there is no cycle */
    return INQ_OK;
}

/* Evaluates the free wires other than `injected`. */
static uint8_t run(inq_lut_network *net, uint32_t injected)
{
    for (size_t i = 0; i < net->free.size; i++)
        if (net->free.at[i] != injected)
            net->state[net->free.at[i]] = gate_value(net, net->free.at[i]);
    return net->state[net->observed];
}

static void load(inq_lut_network *net, const uint8_t *experiment)
{
    const uint32_t *order = net->order.at;
    uint32_t *free = net->free.at;
    size_t size = 0;
    for (size_t i = 0, end = net->size; i < end; i++) {
        free[size] = order[i];
        size += experiment[order[i]] == INQ_FREE;
    }
    net->free.size = size;
    memcpy(net->state, experiment, net->size);
}

uint8_t inq_lut_predict(inq_lut_network *net, const uint8_t *experiment)
{
    load(net, experiment);
    return run(net, INQ_NONE);
}

void inq_lut_cofactors(inq_lut_network *net, uint32_t wire, uint8_t *outputs)
{
    for (uint32_t value = 0; value < net->values[wire]; value++) {
        net->state[wire] = (uint8_t)value;
        outputs[value] = run(net, wire);
    }
}

inq_value_mask inq_lut_permits(inq_lut_network *net, const uint8_t *experiment, uint32_t wire,
                               uint8_t output)
{
    uint8_t outputs[INQ_LUT_MOST_VALUES] = {0};
    load(net, experiment);
    inq_lut_cofactors(net, wire, outputs);
    inq_value_mask permitted = 0;
    for (uint32_t value = 0; value < net->values[wire]; value++)
        permitted |= outputs[value] == output ? inq_mask_only(value) : 0;
    return permitted;
}

void inq_lut_descendants(inq_lut_network *net, uint32_t wire, bool proven, bool *marks)
{
    memset(marks, 0, net->size * sizeof *marks);
    marks[wire] = true;
    net->queue[0] = wire;
    for (size_t size = 1; size > 0;) {
        const uint32_t from = net->queue[--size];
        for (uint32_t i = net->first_reader[from]; i < net->first_reader[from + 1]; i++) {
            const inq_fanout reader = net->readers.at[i];
            if (!marks[reader.wire] && (reader.proven || !proven)) {
                marks[reader.wire] = true;
                net->queue[size++] = reader.wire;
            }
        }
    }
}

void inq_lut_connected(inq_lut_network *net, bool *marks)
{
    assert(net->order.size == net->size); /* no rewiring is under way */
    memset(marks, 0, net->size * sizeof *marks);
    marks[net->observed] = true;
    for (size_t rank = net->size; rank-- > 0;) {
        const uint32_t wire = net->order.at[rank];
        for (uint32_t i = 0; marks[wire] && i < net->gates[wire].inputs.size; i++)
            marks[net->gates[wire].inputs.wires[i]] = true;
    }
}

inq_status inq_lut_finish(inq_lut_network *net, const inq_wires *wires, inq_circuit **circuit)
{
    INQ_AUTO bool *connected = NULL;
    INQ_TRY(inq_circuit_new(wires, circuit));
    INQ_TRY(INQ_NEW(connected, net->size));
    inq_lut_connected(net, connected);
    for (uint32_t wire = 0; wire < net->size; wire++) {
        const inq_lut *gate = &net->gates[wire];
        bool presumed[INQ_LUT_MOST_INPUTS];
        for (uint32_t i = 0; i < gate->inputs.size; i++)
            presumed[i] = !gate->inputs.proven[i];
        if (connected[wire])
            INQ_TRY(inq_circuit_set_table(*circuit, wire, gate->inputs.wires, presumed,
                                          gate->inputs.size, gate->table));
    }
    return inq_circuit_finish(*circuit);
}
