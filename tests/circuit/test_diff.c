#include "circuit/circuits.h"

#include <string.h>

enum {
    WIRES = 6
};

/* The same wires and gates, but for one row of one gate, which may also read another wire. */
static inq_circuit *mutate(const inq_circuit *circuit, inq_random *random)
{
    const inq_wires wires = inq_circuit_wires(circuit);
    inq_circuit *copy;
    assert_ok(inq_circuit_new(&wires, &copy));
    const uint32_t changed = inq_random_below(random, WIRES);
    for (uint32_t rank = 0; rank < WIRES; rank++) {
        const uint32_t wire = circuit->order[rank];
        uint32_t inputs[WIRES], state[WIRES] = {0}, rows = 1;
        uint8_t table[1024];
        inq_random_order(random, inputs, rank);
        for (uint32_t p = 0; p < rank; p++) {
            inputs[p] = circuit->order[inputs[p]];
            rows *= circuit->values[inputs[p]];
        }
        for (uint32_t row = 0; row < rows; row++) {
            for (uint32_t p = 0, rest = row; p < rank; rest /= circuit->values[inputs[p++]])
                state[inputs[p]] = rest % circuit->values[inputs[p]];
            table[row] = (uint8_t)inq_gate_evaluate(circuit, wire, state);
        }
        require(rows > 0);
        if (rank == changed)
            table[inq_random_below(random, rows)] ^= circuit->values[wire] != 3;
        assert_ok(inq_circuit_set_table(copy, wire, inputs, NULL, rank, table));
    }
    assert_ok(inq_circuit_finish(copy));
    return copy;
}

static void check_witness(const inq_circuit *a, const inq_circuit *b,
                          const inq_circuit_difference *d)
{
    uint32_t experiment[WIRES];
    memset(experiment, 0xff, sizeof experiment);
    for (size_t i = 0; i < d->experiment.size; i++)
        experiment[d->experiment.wires[i]] = d->experiment.values[i];
    assert_int_equal(test_circuit_output(a, experiment), d->experiment.output);
    assert_int_equal(test_circuit_output(b, experiment), d->second_output);
    assert_int_not_equal(d->experiment.output, d->second_output);
    for (size_t i = 0; i < d->experiment.size; i++) {
        experiment[d->experiment.wires[i]] = INQ_NONE;
        assert_int_equal(test_circuit_output(a, experiment), test_circuit_output(b, experiment));
        experiment[d->experiment.wires[i]] = d->experiment.values[i];
    }
}

static bool differ(const inq_circuit *a, const inq_circuit *b)
{
    inq_circuit_difference difference;
    assert_ok(inq_circuit_diff(a, b, &difference));
    const bool found = difference.differ;
    assert_int_equal(found, !test_circuits_equivalent(a, b));
    if (found)
        check_witness(a, b, &difference);
    inq_circuit_difference_clear(&difference);
    return found;
}

static void near_copies_are_judged_as_by_brute_force(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    int different = 0;
    for (uint32_t trial = 0; trial < 1000; trial++) {
        const test_circuit_shape shape = {WIRES, 3, trial % 4 ? 2 : 4, true};
        inq_circuit *a = test_circuit_random(&shape, &random), *b = mutate(a, &random);
        different += differ(a, b);
        inq_circuit_free(a);
        inq_circuit_free(b);
    }
    assert_in_range(different, 100, 950);
}

static void edges_may_run_in_opposite_directions(void **state)
{
    (void)state;
    inq_random random = inq_random_from(3);
    for (uint32_t trial = 0; trial < 1000; trial++) {
        const test_circuit_shape shape = {WIRES, 2, 2 + trial % 2};
        inq_circuit *a = test_circuit_random(&shape, &random);
        inq_circuit *b = test_circuit_random(&shape, &random);
        b->observed = a->observed;
        differ(a, b);
        inq_circuit_free(a);
        inq_circuit_free(b);
    }
}

static inq_status compare_pair(void *pair)
{
    inq_circuit **circuits = pair;
    inq_circuit_difference difference;
    INQ_TRY(inq_circuit_diff(circuits[0], circuits[1], &difference));
    require(difference.differ);
    inq_circuit_difference_clear(&difference);
    return INQ_OK;
}

static void wires_are_matched_by_name_whatever_fails(void **state)
{
    (void)state;
    inq_circuit *pair[] = {test_circuit_parse("z, a & b\nb, !c"), test_circuit_parse("z, d & a")};
    test_sweep_allocations(compare_pair, pair);
    assert_ok(inq_circuit_observe(pair[0], "b"));
    assert_fails(compare_pair(pair), INQ_BAD_INPUT, "observes 'b' and the other 'z'");
    inq_circuit_free(pair[0]);
    inq_circuit_free(pair[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_copies_are_judged_as_by_brute_force),
        cmocka_unit_test(edges_may_run_in_opposite_directions),
        cmocka_unit_test(wires_are_matched_by_name_whatever_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
