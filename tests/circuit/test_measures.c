#include "circuit/circuits.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_WIRES = 150
};

static void classes_are_those_of_brute_force(void **state)
{
    (void)state;
    inq_random random = inq_random_from(4);
    uint32_t blurred = 0;
    for (uint32_t trial = 0; trial < 400; trial++) {
        const test_circuit_shape shape = {trial % 2 ? 5 : 7, 2 + trial % 3 / 2, trial % 2 ? 5 : 2,
                                          true};
        inq_circuit *circuit = test_circuit_random(&shape, &random);
        inq_classes found, truth;
        assert_ok(inq_circuit_distinguish(circuit, &found));
        test_circuit_classes(circuit, &truth);
        assert_memory_equal(found.least, truth.least, truth.first[circuit->size]);
        for (uint32_t wire = 0; wire < circuit->size; wire++)
            blurred += inq_classes_of(&truth, wire)[1] == 0;
        inq_classes_clear(&found);
        inq_classes_clear(&truth);
        inq_circuit_free(circuit);
    }
    assert_true(blurred > 20);
}

typedef struct {
    bool feeds[MOST_WIRES][MOST_WIRES], reaches[MOST_WIRES][MOST_WIRES];
} closure;

static void close_over(const inq_circuit *circuit, closure *c)
{
    memset(c, 0, sizeof *c);
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        for (uint32_t p = 0; p < circuit->gates[wire].fan_in; p++)
            c->feeds[inq_gate_inputs(circuit, wire)[p]][wire] = true;
    memcpy(c->reaches, c->feeds, sizeof c->feeds);
    for (uint32_t via = 0; via < circuit->size; via++)
        for (uint32_t from = 0; from < circuit->size; from++)
            for (uint32_t to = 0; c->reaches[from][via] && to < circuit->size; to++)
                c->reaches[from][to] |= c->reaches[via][to];
}

static void check_shortcuts(const inq_circuit *circuit, bool reduced)
{
    closure c;
    bool is_shortcut[MOST_WIRES][MOST_WIRES] = {0};
    uint32_t width = 0, edges = 0;
    close_over(circuit, &c);
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        uint32_t skipping = 0;
        for (uint32_t from = 0; from < circuit->size; from++) {
            bool skips = false;
            for (uint32_t to = 0; c.reaches[from][wire] && to < circuit->size; to++) {
                const bool bypasses = c.reaches[wire][to] && c.feeds[from][to];
                edges += bypasses && !is_shortcut[from][to];
                is_shortcut[from][to] |= bypasses;
                skips |= bypasses;
            }
            skipping += skips;
        }
        width = INQ_MAX(width, skipping);
    }

    inq_shortcuts shortcuts;
    assert_ok(inq_circuit_shortcuts(circuit, &shortcuts));
    assert_int_equal(shortcuts.width, width);
    assert_int_equal(shortcuts.edges.size, 2 * edges);
    assert_int_equal(edges == 0, reduced);
    for (size_t i = 0; i < shortcuts.edges.size; i += 2)
        assert_true(is_shortcut[shortcuts.edges.at[i]][shortcuts.edges.at[i + 1]]);
    inq_free(shortcuts.edges.at);
}

static void shortcuts_follow_their_definition(void **state)
{
    (void)state;
    inq_random random = inq_random_from(5);
    for (uint32_t size = 30; size <= MOST_WIRES; size++) {
        const test_circuit_shape shape = {size, 3, 2, false, size % 4 == 0};
        inq_circuit *circuit = test_circuit_random(&shape, &random);
        check_shortcuts(circuit, shape.reduced);
        inq_circuit_free(circuit);
    }
}

/* Rows that share no structure make a diagram of so many nodes that the solver is lost in it. */
static void a_wide_unstructured_gate_is_measured(void **state)
{
    (void)state;
    inq_random random = inq_random_from(6);
    inq_text text = {0};
    inq_text_add(&text, "z, wide & gate\nwide, idle & !idle");
    for (uint32_t row = 0; row < 16; row++) {
        inq_text_format(&text, " | own%u", row);
        for (uint32_t input = 0; input < 40; input++)
            if (inq_random_below(&random, 4) == 0)
                inq_text_format(&text, " & %sx%u", (row + input) % 2 ? "!" : "", input);
    }
    inq_circuit *circuit = test_circuit_parse(inq_text_string(&text));
    inq_classes classes;
    assert_ok(inq_circuit_distinguish(circuit, &classes));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        assert_int_equal(inq_classes_of(&classes, wire)[1],
                         wire != inq_names_find(circuit->names, "idle"));
    inq_classes_clear(&classes);
    inq_circuit_free(circuit);
    inq_free(text.at);
}

static inq_status describe(void *circuit)
{
    char *text;
    INQ_TRY(inq_circuit_describe(circuit, NULL, &text));
    assert_string_equal(text, "output:          z\n"
                              "wires:           4\n"
                              "connected:       3, of which 1 read nothing\n"
                              "not connected:   idle\n"
                              "values:          2\n"
                              "fan-in:          2\n"
                              "depth:           2\n"
                              "shortcut edges:  1 (a -> z)\n"
                              "shortcut width:  1\n"
                              "distinguishable: all values, except those bracketed together here\n"
                              "  b: [0,1]\n");
    inq_free(text);
    return INQ_OK;
}

static void a_description_survives_any_failure(void **state)
{
    (void)state;
    inq_circuit *circuit = test_circuit_parse("z, a | a & b\nb, !a\nidle, a");
    test_sweep_allocations(describe, circuit);
    inq_circuit_free(circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_are_those_of_brute_force),
        cmocka_unit_test(shortcuts_follow_their_definition),
        cmocka_unit_test(a_wide_unstructured_gate_is_measured),
        cmocka_unit_test(a_description_survives_any_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
