#include "circuit/circuits.h"

#include "base/bits.h"

#include <string.h>

enum {
    MOST_FAN_IN = 16,
    MOST_WIRES_BY_BRUTE_FORCE = 64,
    TRIES_FOR_AN_EDGE = 8,
};

/* Wires by rank: rank 0 is observed, and every edge leads to a lower rank. */
typedef struct {
    uint32_t fan_in, inputs[MOST_FAN_IN];
    uint64_t *reaches; /* itself and its descendants */
} ranked_wire;

/* Whether an edge from the newest wire to `reader` would be a shortcut, or make one. */
static bool is_related(const ranked_wire *wires, uint32_t newest, uint32_t reader)
{
    for (uint32_t other = 0; other < newest; other++)
        if (wires[other].fan_in && wires[other].inputs[wires[other].fan_in - 1] == newest &&
            (inq_bits_has(wires[other].reaches, reader) ||
             inq_bits_has(wires[reader].reaches, other)))
            return true;
    return false;
}

/* Gives the newest wire one reader, and sometimes more, among the gates that have room. */
static void attach(const test_circuit_shape *shape, inq_random *random, ranked_wire *wires,
                   uint32_t newest)
{
    const uint32_t wanted = 1 + inq_random_below(random, shape->fan_in);
    uint32_t reader = inq_random_below(random, newest);
    while (wires[reader].fan_in == shape->fan_in)
        reader = (reader + 1) % newest;
    for (uint32_t tries = 0, readers = 0; readers < wanted && tries < TRIES_FOR_AN_EDGE; tries++) {
        ranked_wire *gate = &wires[reader];
        const bool repeated = gate->fan_in && gate->inputs[gate->fan_in - 1] == newest;
        if (gate->fan_in < shape->fan_in && !repeated &&
            !(shape->reduced && is_related(wires, newest, reader))) {
            gate->inputs[gate->fan_in++] = newest;
            for (size_t i = 0; i < inq_bits_words(shape->wires); i++)
                wires[newest].reaches[i] |= gate->reaches[i];
            readers++;
        }
        reader = inq_random_below(random, newest);
    }
}

static bool uses_all(const inq_circuit *circuit, const ranked_wire *gate, const uint8_t *table,
                     size_t rows)
{
    for (size_t p = 0, stride = 1; p < gate->fan_in; stride *= circuit->values[gate->inputs[p++]]) {
        bool used = false;
        for (size_t row = 0; row < rows && !used; row++)
            used = row / stride % circuit->values[gate->inputs[p]] &&
                   table[row] != table[row - stride];
        if (!used)
            return false;
    }
    return true;
}

static void fill_gate(inq_circuit *circuit, uint32_t wire, const ranked_wire *gate,
                      inq_random *random)
{
    size_t rows = 1;
    for (uint32_t p = 0; p < gate->fan_in; p++)
        rows *= circuit->values[gate->inputs[p]];
    uint8_t *table;
    assert_ok(INQ_NEW(table, rows));
    do
        for (size_t row = 0; row < rows; row++)
            table[row] = (uint8_t)inq_random_below(random, circuit->values[wire]);
    while (!uses_all(circuit, gate, table, rows));
    assert_ok(inq_circuit_set_table(circuit, wire, gate->inputs, NULL, gate->fan_in, table));
    inq_free(table);
}

inq_circuit *test_circuit_random(const test_circuit_shape *shape, inq_random *random)
{
    const uint32_t size = shape->wires;
    require(size > 0 && shape->fan_in > 0 && shape->fan_in <= MOST_FAN_IN);
    ranked_wire *wires;
    uint64_t *sets;
    uint32_t *wire_at, *values;
    assert_ok(INQ_NEW(wires, size));
    assert_ok(INQ_NEW(sets, size * inq_bits_words(size)));
    assert_ok(INQ_NEW(wire_at, size));
    assert_ok(INQ_NEW(values, size));
    inq_random_order(random, wire_at, size);
    for (uint32_t rank = 0; rank < size; rank++) {
        values[rank] =
            shape->values - (shape->mixed ? inq_random_below(random, shape->values - 1) : 0);
        wires[rank].reaches = sets + rank * inq_bits_words(size);
        inq_bits_add(wires[rank].reaches, rank);
        if (rank > 0)
            attach(shape, random, wires, rank);
    }

    inq_names *names = test_names(size);
    inq_circuit *circuit;
    assert_ok(inq_circuit_new(&(inq_wires){names, values, wire_at[0]}, &circuit));
    for (uint32_t rank = 0; rank < size; rank++) {
        for (uint32_t p = 0; p < wires[rank].fan_in; p++)
            wires[rank].inputs[p] = wire_at[wires[rank].inputs[p]];
        fill_gate(circuit, wire_at[rank], &wires[rank], random);
    }
    assert_ok(inq_circuit_finish(circuit));
    inq_names_free(names);
    inq_free(wires);
    inq_free(sets);
    inq_free(wire_at);
    inq_free(values);
    return circuit;
}

bool test_experiment_next(const inq_circuit *circuit, uint32_t *experiment)
{
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        if (++experiment[wire] < circuit->values[wire])
            return true;
        experiment[wire] = INQ_NONE;
    }
    return false;
}

uint32_t test_circuit_output(const inq_circuit *circuit, const uint32_t *experiment)
{
    uint32_t state[MOST_WIRES_BY_BRUTE_FORCE];
    require(circuit->size <= MOST_WIRES_BY_BRUTE_FORCE);
    memcpy(state, experiment, circuit->size * sizeof *state);
    return inq_circuit_evaluate(circuit, state);
}

bool test_circuits_equivalent(const inq_circuit *a, const inq_circuit *b)
{
    require(a->size == b->size && a->size <= MOST_WIRES_BY_BRUTE_FORCE);
    uint32_t experiment[MOST_WIRES_BY_BRUTE_FORCE];
    memset(experiment, 0xff, sizeof experiment);
    do
        if (test_circuit_output(a, experiment) != test_circuit_output(b, experiment))
            return false;
    while (test_experiment_next(a, experiment));
    return true;
}

inq_circuit *test_circuit_parse(const char *text)
{
    inq_source *source;
    inq_circuit *circuit;
    assert_ok(inq_source_from_memory("text", text, strlen(text), &source));
    assert_ok(inq_circuit_read(source, NULL, NULL, &circuit));
    inq_source_free(source);
    return circuit;
}

void test_circuit_classes(const inq_circuit *circuit, inq_classes *classes)
{
    uint32_t experiment[MOST_WIRES_BY_BRUTE_FORCE], outputs[INQ_CIRCUIT_MOST_VALUES];
    memset(experiment, 0xff, sizeof experiment);
    assert_ok(inq_classes_new(circuit->values, circuit->size, classes));
    do {
        for (uint32_t wire = 0; wire < circuit->size; wire++) {
            if (experiment[wire] != INQ_NONE)
                continue;
            for (experiment[wire] = 0; experiment[wire] < circuit->values[wire]; experiment[wire]++)
                outputs[experiment[wire]] = test_circuit_output(circuit, experiment);
            experiment[wire] = INQ_NONE;
            inq_classes_refine(classes, wire, outputs);
        }
    } while (test_experiment_next(circuit, experiment));
}
