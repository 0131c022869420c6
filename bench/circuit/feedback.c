/* Learns random circuits that have one edge of feedback, which the learner assumes away. The black
 * box starts all wires at 0 and updates them together, for three steps a wire. A result is right
 * if it predicts every experiment.
 *
 *     bench_circuit_feedback [TRIALS [WIRES]] */
#include "circuit/trials.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_WIRES = 12
};

typedef struct {
    const inq_circuit *circuit;
    uint32_t from, to; /* the edge of feedback */
    uint32_t mixing;   /* the table of `to`, from the value of its gate and that of `from` */
} looped_circuit;

static uint32_t settle(const looped_circuit *loop, const uint32_t *experiment)
{
    const inq_circuit *circuit = loop->circuit;
    uint32_t state[MOST_WIRES], next[MOST_WIRES];
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        state[wire] = next[wire] = experiment[wire] == INQ_NONE ? 0 : experiment[wire];
    for (uint32_t step = 0; step < 3 * circuit->size; step++) {
        for (uint32_t wire = 0; wire < circuit->size; wire++)
            if (experiment[wire] == INQ_NONE)
                next[wire] = inq_gate_evaluate(circuit, wire, state);
        if (experiment[loop->to] == INQ_NONE)
            next[loop->to] = loop->mixing >> (next[loop->to] + 2 * state[loop->from]) & 1;
        if (memcmp(state, next, circuit->size * sizeof *state) == 0)
            break;
        memcpy(state, next, circuit->size * sizeof *state);
    }
    return state[circuit->observed];
}

static inq_status answer(void *context, const inq_question *question, inq_answer *reply)
{
    uint32_t experiment[MOST_WIRES];
    memset(experiment, 0xff, sizeof experiment);
    for (size_t i = 0; i < question->size; i++)
        experiment[question->items[i]] = question->values[i];
    reply->value = settle(context, experiment);
    return INQ_OK;
}

/* The edge goes back over one gate or more, and joins by AND or OR, negated or not. */
static looped_circuit add_feedback(const inq_circuit *circuit, inq_random *random)
{
    static const uint32_t mixings[] = {0x8, 0xe, 0x2, 0xb};
    looped_circuit loop = {circuit, .mixing = mixings[inq_random_below(random, 4)]};
    do
        loop.from = loop.to = inq_random_below(random, circuit->size);
    while (circuit->gates[loop.to].fan_in == 0);
    do {
        const uint32_t position = inq_random_below(random, circuit->gates[loop.to].fan_in);
        loop.to = inq_gate_inputs(circuit, loop.to)[position];
    } while (circuit->gates[loop.to].fan_in > 0 && inq_random_below(random, 2));
    return loop;
}

static bool is_right(const looped_circuit *loop, const inq_circuit *found)
{
    uint32_t experiment[MOST_WIRES];
    memset(experiment, 0xff, sizeof experiment);
    do {
        if (experiment[found->observed] == INQ_NONE &&
            settle(loop, experiment) != test_circuit_output(found, experiment))
            return false;
    } while (test_experiment_next(found, experiment));
    return true;
}

int main(int argc, char **argv)
{
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    const uint32_t size = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 9;
    uint32_t right = 0, wrong = 0;
    require(size >= 2 && size <= MOST_WIRES);
    for (uint32_t seed = 0; seed < trials; seed++) {
        inq_random random = inq_random_from(seed);
        inq_circuit *circuit = test_circuit_random(&(test_circuit_shape){size, 2, 2}, &random);
        looped_circuit loop = add_feedback(circuit, &random);
        const inq_wires wires = inq_circuit_wires(circuit);
        inq_oracle *oracle;
        inq_circuit *found;
        inq_circuit_summary summary;
        assert_ok(inq_oracle_from_callback(answer, &loop, 1, &oracle));
        if (inq_circuit_learn(oracle, &wires, NULL, &(inq_plan){seed}, &found, &summary) == INQ_OK)
            ++*(is_right(&loop, found) ? &right : &wrong);
        inq_circuit_summary_clear(&summary);
        inq_circuit_free(found);
        inq_oracle_free(oracle);
        inq_circuit_free(circuit);
    }
    printf("%" PRIu32 " wires: %" PRIu32 " right, %" PRIu32 " refused, %" PRIu32 " wrong\n", size,
           right, trials - right - wrong, wrong);
    return 0;
}
