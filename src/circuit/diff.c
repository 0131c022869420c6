/* Whether two known circuits are equal under every injection.
 *
 * A difference can only start at a wire whose two gates are different functions of the other wires.
 * Most are the same, which their diagrams show without a search; the rest go to the miter. */
#include "circuit/miter.h"

#include <assert.h>

enum {
    MOST_GATES_EVALUATED = 1 << 27 /* to shorten the experiment: about a second */
};

typedef struct {
    inq_circuit *sides[2]; /* copies over the wires of both */
    uint32_t size;
    uint32_t *position; /* plus one, for the inputs of the gate at hand */
    inq_miter miter;
    uint32_t *experiment, *states[2];
} circuit_pair;

static inq_status unite_wires(const inq_circuit *first, const inq_circuit *second, inq_names *names,
                              inq_indices *values)
{
    const char *observed = inq_names_at(first->names, first->observed);
    if (inq_names_find(second->names, observed) != second->observed)
        return INQ_FAIL(INQ_BAD_INPUT, "one circuit observes '%s' and the other '%s'", observed,
                        inq_names_at(second->names, second->observed));
    INQ_TRY(INQ_APPEND(*values, first->values, first->size));
    for (uint32_t wire = 0, united; wire < second->size; wire++) {
        const char *name = inq_names_at(second->names, wire);
        INQ_TRY(inq_names_add(names, name, &united));
        if (united == values->size)
            INQ_TRY(INQ_PUSH(*values, second->values[wire]));
        if (values->at[united] != second->values[wire])
            return INQ_FAIL(INQ_BAD_INPUT, "'%s' has %u values in one circuit and %u in the other",
                            name, values->at[united], second->values[wire]);
    }
    return INQ_OK;
}

/* Brings both gates into one store, with their inputs in one order. */
static inq_status compare_gates(const circuit_pair *c, uint32_t wire, bool *same)
{
    uint32_t inputs[2 * INQ_CIRCUIT_MOST_INPUTS], positions[INQ_CIRCUIT_MOST_INPUTS], count = 0;
    INQ_AUTO_CLEAR(inq_diagrams_clear) inq_diagrams store = {0};
    inq_diagram functions[2] = {0};
    inq_status status = INQ_OK;
    for (size_t side = 0; side < 2 && status == INQ_OK; side++) {
        const inq_circuit *circuit = c->sides[side];
        for (uint32_t p = 0; p < circuit->gates[wire].fan_in; p++) {
            const uint32_t input = inq_gate_inputs(circuit, wire)[p];
            if (!c->position[input]) {
                inputs[count++] = input;
                c->position[input] = count;
            }
            positions[p] = c->position[input] - 1;
        }
        status = inq_diagram_import(&store, &circuit->diagrams, circuit->gates[wire].function,
                                    positions, &functions[side]);
    }
    while (count > 0)
        c->position[inputs[--count]] = 0;

    /* A gate whose diagram is too large in the other's order is left to the solver. */
    *same = status == INQ_OK && functions[0] == functions[1];
    return status == INQ_TOO_LARGE ? INQ_OK : status;
}

static inq_status find_sources(circuit_pair *c, inq_indices *sources)
{
    INQ_AUTO bool *in_first = NULL, *in_second = NULL;
    INQ_TRY(INQ_NEW(c->position, c->size));
    INQ_TRY(inq_circuit_connected(c->sides[0], &in_first));
    INQ_TRY(inq_circuit_connected(c->sides[1], &in_second));
    for (uint32_t wire = 0; wire < c->size; wire++) {
        bool same = true;
        if (in_first[wire] || in_second[wire])
            INQ_TRY(compare_gates(c, wire, &same));
        if (!same)
            INQ_TRY(INQ_PUSH(*sources, wire));
    }
    return INQ_OK;
}

static bool separates(const circuit_pair *c)
{
    uint32_t outputs[2];
    for (size_t side = 0; side < 2; side++) {
        memcpy(c->states[side], c->experiment, c->size * sizeof *c->experiment);
        outputs[side] = inq_circuit_evaluate(c->sides[side], c->states[side]);
    }
    return outputs[0] != outputs[1];
}

/* Fixes what the solver's differing wires read, and nothing else. */
static void take_experiment(const circuit_pair *c)
{
    const inq_miter *miter = &c->miter;
    memset(c->experiment, 0xff, c->size * sizeof *c->experiment);
    for (size_t i = miter->encoded.size; i-- > 0;) {
        const uint32_t wire = miter->encoded.at[i];
        bool read = false;
        for (size_t r = miter->readers_start[wire]; r < miter->readers_start[wire + 1]; r++)
            read |= inq_miter_differs(miter, miter->readers[r]);
        if (read && !inq_miter_differs(miter, wire))
            c->experiment[wire] = inq_miter_value(miter, 0, wire);
    }
}

static void shorten_experiment(const circuit_pair *c)
{
    size_t tries = MOST_GATES_EVALUATED / 2 / c->size;
    for (bool shorter = true; shorter;) {
        shorter = false;
        for (uint32_t wire = 0; wire < c->size && tries > 0; wire++) {
            const uint32_t value = c->experiment[wire];
            if (value == INQ_NONE)
                continue;
            tries--;
            c->experiment[wire] = INQ_NONE;
            if (separates(c))
                shorter = true;
            else
                c->experiment[wire] = value;
        }
    }
}

static inq_status explain(circuit_pair *c, inq_circuit_difference *difference)
{
    inq_experiment *found = &difference->experiment;
    INQ_TRY(INQ_NEW(c->experiment, c->size));
    INQ_TRY(INQ_NEW(c->states[0], c->size));
    INQ_TRY(INQ_NEW(c->states[1], c->size));
    INQ_TRY(INQ_NEW(found->wires, c->size));
    INQ_TRY(INQ_NEW(found->values, c->size));
    take_experiment(c);
    shorten_experiment(c);
    difference->differ = separates(c);
    assert(difference->differ);
    found->output = c->states[0][c->sides[0]->observed];
    difference->second_output = c->states[1][c->sides[1]->observed];
    for (uint32_t wire = 0; wire < c->size; wire++) {
        if (c->experiment[wire] != INQ_NONE) {
            found->wires[found->size] = wire;
            found->values[found->size++] = c->experiment[wire];
        }
    }
    return INQ_OK;
}

static void pair_clear(circuit_pair *c)
{
    inq_miter_close(&c->miter);
    inq_circuit_free(c->sides[0]);
    inq_circuit_free(c->sides[1]);
    INQ_FREE(c->position, c->experiment, c->states[0], c->states[1]);
}

static inq_status compare(const inq_circuit *first, const inq_circuit *second,
                          inq_circuit_difference *difference)
{
    INQ_AUTO inq_indices values = {0}, sources = {0};
    INQ_TRY(inq_names_copy(first->names, &difference->names));
    INQ_TRY(unite_wires(first, second, difference->names, &values));
    const inq_wires wires = {difference->names, values.at, first->observed};
    INQ_AUTO_CLEAR(pair_clear) circuit_pair c = {.size = (uint32_t)values.size};
    INQ_TRY(inq_circuit_copy_onto(first, &wires, &c.sides[0]));
    INQ_TRY(inq_circuit_copy_onto(second, &wires, &c.sides[1]));
    INQ_TRY(find_sources(&c, &sources));
    if (sources.size == 0)
        return INQ_OK;
    INQ_TRY(inq_miter_open(&c.miter, c.sides[0], c.sides[1]));
    INQ_TRY(inq_miter_pose(&c.miter, sources.at, sources.size));
    bool found;
    INQ_TRY(inq_solver_search(&c.miter.solver, &found));
    return found ? explain(&c, difference) : INQ_OK;
}

/* A difference may stem only from where the feedback was cut. */
static inq_status compare_cut_alike(const inq_circuit *first, const inq_circuit *second,
                                    inq_circuit_difference *difference)
{
    g_autoptr(inq_circuit) copy = NULL;
    const inq_wires wires = inq_circuit_wires(second);
    inq_circuit_difference_clear(difference);
    INQ_TRY(inq_circuit_copy_onto(second, &wires, &copy));
    copy->cut = second->cut;
    INQ_TRY(inq_circuit_cut_like(copy, first));
    return compare(first, copy, difference);
}

inq_status inq_circuit_diff(const inq_circuit *first, const inq_circuit *second,
                            inq_circuit_difference *difference)
{
    *difference = (inq_circuit_difference){0};
    inq_status status = compare(first, second, difference);
    if (status == INQ_OK && difference->differ && first->cut && second->cut)
        status = compare_cut_alike(first, second, difference);
    if (status != INQ_OK)
        inq_circuit_difference_clear(difference);
    return status;
}

void inq_circuit_difference_clear(inq_circuit_difference *difference)
{
    inq_names_free(difference->names);
    INQ_FREE(difference->experiment.wires, difference->experiment.values);
    *difference = (inq_circuit_difference){0};
}
