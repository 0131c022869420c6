#include "circuit/circuit.h"

inq_status inq_circuit_new(const inq_wires *wires, inq_circuit **circuit)
{
    g_autoptr(inq_circuit) c = NULL;
    *circuit = NULL;
    INQ_TRY(INQ_NEW(c, 1));
    c->size = inq_names_size(wires->names);
    c->observed = wires->observed;
    INQ_TRY(inq_names_copy(wires->names, &c->names));
    INQ_TRY(INQ_CLONE(c->values, wires->values, c->size));
    INQ_TRY(INQ_NEW(c->gates, c->size));
    INQ_TRY(INQ_RESERVE(c->edges, c->size));
    INQ_TRY(INQ_RESERVE(c->presumed, c->size));
    INQ_TRY(INQ_PUSH(c->outputs, c->observed));
    *circuit = g_steal_pointer(&c);
    return INQ_OK;
}

void inq_circuit_free(inq_circuit *circuit)
{
    if (!circuit)
        return;
    inq_names_free(circuit->names);
    inq_diagrams_clear(&circuit->diagrams);
    INQ_FREE(circuit->values, circuit->gates, circuit->order, circuit->edges.at,
             circuit->presumed.at, circuit->outputs.at, circuit);
}

inq_wires inq_circuit_wires(const inq_circuit *circuit)
{
    return (inq_wires){circuit->names, circuit->values, circuit->observed};
}

uint32_t inq_circuit_inputs(const inq_circuit *circuit, uint32_t wire, const uint32_t **inputs)
{
    *inputs = inq_gate_inputs(circuit, wire);
    return circuit->gates[wire].fan_in;
}

uint32_t inq_circuit_outputs(const inq_circuit *circuit, const uint32_t **outputs)
{
    *outputs = circuit->outputs.at;
    return (uint32_t)circuit->outputs.size;
}

inq_status inq_circuit_observe(inq_circuit *circuit, const char *wire)
{
    const uint32_t found = inq_names_find(circuit->names, wire);
    if (found == INQ_NONE)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no wire '%s' to observe", wire);
    circuit->observed = found;
    return INQ_OK;
}

inq_status inq_circuit_set_gate(inq_circuit *circuit, uint32_t wire, const uint32_t *inputs,
                                const bool *presumed, uint32_t fan_in, inq_diagram function)
{
    const size_t first = circuit->edges.size;
    INQ_TRY(INQ_RESIZE(circuit->presumed, first + fan_in));
    INQ_TRY(INQ_APPEND(circuit->edges, inputs, fan_in));
    for (uint32_t i = 0; i < fan_in; i++)
        circuit->presumed.at[first + i] = presumed && presumed[i];
    circuit->gates[wire] = (inq_gate){first, fan_in, function};
    return INQ_OK;
}

/* The diagram of the next rows of a table: as many as the first `fan_in` inputs have settings. */
static inq_status fold_rows(inq_circuit *circuit, const uint32_t *inputs, uint32_t fan_in,
                            const uint8_t **rows, inq_diagram *function)
{
    if (fan_in == 0) {
        *function = *(*rows)++;
        return INQ_OK;
    }
    inq_diagram children[INQ_CIRCUIT_MOST_VALUES];
    const uint32_t position = fan_in - 1, values = circuit->values[inputs[position]];
    for (uint32_t value = 0; value < values; value++)
        INQ_TRY(fold_rows(circuit, inputs, position, rows, &children[value]));
    return inq_diagram_branch(&circuit->diagrams, position, children, values, function);
}

inq_status inq_circuit_set_table(inq_circuit *circuit, uint32_t wire, const uint32_t *inputs,
                                 const bool *presumed, uint32_t fan_in, const uint8_t *table)
{
    inq_diagram function;
    INQ_TRY(fold_rows(circuit, inputs, fan_in, &table, &function));
    return inq_circuit_set_gate(circuit, wire, inputs, presumed, fan_in, function);
}

uint32_t inq_circuit_evaluate(const inq_circuit *circuit, uint32_t *state)
{
    for (uint32_t i = 0; i < circuit->size; i++) {
        const uint32_t wire = circuit->order[i];
        if (state[wire] == INQ_NONE)
            state[wire] = inq_gate_evaluate(circuit, wire, state);
    }
    return state[circuit->observed];
}

inq_status inq_circuit_connected(const inq_circuit *circuit, bool **connected)
{
    INQ_TRY(INQ_NEW(*connected, circuit->size));
    (*connected)[circuit->observed] = true;
    for (uint32_t i = circuit->size; i-- > 0;) {
        const uint32_t wire = circuit->order[i];
        for (uint32_t p = 0; (*connected)[wire] && p < circuit->gates[wire].fan_in; p++)
            (*connected)[inq_gate_inputs(circuit, wire)[p]] = true;
    }
    return INQ_OK;
}

static inq_status copy_gate(const inq_circuit *circuit, uint32_t wire, const uint32_t *renumbered,
                            inq_circuit *copy)
{
    const inq_gate gate = circuit->gates[wire];
    uint32_t inputs[INQ_CIRCUIT_MOST_INPUTS];
    for (uint32_t p = 0; p < gate.fan_in; p++)
        inputs[p] = renumbered[circuit->edges.at[gate.first + p]];
    inq_diagram function;
    INQ_TRY(
        inq_diagram_import(&copy->diagrams, &circuit->diagrams, gate.function, NULL, &function));
    return inq_circuit_set_gate(copy, renumbered[wire], inputs, circuit->presumed.at + gate.first,
                                gate.fan_in, function);
}

inq_status inq_circuit_copy_onto(const inq_circuit *circuit, const inq_wires *wires,
                                 inq_circuit **copy)
{
    INQ_AUTO uint32_t *renumbered = NULL;
    g_autoptr(inq_circuit) made = NULL;
    INQ_TRY(INQ_NEW(renumbered, circuit->size));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        renumbered[wire] = inq_names_find(wires->names, inq_names_at(circuit->names, wire));
    INQ_TRY(inq_circuit_new(wires, &made));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        if (renumbered[wire] != INQ_NONE)
            INQ_TRY(copy_gate(circuit, wire, renumbered, made));
    INQ_TRY(inq_circuit_finish(made));
    *copy = g_steal_pointer(&made);
    return INQ_OK;
}

inq_status inq_circuit_cone(const inq_circuit *circuit, inq_circuit **cone)
{
    INQ_AUTO bool *connected = NULL;
    INQ_AUTO inq_indices values = {0};
    g_autoptr(inq_names) names = NULL;
    *cone = NULL;
    INQ_TRY(inq_circuit_connected(circuit, &connected));
    INQ_TRY(inq_names_new(&names));
    for (uint32_t wire = 0, number; wire < circuit->size; wire++) {
        if (connected[wire]) {
            INQ_TRY(inq_names_add(names, inq_names_at(circuit->names, wire), &number));
            INQ_TRY(INQ_PUSH(values, circuit->values[wire]));
        }
    }
    const uint32_t observed =
        inq_names_find(names, inq_names_at(circuit->names, circuit->observed));
    return inq_circuit_copy_onto(circuit, &(inq_wires){names, values.at, observed}, cone);
}
