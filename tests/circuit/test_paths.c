/* Distinguishing Paths against brute force. An argument multiplies the number of circuits. */
#include "circuit/trials.h"

#include <math.h>
#include <string.h>

enum {
    MOST_WIRES = 8
};

static uint32_t repeats = 1;

static test_circuit_shape small_shape(uint32_t trial, bool reduced)
{
    const uint32_t values = 2 + trial % 4;
    return (test_circuit_shape){values == 2   ? 7
                                : values == 3 ? 6
                                              : 5,
                                2 + trial / 4 % 2, values, trial / 8 % 2, reduced};
}

static inq_status learn_from(const inq_circuit *target, const inq_circuit_options *options,
                             uint64_t seed, inq_circuit **found, inq_circuit_summary *summary)
{
    const inq_wires wires = inq_circuit_wires(target);
    inq_oracle *oracle;
    assert_ok(inq_circuit_simulate(target, NULL, &oracle));
    const inq_status status =
        inq_circuit_learn(oracle, &wires, options, &(inq_plan){seed}, found, summary);
    inq_oracle_free(oracle);
    return status;
}

static void lemmas_18_and_19_hold_in_both_forms(void **state)
{
    (void)state;
    inq_random random = inq_random_from(18);
    for (uint32_t trial = 0; trial < 100 * repeats; trial++) {
        const test_circuit_shape shape = small_shape(trial, true);
        inq_circuit *target = test_circuit_random(&shape, &random);
        test_circuit_check_lemmas(target, &(inq_circuit_options){INQ_CIRCUIT_PATHS, shape.fan_in});
        test_circuit_check_lemmas(
            target, &(inq_circuit_options){INQ_CIRCUIT_PATHS_FEW_FIXED, shape.fan_in});
        inq_circuit_free(target);
    }
}

static uint32_t width_of(const inq_circuit *circuit)
{
    inq_shortcuts shortcuts;
    assert_ok(inq_circuit_shortcuts(circuit, &shortcuts));
    inq_free(shortcuts.edges.at);
    return shortcuts.width;
}

static void a_true_shortcut_width_gives_an_exact_result(void **state)
{
    (void)state;
    inq_random random = inq_random_from(19);
    uint32_t with_shortcuts = 0, with_presumed = 0;
    for (uint32_t trial = 0; trial < 100 * repeats; trial++) {
        const test_circuit_shape shape = {trial % 5 ? 6 : 4, 2 + trial % 2, trial % 5 ? 2 : 4,
                                          true};
        inq_circuit *target = test_circuit_random(&shape, &random), *found;
        const inq_circuit_options options = {INQ_CIRCUIT_PATHS, shape.fan_in, width_of(target)};
        inq_circuit_summary summary;
        assert_ok(learn_from(target, &options, trial, &found, &summary));
        require(test_circuits_equivalent(target, found));
        with_shortcuts += options.shortcut_width > 0;
        with_presumed += summary.presumed > 0;
        inq_circuit_summary_clear(&summary);
        inq_circuit_free(target);
        inq_circuit_free(found);
    }
    print_message("%u circuits with shortcuts, %u with presumed edges\n", with_shortcuts,
                  with_presumed);
    assert_true(with_shortcuts > 50 * repeats);
}

static void check_evidence(const inq_circuit *target, const inq_experiments *evidence)
{
    for (size_t i = 0; i < evidence->size; i++) {
        uint32_t experiment[MOST_WIRES];
        memset(experiment, 0xff, sizeof experiment);
        for (size_t j = 0; j < evidence->at[i].size; j++)
            experiment[evidence->at[i].wires[j]] = evidence->at[i].values[j];
        assert_int_equal(test_circuit_output(target, experiment), evidence->at[i].output);
    }
}

static void a_broken_promise_is_noticed(void **state)
{
    (void)state;
    inq_random random = inq_random_from(20);
    uint32_t noticed = 0, missed = 0;
    for (uint32_t trial = 0; trial < 200 * repeats; trial++) {
        const test_circuit_shape shape = small_shape(trial, false);
        inq_circuit *target = test_circuit_random(&shape, &random), *found;
        const inq_circuit_options options = {trial % 3 ? INQ_CIRCUIT_PATHS
                                                       : INQ_CIRCUIT_PATHS_FEW_FIXED,
                                             shape.fan_in - (trial % 7 == 0)};
        inq_circuit_summary summary;
        const inq_status status = learn_from(target, &options, trial, &found, &summary);
        require(status == INQ_OK || (status == INQ_CONTRADICTION && !found));
        check_evidence(target, &summary.evidence);
        noticed += summary.verdict == INQ_CIRCUIT_CONTRADICTED;
        missed += found && !test_circuits_equivalent(target, found);
        inq_circuit_summary_clear(&summary);
        inq_circuit_free(target);
        inq_circuit_free(found);
    }
    print_message("%u contradictions noticed, %u wrong results missed\n", noticed, missed);
    assert_true(noticed > 20 * repeats);
    assert_true(missed <= noticed / 1000);
}

static void an_unstated_fan_in_is_found(void **state)
{
    (void)state;
    inq_circuit *target = test_circuit_parse("z, a & b & c & y\ny, !d"), *found;
    inq_circuit_summary summary;
    assert_ok(learn_from(target, &(inq_circuit_options){INQ_CIRCUIT_PATHS}, 0, &found, &summary));
    assert_int_equal(summary.fan_in, 4);
    require(test_circuits_equivalent(target, found));
    inq_circuit_summary_clear(&summary);
    inq_circuit_free(target);
    inq_circuit_free(found);
}

/* ---- The suite that all learners share ---- */

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    const inq_circuit_options *options = settings;
    for (;;) {
        const test_circuit_shape shape = {size, 2, size > 4 ? 3 : 2, true,
                                          !options->shortcut_width};
        inq_circuit *circuit = test_circuit_random(&shape, random);
        if (width_of(circuit) == options->shortcut_width)
            return circuit;
        inq_circuit_free(circuit);
    }
}

/* For k = 2 and s = 3: (ns)^(k+1) and the fresh experiments. */
static double cheap_bound(const void *target)
{
    const double n = ((const inq_circuit *)target)->size;
    return pow(3 * n, 3) / 4 + 256 * n;
}

static double theorem_17_bound(const void *target)
{
    return pow(((const inq_circuit *)target)->size, 5) * pow(3, 6);
}

static void every_form_passes_the_shared_suite(void **state)
{
    (void)state;
    const inq_circuit_options forms[] = {
        {INQ_CIRCUIT_PATHS}, {INQ_CIRCUIT_PATHS_FEW_FIXED}, {INQ_CIRCUIT_PATHS, 2, 1}};
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        const test_learner learner =
            test_circuit_learner(&forms[i], generate, i ? theorem_17_bound : cheap_bound);
        test_learner_succeeds(&learner, i ? 8 : 30, 4);
        test_learner_survives(&learner, 4);
    }
}

int main(int argc, char **argv)
{
    if (argc > 1)
        repeats = (uint32_t)strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lemmas_18_and_19_hold_in_both_forms),
        cmocka_unit_test(a_true_shortcut_width_gives_an_exact_result),
        cmocka_unit_test(a_broken_promise_is_noticed),
        cmocka_unit_test(an_unstated_fan_in_is_found),
        cmocka_unit_test(every_form_passes_the_shared_suite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
