/* Every experiment that fixes few wires, such as each single knock-out. These are the ones that a
 * user of the result tries first, and unlike probes they leave any loop of feedback closed. */
#include "circuit/general/learner.h"

typedef struct {
    inq_circuit_learner *learner;
    uint8_t *experiment;
    inq_indices round;
    uint32_t counterexample;
    bool predicted; /* all so far were answered, and as the hypothesis says */
} few_fixed_tester;

static inq_status ask_round(few_fixed_tester *t)
{
    const size_t size = t->round.size;
    INQ_TRY(inq_test_round(t->learner, &t->round, &t->counterexample));
    for (size_t i = 0; i < size; i++)
        t->predicted &= inq_store_knows(&t->learner->store, t->round.at[i]);
    return INQ_OK;
}

/* Tries each way to fix `more` further wires, from the wire `from` on. */
static inq_status fix_more(few_fixed_tester *t, uint32_t more, uint32_t from)
{
    const inq_lut_network *net = &t->learner->hypothesis;
    if (more == 0) {
        uint32_t number;
        INQ_TRY(inq_store_enter(&t->learner->store, t->experiment, &number));
        INQ_TRY(INQ_PUSH(t->round, number));
        return t->round.size < t->learner->round ? INQ_OK : ask_round(t);
    }
    for (uint32_t wire = from; wire < net->size; wire++) {
        const uint32_t values = wire == net->observed ? 0 : net->values[wire];
        for (uint32_t value = 0; value < values && t->counterexample == INQ_NONE; value++) {
            t->experiment[wire] = (uint8_t)value;
            INQ_TRY(fix_more(t, more - 1, wire + 1));
        }
        t->experiment[wire] = INQ_FREE;
    }
    return INQ_OK;
}

/* The most wires that few experiments can fix in every way, and at least 1. */
static uint32_t affordable(const inq_lut_network *net)
{
    const double values = (double)net->first_literal[net->size] / net->size;
    double ways = 1, sum = 1;
    uint32_t fixed = 0;
    for (; fixed + 1 < net->size; fixed++) {
        sum += ways *= values * (net->size - 1 - fixed) / (fixed + 1);
        if (fixed > 0 && sum > inq_general_tuning.few_fixed)
            break;
    }
    return fixed;
}

static void tester_clear(few_fixed_tester *t)
{
    INQ_FREE(t->experiment, t->round.at);
}

inq_status inq_few_fixed_run(inq_circuit_learner *learner, uint32_t *counterexample,
                             uint32_t *least_fixed)
{
    const inq_lut_network *net = &learner->hypothesis;
    INQ_AUTO_CLEAR(tester_clear)
    few_fixed_tester t = {learner, .counterexample = INQ_NONE, .predicted = true};
    INQ_TRY(INQ_NEW(t.experiment, net->size));
    memset(t.experiment, INQ_FREE, net->size);
    *least_fixed = 0;
    for (uint32_t fixed = 0, most = affordable(net); fixed <= most; fixed++) {
        INQ_TRY(fix_more(&t, fixed, 0));
        INQ_TRY(ask_round(&t));
        t.predicted &= t.counterexample == INQ_NONE;
        *least_fixed += t.predicted;
    }
    *counterexample = t.counterexample;
    return INQ_OK;
}
