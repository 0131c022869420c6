/* One experiment at a time on a known network, with rules of any size. Brent's method finds the
 * cycle, and what has moved since the last checkpoint is then what is unsteady. */
#include "circuit/network/network.h"

#include <math.h>

enum {
    MOST_UPDATES = 1 << 28 /* of a wire, in a few seconds */
};

inq_status inq_network_predict(const inq_network *network, const uint8_t *fixed, uint8_t *steady)
{
    const inq_circuit *circuit = network->circuit;
    const size_t size = circuit->size, most_steps = MOST_UPDATES / size;
    INQ_AUTO uint32_t *states = NULL;
    INQ_TRY(INQ_NEW(states, 3 * size));
    uint32_t *now = states, *next = states + size, *checkpoint = states + 2 * size;
    for (size_t wire = 0; wire < size; wire++)
        now[wire] = fixed[wire] == 1;
    for (size_t step = 1; step <= most_steps; step++) {
        const bool is_due = (step & (step - 1)) == 0;
        for (size_t wire = 0; is_due && wire < size; wire++)
            steady[wire] = (uint8_t)(checkpoint[wire] = now[wire]);
        for (uint32_t wire = 0; wire < size; wire++) {
            next[wire] = fixed[wire] < 2 ? now[wire] : inq_gate_evaluate(circuit, wire, now);
            if (next[wire] != checkpoint[wire])
                steady[wire] = INQ_NO_LEVEL;
        }
        if (memcmp(next, checkpoint, size * sizeof *next) == 0)
            return INQ_OK;
        memcpy(now, next, size * sizeof *now);
    }
    return INQ_FAIL(INQ_TOO_LARGE, "the network's state has not repeated after %s, the limit",
                    INQ_COUNTED(most_steps, "step"));
}

typedef struct {
    const inq_network *network;
    uint32_t *wire_of; /* for each item of a question */
    uint32_t items;
    uint8_t *fixed, *steady;
} simulated_network;

static inq_status perturb(const simulated_network *s, const inq_question *question)
{
    if (question->ask != INQ_ASK_PERTURB)
        return INQ_FAIL(INQ_BAD_INPUT, "a network cannot answer '%s'", inq_ask_name(question->ask));
    memset(s->fixed, INQ_NO_LEVEL, s->network->circuit->size);
    for (size_t i = 0; i < question->size; i++) {
        if (question->items[i] >= s->items)
            return INQ_FAIL(INQ_BAD_INPUT, "the network has no wire %u", question->items[i]);
        const uint32_t wire = s->wire_of[question->items[i]];
        if (question->values[i] > 1)
            return INQ_FAIL(INQ_BAD_INPUT, "'%s' is 0 or 1, so it cannot be fixed to %u",
                            inq_names_at(inq_network_wires(s->network), wire), question->values[i]);
        s->fixed[wire] = (uint8_t)question->values[i];
    }
    return inq_network_predict(s->network, s->fixed, s->steady);
}

static inq_status answer(void *self, const inq_round *round)
{
    const simulated_network *s = self;
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        inq_answer reply = {INQ_ANSWERED};
        INQ_TRY(perturb(s, &round->questions[i]));
        INQ_TRY(inq_answer_new_values(&reply, s->items));
        for (uint32_t item = 0; item < s->items; item++)
            if (s->steady[s->wire_of[item]] != INQ_NO_LEVEL)
                reply.values[item] = s->steady[s->wire_of[item]];
        INQ_TRY(inq_round_deliver(round, i, reply));
    }
    return INQ_OK;
}

static void release(void *self)
{
    simulated_network *s = self;
    INQ_FREE(s->wire_of, s->fixed, s->steady, s);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(simulated_network, release)

inq_status inq_network_simulate(const inq_network *network, const inq_names *names,
                                inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer, .free = release};
    const inq_names *wires = inq_network_wires(network);
    g_autoptr(simulated_network) s = NULL;
    *oracle = NULL;
    names = names ? names : wires;
    INQ_TRY(INQ_NEW(s, 1));
    *s = (simulated_network){.network = network, .items = inq_names_size(names)};
    INQ_TRY(INQ_NEW(s->wire_of, s->items));
    for (uint32_t item = 0; item < s->items; item++) {
        s->wire_of[item] = inq_names_find(wires, inq_names_at(names, item));
        if (s->wire_of[item] == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT, "the simulated network has no wire '%s'",
                            inq_names_at(names, item));
    }
    INQ_TRY(INQ_NEW(s->fixed, inq_names_size(wires)));
    INQ_TRY(INQ_NEW(s->steady, inq_names_size(wires)));
    return inq_oracle_new(&type, g_steal_pointer(&s), oracle);
}
