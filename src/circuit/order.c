/* Putting wires after their inputs, and what to do about the cycles that prevent it. */
#include "circuit/circuit.h"

#include "base/text.h"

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

inq_status inq_circuit_cut_feedback(inq_circuit *circuit)
{
    INQ_AUTO inq_indices closing = {0};
    INQ_AUTO inq_text name = {0};
    const uint32_t originals = circuit->size;
    INQ_TRY(walk_all(circuit, &closing));
    size_t values = originals, gates = originals; /* the arrays' capacities */
    INQ_TRY(inq_reserve(&circuit->values, &values, values + closing.size, sizeof *circuit->values));
    INQ_TRY(inq_reserve(&circuit->gates, &gates, gates + closing.size, sizeof *circuit->gates));
    for (size_t i = 0; i < closing.size; i++) {
        uint32_t *input = &circuit->edges.at[closing.at[i]], previous;
        inq_text_reset(&name);
        inq_text_format(&name, "%s@prev", inq_names_at(circuit->names, *input));
        INQ_TRY(name.status);
        INQ_TRY(inq_names_add(circuit->names, name.at, &previous));
        if (previous < originals)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "cutting the feedback needs the name '%s', which a "
                            "wire already has; rename that wire",
                            name.at);
        circuit->size = inq_names_size(circuit->names);
        circuit->values[previous] = circuit->values[*input];
        circuit->gates[previous] = (inq_gate){0};
        *input = previous;
    }
    return INQ_OK;
}
