/* The bit-sliced simulator and the edits of rules, against plain ones. */
#include "circuit/network/chain.h"
#include "network/laboratory.h"

#include <math.h>

enum {
    WIRES = 9,
    EXPERIMENTS = 300, /* a block and a part */
};

/* Random experiments, read as these rules would have it, with a share `noise` of random readings.
 */
static inq_perturbations run_plainly(const inq_wire_rule *rules, double noise, inq_random *random)
{
    g_autoptr(inq_names) names = test_names(WIRES);
    g_autoptr(inq_network) network = NULL;
    assert_ok(inq_network_from_rules(names, rules, &network));
    inq_perturbations list = {WIRES};
    for (int i = 0; i < EXPERIMENTS; i++) {
        uint8_t fixed[WIRES], read[WIRES];
        for (int wire = 0; wire < WIRES; wire++) {
            const uint32_t drawn = inq_random_below(random, 10);
            fixed[wire] = (uint8_t)INQ_MIN(drawn, INQ_NO_LEVEL);
        }
        assert_ok(inq_network_predict(network, fixed, read));
        for (int wire = 0; wire < WIRES; wire++)
            if (inq_random_real(random) < noise)
                read[wire] = (uint8_t)inq_random_below(random, 3);
        assert_ok(inq_perturbations_add(&list, fixed, read));
    }
    return list;
}

static void slices_agree_with_one_experiment_at_a_time(void **state)
{
    (void)state;
    size_t unsteady = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        inq_random random = inq_random_from(seed);
        inq_wire_rule rules[WIRES];
        test_random_rules(rules, WIRES, 4, &random);
        inq_perturbations list = run_plainly(rules, 0, &random);
        inq_trials trials = {WIRES};
        inq_dynamics dynamics;
        inq_slice outcomes[2][2 * (WIRES + 1)];
        assert_ok(inq_trials_add(&trials, &list, 0, list.size));
        assert_ok(inq_dynamics_init(&dynamics, WIRES));
        inq_dynamics_run_all(&dynamics, rules, &trials, &outcomes[0][0]);
        for (size_t row = 0; row < list.size; row++) {
            for (size_t wire = 0; wire < WIRES; wire++) {
                const inq_slice *is = &outcomes[row / INQ_SLICE_BITS][2 * wire];
                const uint8_t plain = inq_read_row(&list, row)[wire];
                assert_int_equal(inq_slice_has(&is[0], row), plain == 0);
                assert_int_equal(inq_slice_has(&is[1], row), plain == 1);
                unsteady += plain == INQ_NO_LEVEL;
            }
        }
        inq_dynamics_clear(&dynamics);
        inq_trials_clear(&trials);
        inq_perturbations_clear(&list);
    }
    assert_true(unsteady > 1000);
}

/* A chain simulates only what a change can reach, and keeps its cost by differences. */
static void a_chain_keeps_its_outcomes_and_cost(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        inq_random random = inq_random_from(seed);
        inq_wire_rule rules[WIRES];
        test_random_rules(rules, WIRES, 3, &random);
        inq_perturbations list = run_plainly(rules, 0.1, &random);
        inq_network_posterior posterior;
        inq_network_chain chain;
        assert_ok(inq_network_posterior_init(&posterior, WIRES, &(inq_network_options){0}));
        assert_ok(inq_trials_add(&posterior.trials, &list, 0, list.size));
        assert_ok(inq_chain_init(&chain, &posterior, seed));
        assert_ok(inq_chain_refresh(&chain));
        const double first = chain.cost;
        for (int sweep = 20; sweep > 0; sweep--) {
            inq_slice kept[2][2 * (WIRES + 1)];
            inq_chain_sweep(&chain, sweep);
            const double cost = chain.cost;
            memcpy(kept, chain.outcomes, sizeof kept);
            assert_ok(inq_chain_refresh(&chain));
            assert_memory_equal(kept, chain.outcomes, sizeof kept);
            assert_true(fabs(cost - chain.cost) < 1e-6);
        }
        assert_true(chain.cost <= first);
        inq_chain_clear(&chain);
        inq_network_posterior_clear(&posterior);
        inq_perturbations_clear(&list);
    }
}

static void removing_a_literal_undoes_its_insertion(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_wire_rule rules[100];
    test_random_rules(rules, INQ_COUNT_OF(rules), INQ_RULE_LITERALS - 1, &random);
    for (size_t i = 0; i < INQ_COUNT_OF(rules); i++) {
        for (uint32_t position = 0; position < rules[i].size; position++) {
            inq_wire_rule rule = rules[i];
            inq_rule_insert(&rule, position, INQ_RULE_OR, 7);
            inq_rule_remove(&rule, position + 1);
            assert_true(inq_rule_equals(&rule, &rules[i]));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_agree_with_one_experiment_at_a_time),
        cmocka_unit_test(a_chain_keeps_its_outcomes_and_cost),
        cmocka_unit_test(removing_a_literal_undoes_its_insertion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
