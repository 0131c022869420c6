/* A probe frees one path. Here a whole tree of free wires is grown back from the output, through
 * every input whose value matters to its reader, so that an error in any of those gates would show.
 * That brings the rare settings of a gate within reach. Other experiments free wires at random, as
 * a user of the result might. Where there are no more experiments than tests, all are asked. */
#include "circuit/general/learner.h"

#include <stdlib.h>

typedef struct {
    inq_circuit_learner *learner;
    uint8_t *state; /* a value for every wire */
    bool *assigned; /* those that a free wire reads */
    inq_indices queue, round;
    bool complete; /* every experiment gets its turn */
} random_tester;

/* By turn: how often, out of 256, a wire is given its highest value or, if negative, its lowest. */
static const int biases[] = {0, 256, -256, 0, 128, -128, 0, 0, 192, -192, 0, 0, 96, -96, 0, 0};

uint32_t inq_random_mixed_turn(inq_circuit_learner *learner)
{
    return 3 + inq_random_below(&learner->random, INQ_COUNT_OF(biases) - 3);
}

void inq_random_state(inq_circuit_learner *learner, uint32_t turn, uint8_t *state)
{
    const int bias = biases[turn % INQ_COUNT_OF(biases)];
    const uint32_t *values = learner->hypothesis.values, weight = (uint32_t)abs(bias);
    inq_random random = inq_random_from(inq_random_bits(&learner->random));
    for (uint32_t wire = 0, size = learner->hypothesis.size; wire < size; wire++) {
        const uint64_t bits = inq_random_bits(&random);
        const uint32_t extreme = bias > 0 ? values[wire] - 1 : 0;
        const uint32_t any = (uint32_t)((bits >> 32) * values[wire] >> 32);
        state[wire] = (uint8_t)(bits % 256 < weight ? extreme : any);
    }
}

/* Whether some other value of one input would change the gate's. */
static bool matters(const random_tester *t, uint32_t wire, uint32_t input)
{
    const inq_lut_network *net = &t->learner->hypothesis;
    const uint8_t *table = net->gates[wire].table;
    const uint8_t kept = t->state[input], value = table[inq_lut_row(net, wire, t->state)];
    bool changes = false;
    for (t->state[input] = 0; !changes && t->state[input] < net->values[input]; t->state[input]++)
        changes = table[inq_lut_row(net, wire, t->state)] != value;
    t->state[input] = kept;
    return changes;
}

/* Seeks values for the unassigned inputs that make the gate give the value that its wire has. */
static bool justify(random_tester *t, uint32_t wire)
{
    const inq_lut_network *net = &t->learner->hypothesis;
    const inq_lut_inputs *inputs = &net->gates[wire].inputs;
    uint32_t best = inq_lut_row(net, wire, t->state), most = 0;
    for (uint32_t draw = 0, rows = 0;
         draw < inq_general_tuning.test_draws && rows < inq_general_tuning.test_rows; draw++) {
        const uint32_t row = inq_lut_row(net, wire, t->state);
        if (net->gates[wire].table[row] == t->state[wire]) {
            uint32_t score = 1;
            for (uint32_t i = 0; i < inputs->size; i++)
                score += matters(t, wire, inputs->wires[i]);
            best = score > most ? row : best;
            most = INQ_MAX(most, score);
            rows++;
        }
        for (uint32_t i = 0; i < inputs->size; i++)
            if (!t->assigned[inputs->wires[i]])
                t->state[inputs->wires[i]] =
                    (uint8_t)inq_random_below(&t->learner->random, net->values[inputs->wires[i]]);
    }
    inq_lut_select(net, inputs, best, t->state);
    return most > 0;
}

static void grow_tree(random_tester *t, uint8_t *experiment)
{
    const inq_lut_network *net = &t->learner->hypothesis;
    memset(t->assigned, 0, net->size * sizeof *t->assigned);
    memset(experiment, 0, net->size);
    t->queue.at[t->queue.size++] = net->observed;
    while (t->queue.size > 0) {
        uint32_t *chosen = &t->queue.at[inq_random_below(&t->learner->random, t->queue.size)];
        const uint32_t wire = *chosen;
        const inq_lut_inputs *inputs = &net->gates[wire].inputs;
        *chosen = t->queue.at[--t->queue.size];
        if (!justify(t, wire))
            continue;
        experiment[wire] = INQ_FREE;
        for (uint32_t i = 0; i < inputs->size; i++) {
            if (!t->assigned[inputs->wires[i]] && matters(t, wire, inputs->wires[i]))
                t->queue.at[t->queue.size++] = inputs->wires[i];
            t->assigned[inputs->wires[i]] = true;
        }
    }
    for (uint32_t wire = 0; wire < net->size; wire++)
        if (experiment[wire] != INQ_FREE)
            experiment[wire] = t->state[wire];
}

static void free_at_random(random_tester *t, uint8_t *experiment)
{
    inq_random *random = &t->learner->random;
    const double share = inq_random_real(random);
    for (uint32_t wire = 0; wire < t->learner->hypothesis.size; wire++)
        experiment[wire] = inq_random_real(random) < share * share ? t->state[wire] : INQ_FREE;
}

static void nth_experiment(const inq_lut_network *net, uint32_t turn, uint8_t *experiment)
{
    for (uint32_t wire = 0; wire < net->size; wire++) {
        const uint32_t choices = wire == net->observed ? 1 : net->values[wire] + 1;
        experiment[wire] = (uint8_t)(turn % choices ? turn % choices - 1 : INQ_FREE);
        turn /= choices;
    }
}

/* Adds an experiment to the round, unless it is an old one. */
static inq_status draw(random_tester *t, uint32_t turn)
{
    inq_circuit_learner *learner = t->learner;
    if (t->complete) {
        nth_experiment(&learner->hypothesis, turn, learner->experiment);
    } else {
        inq_random_state(learner, turn, t->state);
        (turn % inq_general_tuning.uniform_every == 0 ? free_at_random
                                                      : grow_tree)(t, learner->experiment);
    }
    learner->experiment[learner->hypothesis.observed] = INQ_FREE;
    const size_t known = learner->store.records.size;
    uint32_t number;
    INQ_TRY(inq_store_enter(&learner->store, learner->experiment, &number));
    return number < known ? INQ_OK : INQ_PUSH(t->round, number);
}

static void tester_clear(random_tester *t)
{
    INQ_FREE(t->state, t->assigned, t->queue.at, t->round.at);
}

inq_status inq_random_tests_run(inq_circuit_learner *learner, uint64_t count,
                                uint32_t *counterexample, uint64_t *predicted)
{
    const bool complete = (double)count >= inq_lut_count_settings(&learner->hypothesis, true);
    INQ_AUTO_CLEAR(tester_clear) random_tester t = {.learner = learner, .complete = complete};
    *counterexample = INQ_NONE;
    *predicted = 0;
    INQ_TRY(INQ_NEW(t.state, learner->hypothesis.size));
    INQ_TRY(INQ_NEW(t.assigned, learner->hypothesis.size));
    INQ_TRY(INQ_RESERVE(t.queue, learner->hypothesis.size));
    for (uint64_t drawn = 0; drawn < count && *counterexample == INQ_NONE;) {
        for (; t.round.size < learner->round && drawn < count; drawn++)
            INQ_TRY(draw(&t, (uint32_t)drawn));
        const size_t size = t.round.size;
        INQ_TRY(inq_test_round(learner, &t.round, counterexample));
        for (size_t i = 0; i < size && *counterexample == INQ_NONE; i++)
            *predicted += inq_store_knows(&learner->store, t.round.at[i]);
    }
    return INQ_OK;
}
