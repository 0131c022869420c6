/* Distinguishing Paths against brute force. An argument multiplies the number of circuits. */
#include "circuit/trials.h"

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

static void a_true_shortcut_width_gives_an_exact_result(void **state)
{
    (void)state;
    inq_random random = inq_random_from(19);
    uint32_t with_shortcuts = 0, with_presumed = 0;
    for (uint32_t trial = 0; trial < 100 * repeats; trial++) {
        const test_circuit_shape shape = {trial % 5 ? 6 : 4, 2 + trial % 2, trial % 5 ? 2 : 4,
                                          true};
        inq_circuit *target = test_circuit_random(&shape, &random), *found;
        const inq_circuit_options options = {INQ_CIRCUIT_PATHS, shape.fan_in,
                                             test_circuit_shortcut_width(target)};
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
        require((summary.evidence.size > 0) == (status == INQ_CONTRADICTION));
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

/* The circuit has shortcuts, which this form does not allow. */
static void a_long_run_is_not_repeated_for_a_real_contradiction(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_circuit *target = test_circuit_random(&(test_circuit_shape){60, 2, 2}, &random);
    const inq_wires wires = inq_circuit_wires(target);
    uint64_t asked[2];
    for (int reliable = 0; reliable < 2; reliable++) {
        inq_oracle *oracle;
        inq_circuit *found;
        inq_circuit_summary summary;
        assert_ok(inq_circuit_simulate(target, NULL, &oracle));
        assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
        assert_fails(inq_circuit_learn(oracle, &wires, &(inq_circuit_options){INQ_CIRCUIT_PATHS, 2},
                                       &(inq_plan){.reliable = reliable}, &found, &summary),
                     INQ_CONTRADICTION, "shortcut width 0");
        require(summary.evidence.size > 0);
        asked[reliable] = inq_oracle_facts(oracle).questions;
        inq_circuit_summary_clear(&summary);
        inq_oracle_free(oracle);
    }
    assert_in_range(asked[false], asked[true] + 3, asked[true] + asked[true] / 20);
    inq_circuit_free(target);
}

/* ---- The suite that all learners share ---- */

static const inq_circuit_options forms[] = {
    {INQ_CIRCUIT_PATHS}, {INQ_CIRCUIT_PATHS_FEW_FIXED}, {INQ_CIRCUIT_PATHS, 2, 1}};

/* The ways to change up to `most` unobserved wires. A free wire has all of its values to take, and
 * a fixed one has one less. */
static double variations(const inq_circuit *target, uint32_t most, bool fixed)
{
    double ways[5] = {1}, sum = 0;
    for (uint32_t wire = 0; wire < target->size; wire++)
        for (uint32_t changes = most; changes > 0 && wire != target->observed; changes--)
            ways[changes] += ways[changes - 1] * (target->values[wire] - fixed);
    for (uint32_t changes = 0; changes <= most; changes++)
        sum += ways[changes];
    return sum;
}

/* A wire of s values has at most s - 1 paths, and the random tests follow. The bound says something
 * only if it is well below the number of all experiments. */
static double bound_from(const inq_circuit *target, double for_each_path)
{
    double paths = 0, experiments = 1;
    for (uint32_t wire = 0; wire < target->size; wire++) {
        paths += target->values[wire] - 1;
        experiments *= wire == target->observed ? 1 : target->values[wire] + 1;
    }
    const double bound = paths * for_each_path + INQ_MAX(256.0 * target->size, 4096);
    require(bound < experiments / 2);
    return bound;
}

static double plain_bound(const void *target)
{
    return bound_from(target, variations(target, 2, true));
}

static double theorem_17_bound(const void *target)
{
    return bound_from(target, variations(target, 4, false));
}

/* Each context may have its own paths. A variation is also asked at each value of the wire, but
 * this bound is tighter and leaves that out, since contexts share most of their paths. */
static double shortcut_bound(const void *target)
{
    return bound_from(target, variations(target, 1, false) * variations(target, 2, true));
}

static void every_form_passes_the_shared_suite(void **state)
{
    (void)state;
    static double (*const bounds[])(const void *) = {plain_bound, theorem_17_bound, shortcut_bound};
    static const uint32_t wires[] = {30, 13, 14};
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        const test_learner learner =
            test_circuit_learner(&forms[i], test_circuit_generate_promised, bounds[i]);
        test_learner_succeeds(&learner, wires[i], 2);
        test_learner_survives(&learner, 4);
    }
}

static void every_form_outvotes_wrong_answers(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        const test_learner learner =
            test_circuit_learner(&forms[i], test_circuit_generate_promised, NULL);
        test_learner_outvotes(&learner, 5, 10);
        for (uint32_t wires = 3; wires <= 5; wires++)
            test_learner_survives_slips(&learner, wires, 50);
    }
}

/* With one answer turned over, each of these is another circuit that predicts all other answers. */
static void an_answer_that_nothing_contradicts_is_repeated(void **state)
{
    (void)state;
    static const char *const texts[] = {"z, a & b", "z, a & y\ny, b & c",
                                        "z, a & y\ny, b & x\nx, c & d"};
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        for (size_t j = 0; j < INQ_COUNT_OF(texts) - (i == 2); j++) {
            inq_circuit *target = test_circuit_parse(texts[j]);
            test_circuit_survives_slips(target, &forms[i], 100);
            inq_circuit_free(target);
        }
    }
}

/* A wrong answer for a = b = 1 hides both inputs, and a true one then contradicts the result. */
static void a_hidden_input_is_not_taken_for_a_broken_promise(void **state)
{
    (void)state;
    inq_circuit *target = test_circuit_parse("z, a & b\nidle, c | d");
    test_circuit_survives_slips(target, &(inq_circuit_options){INQ_CIRCUIT_PATHS, 2}, 20);
    inq_circuit_free(target);
}

static void repeats_add_little_on_a_true_black_box(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        const test_learner learner =
            test_circuit_learner(&forms[i], test_circuit_generate_promised, NULL);
        require(test_learner_outcomes(&learner, 12, 0, 0, 2).cost <= 1.05);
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
        cmocka_unit_test(a_long_run_is_not_repeated_for_a_real_contradiction),
        cmocka_unit_test(every_form_passes_the_shared_suite),
        cmocka_unit_test(every_form_outvotes_wrong_answers),
        cmocka_unit_test(an_answer_that_nothing_contradicts_is_repeated),
        cmocka_unit_test(a_hidden_input_is_not_taken_for_a_broken_promise),
        cmocka_unit_test(repeats_add_little_on_a_true_black_box),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
