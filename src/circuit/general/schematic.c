#include "circuit/general/schematic.h"

#include "circuit/circuit.h"

#include <string.h>

inq_status inq_schematic_init(inq_schematic *draft, const inq_wires *wires)
{
    const uint32_t size = inq_names_size(wires->names);
    *draft = (inq_schematic){.size = size, .observed = wires->observed, .values = wires->values};
    INQ_TRY(INQ_NEW(draft->first_literal, (size_t)size + 1));
    INQ_TRY(INQ_NEW(draft->gates, size));
    INQ_TRY(INQ_RESERVE(draft->order, size));
    INQ_TRY(INQ_NEW(draft->unplaced_inputs, size));
    INQ_TRY(INQ_NEW(draft->first_reader, (size_t)size + 1));
    INQ_TRY(INQ_RESERVE(draft->free, size));
    INQ_TRY(INQ_NEW(draft->state, size));
    INQ_TRY(INQ_NEW(draft->queue, size));
    for (uint32_t wire = 0; wire < size; wire++) {
        draft->most_values = INQ_MAX(draft->most_values, wires->values[wire]);
        draft->first_literal[wire + 1] = draft->first_literal[wire] + wires->values[wire];
        draft->gates[wire].rows = 1;
        INQ_TRY(INQ_NEW(draft->gates[wire].table, 1));
    }
    return inq_schematic_sort(draft, INQ_NONE);
}

void inq_schematic_clear(inq_schematic *draft)
{
    for (uint32_t wire = 0; draft->gates && wire < draft->size; wire++)
        inq_free(draft->gates[wire].table);
    inq_free(draft->first_literal);
    inq_free(draft->gates);
    inq_free(draft->order.at);
    inq_free(draft->unplaced_inputs);
    inq_free(draft->first_reader);
    inq_free(draft->readers.at);
    inq_free(draft->free.at);
    inq_free(draft->state);
    inq_free(draft->queue);
}

static void select_row(const inq_schematic *draft, const inq_wiring *inputs, uint32_t row,
                       uint8_t *state)
{
    for (uint32_t i = 0; i < inputs->size; i++) {
        const uint32_t input = inputs->wires[i];
        state[input] = (uint8_t)(row % draft->values[input]);
        row /= draft->values[input];
    }
}

void inq_schematic_select(const inq_schematic *draft, uint32_t wire, uint32_t row, uint8_t *state)
{
    select_row(draft, &draft->gates[wire].inputs, row, state);
}

uint32_t inq_schematic_stride(const inq_schematic *draft, uint32_t wire, uint32_t input)
{
    uint32_t stride = 1;
    for (const uint32_t *other = draft->gates[wire].inputs.wires; *other != input; other++)
        stride *= draft->values[*other];
    return stride;
}

static uint8_t gate_value(const inq_schematic *draft, uint32_t wire)
{
    return draft->gates[wire].table[inq_schematic_row(draft, wire, draft->state)];
}

inq_status inq_schematic_rewire(inq_schematic *draft, uint32_t wire, const inq_wiring *inputs)
{
    inq_schematic_gate gate = {.inputs = *inputs, .rows = 1};
    for (uint32_t i = 0; i < inputs->size; i++)
        gate.rows *= draft->values[inputs->wires[i]];
    INQ_TRY(INQ_NEW(gate.table, gate.rows));
    inq_schematic_select(draft, wire, 0, draft->state);
    for (uint32_t row = 0; row < gate.rows; row++) {
        select_row(draft, inputs, row, draft->state);
        gate.table[row] = gate_value(draft, wire);
    }
    inq_free(draft->gates[wire].table);
    draft->gates[wire] = gate;
    return INQ_OK;
}

static inq_status index_readers(inq_schematic *draft)
{
    uint32_t *first = draft->first_reader;
    memset(first, 0, ((size_t)draft->size + 1) * sizeof *first);
    for (uint32_t wire = 0; wire < draft->size; wire++)
        for (uint32_t i = 0; i < draft->gates[wire].inputs.size; i++)
            first[draft->gates[wire].inputs.wires[i]]++;
    for (uint32_t wire = 0; wire < draft->size; wire++)
        first[wire + 1] += first[wire];
    INQ_TRY(INQ_RESIZE(draft->readers, first[draft->size]));
    for (uint32_t wire = 0; wire < draft->size; wire++) {
        const inq_wiring *inputs = &draft->gates[wire].inputs;
        for (uint32_t i = 0; i < inputs->size; i++)
            draft->readers.at[--first[inputs->wires[i]]] = (inq_reader){wire, inputs->proven[i]};
    }
    return INQ_OK;
}

inq_status inq_schematic_sort(inq_schematic *draft, uint32_t held)
{
    INQ_TRY(index_readers(draft));
    inq_indices *order = &draft->order;
    order->size = 0;
    for (uint32_t wire = 0; wire < draft->size; wire++) {
        draft->unplaced_inputs[wire] = draft->gates[wire].inputs.size + (wire == held);
        if (inq_schematic_is_placed(draft, wire))
            order->at[order->size++] = wire;
    }
    for (size_t next = 0; next < order->size; next++) {
        const uint32_t wire = order->at[next];
        for (uint32_t i = draft->first_reader[wire]; i < draft->first_reader[wire + 1]; i++)
            if (--draft->unplaced_inputs[draft->readers.at[i].wire] == 0)
                order->at[order->size++] = draft->readers.at[i].wire;
    }
    return INQ_OK;
}

/* Evaluates the free wires other than `spared`. */
static uint8_t run(inq_schematic *draft, uint32_t spared)
{
    for (size_t i = 0; i < draft->free.size; i++)
        if (draft->free.at[i] != spared)
            draft->state[draft->free.at[i]] = gate_value(draft, draft->free.at[i]);
    return draft->state[draft->observed];
}

static void load(inq_schematic *draft, const uint8_t *experiment)
{
    const uint32_t *order = draft->order.at;
    uint32_t *free = draft->free.at;
    size_t size = 0;
    for (size_t i = 0, end = draft->size; i < end; i++)
        if (experiment[order[i]] == INQ_FREE)
            free[size++] = order[i];
    draft->free.size = size;
    memcpy(draft->state, experiment, draft->size);
}

uint8_t inq_schematic_predict(inq_schematic *draft, const uint8_t *experiment)
{
    load(draft, experiment);
    return run(draft, INQ_NONE);
}

void inq_schematic_respond(inq_schematic *draft, uint32_t wire, uint8_t *response)
{
    for (uint32_t value = 0; value < draft->values[wire]; value++) {
        draft->state[wire] = (uint8_t)value;
        response[value] = run(draft, wire);
    }
}

inq_values inq_schematic_permits(inq_schematic *draft, const uint8_t *experiment, uint32_t wire,
                                 uint8_t output)
{
    load(draft, experiment);
    inq_values permitted = 0;
    for (uint32_t value = 0; value < draft->values[wire]; value++) {
        draft->state[wire] = (uint8_t)value;
        if (run(draft, wire) == output)
            permitted |= inq_values_only(value);
    }
    return permitted;
}

void inq_schematic_descendants(inq_schematic *draft, uint32_t wire, bool proven, bool *marks)
{
    memset(marks, 0, draft->size * sizeof *marks);
    marks[wire] = true;
    draft->queue[0] = wire;
    for (size_t size = 1; size > 0;) {
        const uint32_t from = draft->queue[--size];
        for (uint32_t i = draft->first_reader[from]; i < draft->first_reader[from + 1]; i++) {
            const inq_reader reader = draft->readers.at[i];
            if (!marks[reader.wire] && (reader.proven || !proven)) {
                marks[reader.wire] = true;
                draft->queue[size++] = reader.wire;
            }
        }
    }
}

void inq_schematic_connected(inq_schematic *draft, bool *marks)
{
    memset(marks, 0, draft->size * sizeof *marks);
    marks[draft->observed] = true;
    for (size_t rank = draft->size; rank-- > 0;) {
        const uint32_t wire = draft->order.at[rank];
        for (uint32_t i = 0; marks[wire] && i < draft->gates[wire].inputs.size; i++)
            marks[draft->gates[wire].inputs.wires[i]] = true;
    }
}

inq_status inq_schematic_finish(inq_schematic *draft, const inq_wires *wires, inq_circuit **circuit)
{
    inq_status status;
    bool *connected = NULL;
    INQ_CHECK(inq_circuit_new(wires, circuit));
    INQ_CHECK(INQ_NEW(connected, draft->size));
    inq_schematic_connected(draft, connected);
    for (uint32_t wire = 0; wire < draft->size; wire++) {
        const inq_schematic_gate *gate = &draft->gates[wire];
        bool presumed[INQ_SCHEMATIC_MOST_INPUTS];
        for (uint32_t i = 0; i < gate->inputs.size; i++)
            presumed[i] = !gate->inputs.proven[i];
        if (connected[wire])
            INQ_CHECK(inq_circuit_set_table(*circuit, wire, gate->inputs.wires, presumed,
                                            gate->inputs.size, gate->table));
    }
    status = inq_circuit_finish(*circuit);
done:
    inq_free(connected);
    if (status != INQ_OK) {
        inq_circuit_free(*circuit);
        *circuit = NULL;
    }
    return status;
}
