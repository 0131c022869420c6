/* A known circuit as a black box. Learners fix nearly every wire, so an experiment is evaluated on
 * demand from the observed wire backwards, and touches only the free wires that matter. */
#include "circuit/circuit.h"

/* A gate that waits for an input. */
typedef struct {
    uint32_t wire;
    inq_diagram at;
} pending_gate;

typedef struct {
    const inq_circuit *circuit;
    uint32_t *wire_of; /* for each item of a question */
    uint32_t items;
    uint32_t *state;
    pending_gate *stack;
} simulated_circuit;

static uint32_t demand(const inq_circuit *circuit, uint32_t *state, pending_gate *stack)
{
    size_t depth = 0;
    if (state[circuit->observed] == INQ_NONE)
        stack[depth++] =
            (pending_gate){circuit->observed, circuit->gates[circuit->observed].function};
    while (depth > 0) {
        pending_gate *top = &stack[depth - 1];
        if (inq_diagram_is_leaf(top->at)) {
            state[top->wire] = top->at;
            depth--;
            continue;
        }
        const inq_diagram_node *node = inq_diagram_at(&circuit->diagrams, top->at);
        const uint32_t input = inq_gate_inputs(circuit, top->wire)[node->position];
        if (state[input] == INQ_NONE)
            stack[depth++] = (pending_gate){input, circuit->gates[input].function};
        else
            top->at = node->child[state[input]];
    }
    return state[circuit->observed];
}

static inq_status inject(simulated_circuit *s, const inq_question *question)
{
    if (question->ask != INQ_ASK_INJECT)
        return INQ_FAIL(INQ_BAD_INPUT, "a circuit cannot answer '%s'", inq_ask_name(question->ask));
    memset(s->state, 0xff, s->circuit->size * sizeof *s->state);
    for (size_t i = 0; i < question->size; i++) {
        if (question->items[i] >= s->items)
            return INQ_FAIL(INQ_BAD_INPUT, "the circuit has no wire %u", question->items[i]);
        const uint32_t wire = s->wire_of[question->items[i]];
        if (question->values[i] >= s->circuit->values[wire])
            return INQ_FAIL(INQ_BAD_INPUT, "'%s' has %u values, so it cannot be fixed to %u",
                            inq_names_at(s->circuit->names, wire), s->circuit->values[wire],
                            question->values[i]);
        s->state[wire] = question->values[i];
    }
    return INQ_OK;
}

static inq_status answer(void *self, const inq_round *round)
{
    simulated_circuit *s = self;
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        INQ_TRY(inject(s, &round->questions[i]));
        const uint32_t output = demand(s->circuit, s->state, s->stack);
        INQ_TRY(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, output}));
    }
    return INQ_OK;
}

static void describe(const void *self, inq_facts *facts)
{
    (void)self;
    facts->cheap = true;
}

static void release(void *self)
{
    simulated_circuit *s = self;
    INQ_FREE(s->wire_of, s->state, s->stack, s);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(simulated_circuit, release)

inq_status inq_circuit_simulate(const inq_circuit *circuit, const inq_names *names,
                                inq_oracle **oracle)
{
    static const inq_oracle_type type = {answer, describe, release};
    g_autoptr(simulated_circuit) s = NULL;
    *oracle = NULL;
    names = names ? names : circuit->names;
    INQ_TRY(INQ_NEW(s, 1));
    *s = (simulated_circuit){.circuit = circuit, .items = inq_names_size(names)};
    INQ_TRY(INQ_NEW(s->wire_of, s->items));
    for (uint32_t item = 0; item < s->items; item++) {
        s->wire_of[item] = inq_names_find(circuit->names, inq_names_at(names, item));
        if (s->wire_of[item] == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT, "the simulated circuit has no wire '%s'",
                            inq_names_at(names, item));
    }
    INQ_TRY(INQ_NEW(s->state, circuit->size));
    INQ_TRY(INQ_NEW(s->stack, circuit->size));
    return inq_oracle_new(&type, g_steal_pointer(&s), oracle);
}
