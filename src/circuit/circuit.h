/* Building and evaluating a circuit: inq_circuit_new(), a gate for each wire that is not constant
 * 0, then inq_circuit_finish(). */
#pragma once

#include "circuit/diagram.h"
#include "io/source.h"

#include <string.h>

typedef struct {
    size_t first; /* where its inputs start in `edges` and `presumed` */
    uint32_t fan_in;
    inq_diagram function;
} inq_gate;

struct inq_circuit {
    uint32_t size, observed; /* a network observes INQ_NONE */
    uint32_t cut;            /* so many of the last wires are the NAME@prev of cut feedback */
    inq_names *names;
    uint32_t *values;
    inq_gate *gates;
    uint32_t *order; /* once finished: every wire, after its inputs */
    inq_indices edges;
    INQ_ARRAY(bool) presumed;
    inq_indices outputs;
    inq_diagrams diagrams;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_circuit, inq_circuit_free)

/* Copies the wires, each of which rests at 0. */
INQ_MUST_CHECK inq_status inq_circuit_new(const inq_wires *wires, inq_circuit **circuit);

/* Gives a wire its gate: distinct inputs, and a function of them from circuit->diagrams.
 * `presumed` may be null. */
INQ_MUST_CHECK inq_status inq_circuit_set_gate(inq_circuit *circuit, uint32_t wire,
                                               const uint32_t *inputs, const bool *presumed,
                                               uint32_t fan_in, inq_diagram function);

/* The same from a value for each setting of the inputs, the first of which varies fastest. */
INQ_MUST_CHECK inq_status inq_circuit_set_table(inq_circuit *circuit, uint32_t wire,
                                                const uint32_t *inputs, const bool *presumed,
                                                uint32_t fan_in, const uint8_t *table);

/* A finished circuit of these wires, each with the gate of its namesake if it has one. The inputs
 * of those gates must be among them. */
INQ_MUST_CHECK inq_status inq_circuit_copy_onto(const inq_circuit *circuit, const inq_wires *wires,
                                                inq_circuit **copy);

/* Orders the wires. INQ_CONTRADICTION if there is a cycle, which the message names. */
INQ_MUST_CHECK inq_status inq_circuit_finish(inq_circuit *circuit);

/* Makes each edge that closes a cycle, in a depth-first walk from the observed wire, read a new
 * input wire NAME@prev. Comes before inq_circuit_finish(). */
INQ_MUST_CHECK inq_status inq_circuit_cut_feedback(inq_circuit *circuit);

/* Joins a finished circuit's cut edges again, and cuts those that run against the order of the
 * wires in `model`. Where a walk cuts depends on how each rule is spelled; this does not. */
INQ_MUST_CHECK inq_status inq_circuit_cut_like(inq_circuit *circuit, const inq_circuit *model);

static inline const uint32_t *inq_gate_inputs(const inq_circuit *circuit, uint32_t wire)
{
    return circuit->edges.at + circuit->gates[wire].first;
}

/* What the wire's gate makes of `state`, which has a value for each wire. */
static inline uint32_t inq_gate_evaluate(const inq_circuit *circuit, uint32_t wire,
                                         const uint32_t *state)
{
    const uint32_t *inputs = inq_gate_inputs(circuit, wire);
    inq_diagram at = circuit->gates[wire].function;
    while (!inq_diagram_is_leaf(at)) {
        const inq_diagram_node *node = inq_diagram_at(&circuit->diagrams, at);
        at = node->child[state[inputs[node->position]]];
    }
    return at;
}

/* Runs an experiment. `state` arrives with INQ_NONE for each free wire, and leaves with the value
 * of every wire. Returns the observed one. */
uint32_t inq_circuit_evaluate(const inq_circuit *circuit, uint32_t *state);

/* INQ_BOX_BROKE unless a black box's answer is one of the observed wire's values. */
INQ_MUST_CHECK inq_status inq_wires_check_output(const inq_wires *wires, double answer);

/* Marks the observed wire and its ancestors, in a new array with an entry for each wire. */
INQ_MUST_CHECK inq_status inq_circuit_connected(const inq_circuit *circuit, bool **connected);
