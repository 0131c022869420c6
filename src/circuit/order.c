/* Putting wires after their inputs, and what to do about the cycles that prevent it. */
#include "circuit/circuit.h"

#include "base/text.h"

#define PREVIOUS "@prev"

enum {
    LONGEST_CYCLE_SHOWN = 40
};

/* A depth-first walk against the edges. Each wire of `path` reads the next. */
typedef struct {
    inq_circuit *circuit;
    inq_indices *closing; /* collects the edges that close a cycle; if null they are refused */
    uint32_t *path;
    uint32_t *visits; /* 0 if unseen, INQ_NONE if placed, or else 1 + the inputs followed */
    uint32_t placed;
} order_walk;

static inq_status refuse_cycle(const order_walk *w, size_t depth, uint32_t wire)
{
    const inq_names *names = w->circuit->names;
    INQ_AUTO inq_text cycle = {0};
    inq_text_add(&cycle, inq_names_at(names, wire));
    for (size_t shown = 1; w->path[--depth] != wire; shown++) {
        if (shown < LONGEST_CYCLE_SHOWN)
            inq_text_format(&cycle, " -> %s", inq_names_at(names, w->path[depth]));
        else if (shown == LONGEST_CYCLE_SHOWN)
            inq_text_add(&cycle, " -> ...");
    }
    INQ_TRY(cycle.status);
    return INQ_FAIL(INQ_CONTRADICTION, "there is feedback: %s -> %s", cycle.at,
                    inq_names_at(names, wire));
}

static inq_status walk_from(order_walk *w, uint32_t root)
{
    if (w->visits[root])
        return INQ_OK;
    w->path[0] = root;
    w->visits[root] = 1;
    for (size_t depth = 1; depth > 0;) {
        const uint32_t wire = w->path[depth - 1];
        const inq_gate gate = w->circuit->gates[wire];
        if (w->visits[wire] > gate.fan_in) {
            w->circuit->order[w->placed++] = wire;
            w->visits[wire] = INQ_NONE;
            depth--;
            continue;
        }
        const uint32_t edge = (uint32_t)gate.first + w->visits[wire]++ - 1;
        const uint32_t input = w->circuit->edges.at[edge];
        if (w->visits[input] == 0) {
            w->visits[input] = 1;
            w->path[depth++] = input;
        } else if (w->visits[input] != INQ_NONE) {
            if (!w->closing)
                return refuse_cycle(w, depth, input);
            INQ_TRY(INQ_PUSH(*w->closing, edge));
        }
    }
    return INQ_OK;
}

static inq_status walk_all(inq_circuit *circuit, inq_indices *closing)
{
    INQ_AUTO uint32_t *path = NULL, *visits = NULL;
    inq_free(circuit->order);
    INQ_TRY(INQ_NEW(circuit->order, circuit->size));
    INQ_TRY(INQ_NEW(path, circuit->size));
    INQ_TRY(INQ_NEW(visits, circuit->size));
    order_walk w = {.circuit = circuit, .closing = closing, .path = path, .visits = visits};
    INQ_TRY(walk_from(&w, circuit->observed));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        INQ_TRY(walk_from(&w, wire));
    return INQ_OK;
}

inq_status inq_circuit_finish(inq_circuit *circuit)
{
    inq_diagrams_forget(&circuit->diagrams);
    return walk_all(circuit, NULL);
}

static inq_status cut_edges(inq_circuit *circuit, inq_indices closing)
{
    INQ_AUTO inq_text name = {0};
    const uint32_t originals = circuit->size - circuit->cut;
    size_t values = circuit->size, gates = circuit->size; /* the arrays' capacities */
    INQ_TRY(inq_reserve(&circuit->values, &values, values + closing.size, sizeof *circuit->values));
    INQ_TRY(inq_reserve(&circuit->gates, &gates, gates + closing.size, sizeof *circuit->gates));
    for (size_t i = 0; i < closing.size; i++) {
        uint32_t *input = &circuit->edges.at[closing.at[i]], previous;
        inq_text_reset(&name);
        inq_text_format(&name, "%s" PREVIOUS, inq_names_at(circuit->names, *input));
        INQ_TRY(name.status);
        INQ_TRY(inq_names_add(circuit->names, name.at, &previous));
        if (previous < originals)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "cutting the feedback needs the name '%s', which a "
                            "wire already has; rename that wire",
                            name.at);
        circuit->size = inq_names_size(circuit->names);
        circuit->cut = circuit->size - originals;
        circuit->values[previous] = circuit->values[*input];
        circuit->gates[previous] = (inq_gate){0};
        *input = previous;
    }
    return INQ_OK;
}

inq_status inq_circuit_cut_feedback(inq_circuit *circuit)
{
    INQ_AUTO inq_indices closing = {0};
    INQ_TRY(walk_all(circuit, &closing));
    return cut_edges(circuit, closing);
}

/* Gives each wire a place: that of its namesake in the model's order, or for want of one that of
 * its last input. The circuit's own order, in the low half, breaks ties. */
static inq_status place_like(const inq_circuit *circuit, const inq_circuit *model, uint64_t *places)
{
    INQ_AUTO uint32_t *ranks = NULL;
    INQ_TRY(INQ_NEW(ranks, model->size));
    for (uint32_t i = 0; i < model->size; i++)
        ranks[model->order[i]] = i;
    for (uint32_t i = 0; i < circuit->size; i++) {
        const uint32_t wire = circuit->order[i];
        const uint32_t namesake = inq_names_find(model->names, inq_names_at(circuit->names, wire));
        uint64_t rank = namesake == INQ_NONE ? 0 : ranks[namesake];
        for (uint32_t p = 0; namesake == INQ_NONE && p < circuit->gates[wire].fan_in; p++)
            rank = INQ_MAX(rank, places[inq_gate_inputs(circuit, wire)[p]] >> 32);
        places[wire] = rank << 32 | i;
    }
    return INQ_OK;
}

static uint32_t before_cut(const inq_circuit *circuit, uint32_t wire)
{
    if (wire < circuit->size - circuit->cut)
        return wire;
    const char *name = inq_names_at(circuit->names, wire);
    g_autofree char *original = g_strndup(name, strlen(name) - strlen(PREVIOUS));
    return inq_names_find(circuit->names, original);
}

inq_status inq_circuit_cut_like(inq_circuit *circuit, const inq_circuit *model)
{
    INQ_AUTO uint64_t *places = NULL;
    INQ_AUTO inq_indices backward = {0};
    INQ_TRY(INQ_NEW(places, circuit->size));
    INQ_TRY(place_like(circuit, model, places));
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        const inq_gate gate = circuit->gates[wire];
        for (size_t edge = gate.first; edge < gate.first + gate.fan_in; edge++) {
            uint32_t *input = &circuit->edges.at[edge];
            *input = before_cut(circuit, *input);
            if (places[*input] >= places[wire])
                INQ_TRY(INQ_PUSH(backward, (uint32_t)edge));
        }
    }
    INQ_TRY(cut_edges(circuit, backward));
    return inq_circuit_finish(circuit);
}
