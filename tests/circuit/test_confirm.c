/* Which answers the general learner repeats, on a hypothesis that is set up by hand. */
#include "circuit/circuits.h"
#include "circuit/general/learner.h"

/* Asks the experiment that fixes a and b. */
static uint32_t ask(inq_circuit_learner *learner, uint8_t a, uint8_t b)
{
    memset(learner->experiment, INQ_FREE, learner->hypothesis.size);
    learner->experiment[inq_names_find(learner->wires->names, "a")] = a;
    learner->experiment[inq_names_find(learner->wires->names, "b")] = b;
    uint32_t number;
    assert_ok(inq_store_try(&learner->store, learner->experiment, &number));
    return number;
}

/* z = a has all the inputs that were promised, and each row has two tests. Yet had the constraint's
 * answer been wrong, a would be a false input, and b could be the true one. */
static void a_constraint_that_proves_an_input_is_repeated_for_a_certificate(void **state)
{
    (void)state;
    g_autoptr(inq_circuit) target = test_circuit_parse("z, a\nb, b");
    const inq_wires wires = inq_circuit_wires(target);
    const uint32_t z = wires.observed, a = inq_names_find(wires.names, "a");
    inq_queries queries = {.plan = &(inq_plan){0}, .skips_controls = true};
    inq_circuit_learner learner;
    assert_ok(inq_circuit_simulate(target, NULL, &queries.oracle));
    assert_ok(inq_circuit_learner_init(&learner, &queries, &wires, 1));
    assert_ok(inq_lut_rewire(&learner.hypothesis, z, &(inq_lut_inputs){1, {a}, {true}}));
    assert_ok(inq_lut_sort(&learner.hypothesis, INQ_NONE));
    learner.hypothesis.gates[z].table[1] = 1;

    inq_gate_state *gate = &learner.gates[z];
    const uint32_t constraint = ask(&learner, 1, 0), probe = ask(&learner, 1, 1);
    gate->effort.certifies = true;
    assert_ok(INQ_PUSH(gate->constraints, (inq_gate_constraint){.experiment = constraint}));
    assert_ok(INQ_PUSH(gate->probes, probe));

    bool connected[3] = {0};
    connected[z] = true;
    assert_ok(inq_confirm_result(&learner, connected));
    require(inq_queries_at(&queries, constraint)->answered >= 2);
    assert_int_equal(inq_queries_at(&queries, probe)->answered, 1);

    inq_circuit_learner_clear(&learner);
    inq_oracle_free(queries.oracle);
    inq_queries_clear(&queries);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constraint_that_proves_an_input_is_repeated_for_a_certificate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
