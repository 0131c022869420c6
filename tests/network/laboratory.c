#include "network/laboratory.h"

#include <math.h>

typedef struct {
    inq_oracle *simulated;
    double noise;
    inq_random random;
} laboratory;

static inq_status answer(void *self, const inq_round *round)
{
    laboratory *lab = self;
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        inq_answer reply;
        INQ_TRY(inq_oracle_ask(lab->simulated, &round->questions[i], 1, &reply));
        for (uint32_t wire = 0; wire < reply.size; wire++)
            if (inq_random_real(&lab->random) < lab->noise)
                reply.values[wire] = 1 - reply.values[wire];
        INQ_TRY(inq_round_deliver(round, i, reply));
    }
    return INQ_OK;
}

static void release(void *self)
{
    inq_oracle_free(((laboratory *)self)->simulated);
    inq_free(self);
}

inq_status test_laboratory(const inq_network *network, double noise, uint64_t seed,
                           inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer, .free = release};
    INQ_AUTO laboratory *lab = NULL;
    INQ_TRY(INQ_NEW(lab, 1));
    *lab = (laboratory){.noise = noise, .random = inq_random_from(inq_mix(seed) ^ 0x1ab)};
    INQ_TRY(inq_network_simulate(network, NULL, &lab->simulated));
    return inq_oracle_new(&type, g_steal_pointer(&lab), oracle);
}

double test_prediction_score(const inq_network *truth, const inq_network *found,
                             uint32_t experiments, uint64_t seed)
{
    const uint32_t wires = inq_names_size(inq_network_wires(truth));
    uint8_t fixed[INQ_NETWORK_MOST_WIRES], resting[INQ_NETWORK_MOST_WIRES];
    uint8_t real[INQ_NETWORK_MOST_WIRES], guessed[INQ_NETWORK_MOST_WIRES];
    uint32_t order[INQ_NETWORK_MOST_WIRES];
    inq_random random = inq_random_from(inq_mix(seed) ^ 0xf1);
    memset(fixed, INQ_NO_LEVEL, wires);
    assert_ok(inq_network_predict(truth, fixed, resting));
    double hits = 0, errors = 0;
    for (uint32_t i = 0; i < experiments; i++) {
        inq_random_order(&random, order, wires);
        for (uint32_t k = 0; k < wires; k++)
            fixed[order[k]] = (uint8_t)(k < 3 ? inq_random_below(&random, 2) : INQ_NO_LEVEL);
        assert_ok(inq_network_predict(truth, fixed, real));
        assert_ok(inq_network_predict(found, fixed, guessed));
        for (uint32_t wire = 0; wire < wires; wire++) {
            const bool counts = fixed[wire] == INQ_NO_LEVEL && real[wire] != INQ_NO_LEVEL;
            hits += counts && guessed[wire] == real[wire] && real[wire] != resting[wire];
            errors += counts && guessed[wire] != real[wire];
        }
    }
    return errors > 0 ? 2 * hits / (2 * hits + errors) : 1;
}

inq_network *test_network(const char *bnet)
{
    g_autoptr(inq_source) source = NULL;
    inq_network *network;
    assert_ok(inq_source_from_memory("test.bnet", bnet, strlen(bnet), &source));
    assert_ok(inq_network_read(source, NULL, &network));
    return network;
}

void test_random_rules(inq_wire_rule *rules, uint32_t wires, uint32_t most_literals,
                       inq_random *random)
{
    for (uint32_t wire = 0; wire < wires; wire++) {
        inq_wire_rule *rule = &rules[wire];
        *rule = inq_rule_constant(wires, false);
        if (inq_random_below(random, 5) == 0)
            continue;
        rule->nodes[0] = (uint16_t)inq_random_below(random, 2 * (size_t)wires);
        for (uint32_t more = inq_random_below(random, most_literals); more > 0; more--) {
            const uint32_t position = inq_random_below(random, rule->size);
            const uint16_t join = inq_random_below(random, 2) ? INQ_RULE_AND : INQ_RULE_OR;
            inq_rule_insert(rule, position, join,
                            (uint16_t)inq_random_below(random, 2 * (size_t)wires));
        }
    }
}
