#include "circuit/circuits.h"

#include <string.h>

enum {
    WIRES = 6
};

static uint32_t ask(inq_oracle *oracle, const uint32_t *experiment)
{
    uint32_t items[WIRES], values[WIRES];
    inq_question question = {INQ_ASK_INJECT, .items = items, .values = values};
    for (uint32_t wire = 0; wire < WIRES; wire++) {
        if (experiment[wire] != INQ_NONE) {
            items[question.size] = wire;
            values[question.size++] = experiment[wire];
        }
    }
    inq_answer answer;
    assert_ok(inq_oracle_ask(oracle, &question, 1, &answer));
    return (uint32_t)answer.value;
}

static void the_oracle_agrees_with_plain_evaluation(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    for (int trial = 0; trial < 50; trial++) {
        inq_circuit *circuit =
            test_circuit_random(&(test_circuit_shape){WIRES, 3, 4, true}, &random);
        inq_oracle *oracle;
        assert_ok(inq_circuit_simulate(circuit, NULL, &oracle));
        uint32_t experiment[WIRES];
        memset(experiment, 0xff, sizeof experiment);
        do
            assert_int_equal(ask(oracle, experiment), test_circuit_output(circuit, experiment));
        while (test_experiment_next(circuit, experiment));
        inq_oracle_free(oracle);
        inq_circuit_free(circuit);
    }
}

static void a_gate_keeps_its_table(void **state)
{
    (void)state;
    const uint8_t table[] = {2, 0, 1, 1, 0, 2};
    inq_names *names = test_names(3);
    inq_circuit *circuit;
    assert_ok(inq_circuit_new(&(inq_wires){names, (uint32_t[]){2, 3, 3}, 2}, &circuit));
    assert_ok(inq_circuit_set_table(circuit, 2, (uint32_t[]){0, 1}, NULL, 2, table));
    assert_ok(inq_circuit_finish(circuit));
    for (uint32_t row = 0; row < sizeof table; row++)
        assert_int_equal(test_circuit_output(circuit, (uint32_t[]){row % 2, row / 2, INQ_NONE}),
                         table[row]);

    assert_ok(inq_circuit_set_table(circuit, 1, (uint32_t[]){2}, NULL, 1, table));
    assert_fails(inq_circuit_finish(circuit), INQ_CONTRADICTION, "v2 -> v1 -> v2");
    inq_circuit_free(circuit);
    inq_names_free(names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oracle_agrees_with_plain_evaluation),
        cmocka_unit_test(a_gate_keeps_its_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
