/* Gates that seldom matter: the general learner finds them, or bounds what it has missed. */
#include "circuit/general/extremal.h"
#include "circuit/trials.h"

#include <string.h>

enum {
    MOST_WIRES = 64
};

/* Learns the gates of `y` behind 20 others, which take their share of probes as in a real model. */
static void assert_always_learned(const char *gates)
{
    g_autoptr(GString) text = g_string_new(gates);
    g_string_append(text, "z, w0\nw20, y | u1 & u2 & !u3 & !u4 & (u5 | u6 | u7)\n");
    for (uint32_t i = 0; i < 20; i++)
        g_string_append_printf(text, "w%u, w%u & s%u | t%u\n", i, i + 1, i, i);
    inq_circuit *target = test_circuit_parse(text->str);
    for (uint32_t seed = 0; seed < 4; seed++)
        require(test_circuit_try(target, NULL, &(inq_plan){seed}).exact);
    inq_circuit_free(target);
}

static void a_rare_conjunction_is_found(void **state)
{
    (void)state;
    assert_always_learned("y, a & !x\nx, u1 & !u2 & u3 & !u4 & u5 & !u6 & u7 & !b\n");
}

static void a_gate_that_is_seldom_off_is_found(void **state)
{
    (void)state;
    assert_always_learned("y, a & x\nx, u1 | u2 | u3 | u4 | u5 | u6 | u7 | b | !c | !d\n");
}

static void regulators_that_matter_in_one_context_are_found(void **state)
{
    (void)state;
    assert_always_learned("y, a & x\nx, !i & !j & (b | c | d | u1 & !u2 & u3 & !u4)\n");
}

/* All paths from x but one need a = 0. */
static void a_term_that_most_paths_rule_out_is_found(void **state)
{
    (void)state;
    assert_always_learned("y, p | q | r | s | t\np, x & !a\nq, !x & !a & b\nr, x & !a & c\n"
                          "s, x & !a & !d\nt, x & e\nx, f | g | a & !u1 & u2 & !u3\n");
}

/* Over all 168 monotone gates of four inputs, with two of them known and in every sense. */
static void extremal_rows_show_every_hidden_input(void **state)
{
    (void)state;
    inq_circuit *circuit = test_circuit_parse("z, a & b");
    const inq_wires wires = inq_circuit_wires(circuit);
    const uint32_t z = wires.observed;
    const inq_lut_inputs inputs = {2, {(z + 1) % 3, (z + 2) % 3}};
    inq_lut_network net;
    assert_ok(inq_lut_init(&net, &wires));
    assert_ok(inq_lut_rewire(&net, z, &inputs));
    uint32_t gates = 0, spared = 0;
    for (uint32_t truth = 0; truth < 1 << 16; truth++) {
        if ((truth & 0x5555) << 1 & ~truth || (truth & 0x3333) << 2 & ~truth ||
            (truth & 0x0f0f) << 4 & ~truth || (truth & 0x00ff) << 8 & ~truth)
            continue;
        gates++;
        for (uint32_t view = 0; view < 16; view++) {
            const uint32_t hidden = view & 12, sense = view & 3;
            inq_value_mask rivals[4] = {1, 1, 1, 1};
            for (uint32_t row = 0; row < 4; row++)
                net.gates[z].table[row] = truth >> (hidden + (row ^ sense)) & 1;
            assert_ok(inq_extremal_rows(&net, z, rivals));
            for (uint32_t other = 0; other < 16; other += 4) {
                bool differs = false, shows = false;
                for (uint32_t row = 0; row < 4; row++) {
                    const uint32_t value = truth >> (other + (row ^ sense)) & 1;
                    differs |= value != net.gates[z].table[row];
                    shows |= inq_mask_has(rivals[row], value);
                    spared += !rivals[row];
                }
                require(differs == shows);
            }
        }
    }
    assert_int_equal(gates, 168);
    require(spared > 0);
    inq_lut_clear(&net);
    inq_circuit_free(circuit);
}

static uint32_t most_missing_inputs(const inq_circuit *target, const inq_circuit *found)
{
    uint32_t most = 0;
    for (uint32_t wire = 0; wire < target->size; wire++) {
        const uint32_t *known = inq_gate_inputs(found, wire);
        uint32_t missing = 0;
        for (uint32_t i = 0; i < target->gates[wire].fan_in; i++)
            missing +=
                !inq_is_listed(known, found->gates[wire].fan_in, inq_gate_inputs(target, wire)[i]);
        most = INQ_MAX(most, missing);
    }
    return most;
}

/* Whether the circuits agree wherever fewer than `more` further wires are fixed, from `from` on. */
static bool agree(const inq_circuit *a, const inq_circuit *b, uint32_t *experiment, uint32_t more,
                  uint32_t from)
{
    if (more == 0)
        return true;
    bool same = test_circuit_output(a, experiment) == test_circuit_output(b, experiment);
    for (uint32_t wire = from; wire < a->size; wire++) {
        for (experiment[wire] = 0; experiment[wire] < a->values[wire]; experiment[wire]++)
            same = same && agree(a, b, experiment, more - 1, wire + 1);
        experiment[wire] = INQ_NONE;
    }
    return same;
}

typedef struct {
    inq_oracle *simulation;
    inq_table asked;
    uint32_t size;
} recorder;

static inq_status record(void *context, const inq_question *question, inq_answer *answer)
{
    recorder *r = context;
    uint32_t experiment[MOST_WIRES], number;
    memset(experiment, 0xff, sizeof experiment);
    for (size_t i = 0; i < question->size; i++)
        experiment[question->items[i]] = question->values[i];
    INQ_TRY(inq_table_add(&r->asked, experiment, r->size * sizeof *experiment, &number));
    return inq_oracle_ask(r->simulation, question, 1, answer);
}

/* A copy in which one gate reads `extra` too, and gives its other value in one row of the whole.
 * Null if the gate reads one of them already, or there would be a cycle. */
static inq_circuit *with_hidden_term(const inq_circuit *circuit, uint32_t wire,
                                     const uint32_t *extra, uint32_t extras, uint32_t odd_row)
{
    const inq_wires wires = inq_circuit_wires(circuit);
    uint32_t inputs[8], size = circuit->gates[wire].fan_in, state[MOST_WIRES];
    for (uint32_t i = 0; i < size; i++)
        inputs[i] = inq_gate_inputs(circuit, wire)[i];
    for (uint32_t i = 0; i < extras; inputs[size++] = extra[i++])
        if (inq_is_listed(inputs, size, extra[i]))
            return NULL;
    uint8_t table[1 << 8];
    for (uint32_t row = 0; row < 1U << size; row++) {
        for (uint32_t i = 0; i < size; i++)
            state[inputs[i]] = row >> i & 1;
        table[row] = inq_gate_evaluate(circuit, wire, state) != (row == odd_row % (1U << size));
    }
    inq_circuit *rival;
    assert_ok(inq_circuit_copy_onto(circuit, &wires, &rival));
    assert_ok(inq_circuit_set_table(rival, wire, inputs, NULL, size, table));
    if (inq_circuit_finish(rival) != INQ_OK)
        g_clear_pointer(&rival, inq_circuit_free);
    return rival;
}

static bool fits_answers(const inq_circuit *target, const inq_circuit *rival, const recorder *r)
{
    for (uint32_t i = 0; i < inq_table_size(&r->asked); i++) {
        const uint32_t *experiment = inq_table_key(&r->asked, i, NULL);
        if (test_circuit_output(target, experiment) != test_circuit_output(rival, experiment))
            return false;
    }
    return true;
}

/* Any circuit that fits all answers of a run could have been its black box. So each that differs
 * from the result must keep to the bounds, and some must exist, or the test would show nothing. */
static void circuits_that_fit_the_answers_keep_to_the_bounds(void **state)
{
    (void)state;
    uint32_t unnoticed = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        inq_random random = inq_random_from(seed);
        inq_circuit *target = test_circuit_random(&(test_circuit_shape){seed % 2 ? 40 : 14, 2, 2},
                                                  &random),
                    *found;
        const inq_wires wires = inq_circuit_wires(target);
        recorder r = {.size = target->size};
        inq_oracle *oracle;
        inq_circuit_summary summary;
        assert_ok(inq_circuit_simulate(target, NULL, &r.simulation));
        assert_ok(inq_oracle_from_callback(record, &r, 1, &oracle));
        assert_ok(inq_circuit_learn(oracle, &wires, NULL, &(inq_plan){seed}, &found, &summary));
        require(summary.least_missing >= 2 && summary.least_fixed >= 2);
        for (uint32_t trial = 0; trial < 600; trial++) {
            uint32_t order[MOST_WIRES] = {0}, experiment[MOST_WIRES];
            inq_random_order(&random, order, target->size);
            inq_circuit *rival = with_hidden_term(target, order[0], order + 1, 1 + trial % 6,
                                                  inq_random_below(&random, 1 << 8));
            if (rival && fits_answers(target, rival, &r) && !test_circuit_is_exact(rival, found)) {
                memset(experiment, 0xff, sizeof experiment);
                require(most_missing_inputs(rival, found) >= summary.least_missing);
                require(agree(rival, found, experiment, summary.least_fixed, 0));
                unnoticed++;
            }
            inq_circuit_free(rival);
        }
        inq_circuit_summary_clear(&summary);
        inq_circuit_free(target);
        inq_circuit_free(found);
        inq_oracle_free(oracle);
        inq_oracle_free(r.simulation);
        inq_table_clear(&r.asked);
    }
    require(unnoticed >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_conjunction_is_found),
        cmocka_unit_test(a_gate_that_is_seldom_off_is_found),
        cmocka_unit_test(regulators_that_matter_in_one_context_are_found),
        cmocka_unit_test(a_term_that_most_paths_rule_out_is_found),
        cmocka_unit_test(extremal_rows_show_every_hidden_input),
        cmocka_unit_test(circuits_that_fit_the_answers_keep_to_the_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
