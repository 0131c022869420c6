#include "circuit/trials.h"

#include <string.h>
#include <time.h>

enum {
    MOST_WIRES_BY_BRUTE_FORCE = 9
};

bool test_circuit_is_exact(const inq_circuit *target, const inq_circuit *found)
{
    if (target->size <= MOST_WIRES_BY_BRUTE_FORCE)
        return test_circuits_equivalent(target, found);
    inq_circuit_difference difference;
    assert_ok(inq_circuit_diff(target, found, &difference));
    const bool differ = difference.differ;
    inq_circuit_difference_clear(&difference);
    return !differ;
}

test_circuit_trial test_circuit_try(const inq_circuit *target, const inq_circuit_options *options,
                                    const inq_plan *plan)
{
    const inq_wires wires = inq_circuit_wires(target);
    inq_oracle *oracle;
    assert_ok(inq_circuit_simulate(target, NULL, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    assert_ok(inq_oracle_add_cache(&oracle));

    inq_circuit *found;
    inq_circuit_summary summary;
    const clock_t start = clock();
    assert_ok(inq_circuit_learn(oracle, &wires, options, plan, &found, &summary));
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    const bool exact = test_circuit_is_exact(target, found);
    const inq_facts facts = inq_oracle_facts(oracle);
    const test_circuit_trial trial = {
        .exact = exact,
        .verdict = summary.verdict,
        .presumed = summary.presumed,
        .questions = facts.questions,
        .rounds = facts.rounds,
        .seconds = seconds,
    };
    inq_circuit_summary_clear(&summary);
    inq_circuit_free(found);
    inq_oracle_free(oracle);
    return trial;
}

/* The same wiring with gates that are constant but for a row or two. Such gates hide their inputs
 * and block most paths, as random tables never do. */
static inq_circuit *with_rare_gates(const inq_circuit *circuit, inq_random *random)
{
    const inq_wires wires = inq_circuit_wires(circuit);
    inq_circuit *rare;
    assert_ok(inq_circuit_new(&wires, &rare));
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        const uint32_t *inputs, fan_in = inq_circuit_inputs(circuit, wire, &inputs);
        size_t rows = 1;
        for (uint32_t i = 0; i < fan_in; i++)
            rows *= wires.values[inputs[i]];
        uint8_t *table;
        assert_ok(INQ_NEW(table, rows));
        const uint32_t values = wires.values[wire], usual = inq_random_below(random, values);
        memset(table, (int)usual, rows);
        for (uint32_t odd = 1 + inq_random_below(random, 2); odd > 0; odd--)
            table[inq_random_below(random, rows)] =
                (uint8_t)((usual + 1 + inq_random_below(random, values - 1)) % values);
        assert_ok(inq_circuit_set_table(rare, wire, inputs, NULL, fan_in, table));
        inq_free(table);
    }
    assert_ok(inq_circuit_finish(rare));
    return rare;
}

inq_circuit *test_circuit_small(uint32_t seed, test_circuit_shape *shape)
{
    static const uint32_t wires_by_values[] = {[2] = 9, [3] = 7, [4] = 6, [5] = 5};
    const uint32_t values = 2 + seed % 4;
    *shape = (test_circuit_shape){wires_by_values[values], 2 + seed / 4 % 2, values,
                                  .mixed = seed / 8 % 2, .reduced = seed / 16 % 2};
    inq_random random = inq_random_from(seed);
    inq_circuit *circuit = test_circuit_random(shape, &random);
    if (seed / 32 % 2)
        return circuit;
    inq_circuit *rare = with_rare_gates(circuit, &random);
    inq_circuit_free(circuit);
    return rare;
}

void *test_circuit_generate_rare(const void *options, inq_random *random, uint32_t size)
{
    (void)options;
    const test_circuit_shape shape = {size, 2, 2 + inq_random_below(random, 2), .mixed = true};
    inq_circuit *circuit = test_circuit_random(&shape, random),
                *rare = with_rare_gates(circuit, random);
    inq_circuit_free(circuit);
    return rare;
}

uint32_t test_circuit_shortcut_width(const inq_circuit *circuit)
{
    inq_shortcuts shortcuts;
    assert_ok(inq_circuit_shortcuts(circuit, &shortcuts));
    inq_free(shortcuts.edges.at);
    return shortcuts.width;
}

void *test_circuit_generate_promised(const void *options, inq_random *random, uint32_t size)
{
    const uint32_t width = ((const inq_circuit_options *)options)->shortcut_width;
    const test_circuit_shape shape = {size, 2, size > 4 ? 3 : 2, .mixed = true, .reduced = !width};
    for (;;) {
        inq_circuit *circuit = test_circuit_random(&shape, random);
        if (test_circuit_shortcut_width(circuit) == width)
            return circuit;
        inq_circuit_free(circuit);
    }
}

typedef struct {
    inq_oracle *truth;
    uint64_t asked, place;
    uint32_t offset, values;
} slip;

static inq_status answer_with_slip(void *context, const inq_question *question, inq_answer *answer)
{
    slip *s = context;
    INQ_TRY(inq_oracle_ask(s->truth, question, 1, answer));
    if (++s->asked == s->place)
        answer->value = ((uint32_t)answer->value + s->offset) % s->values;
    return INQ_OK;
}

void test_circuit_survives_slips(const inq_circuit *target, const inq_circuit_options *options,
                                 uint64_t places)
{
    const inq_wires wires = inq_circuit_wires(target);
    slip s = {.values = wires.values[wires.observed]};
    inq_oracle *oracle;
    assert_ok(inq_circuit_simulate(target, NULL, &s.truth));
    assert_ok(inq_oracle_from_callback(answer_with_slip, &s, 1, &oracle));
    for (s.place = 1; s.place <= places && s.place <= s.asked + 1; s.place++) {
        for (s.offset = 1; s.offset < s.values; s.offset++) {
            inq_circuit *found;
            inq_circuit_summary summary;
            s.asked = 0;
            if (inq_circuit_learn(oracle, &wires, options, NULL, &found, &summary) != INQ_OK)
                fail_msg("answer %d is wrong, and then: %s", (int)s.place, inq_message());
            if (!test_circuit_is_exact(target, found))
                fail_msg("answer %d is wrong, and so is the result", (int)s.place);
            inq_circuit_summary_clear(&summary);
            inq_circuit_free(found);
        }
    }
    inq_oracle_free(oracle);
    inq_oracle_free(s.truth);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_circuit_simulate(target, NULL, oracle);
}

static inq_status learn(const void *options, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const inq_wires wires = inq_circuit_wires(target);
    inq_circuit *found;
    inq_circuit_summary summary;
    const inq_status status = inq_circuit_learn(oracle, &wires, options, plan, &found, &summary);
    require((found != NULL) == (status == INQ_OK || status == INQ_BUDGET_SPENT));
    inq_circuit_summary_clear(&summary);
    *result = found;
    return status;
}

static bool matches(const void *target, const void *result)
{
    return test_circuit_is_exact(target, result);
}

static void release(void *circuit)
{
    inq_circuit_free(circuit);
}

/* Any other value of the observed wire. */
static double corrupt(const void *target, double truth, inq_random *random)
{
    const inq_circuit *circuit = target;
    const uint32_t values = circuit->values[circuit->observed];
    return ((uint32_t)truth + 1 + inq_random_below(random, values - 1)) % values;
}

test_learner test_circuit_learner(const inq_circuit_options *options,
                                  void *(*generate)(const void *, inq_random *, uint32_t),
                                  double (*bound)(const void *))
{
    return (test_learner){
        .settings = options,
        .generate = generate,
        .simulate = simulate,
        .learn = learn,
        .matches = matches,
        .bound = bound,
        .free_target = release,
        .free_result = release,
        .corrupt = corrupt,
    };
}
