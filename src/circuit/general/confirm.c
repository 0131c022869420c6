/* Finding the few answers that must be repeated.
 *
 * The hypothesis predicts every answer, so a wrong one has gone unnoticed only if no other
 * experiment tests the same thing. An experiment *tests* a row of a gate against a rival value if
 * the rival would have changed its outcome. Besides the gate's own probes, the random tests and the
 * probes of its ancestors do so, and nearly every case has several. A probe is repeated if it is
 * the only test of some row and rival; for a certificate, also of some setting of the wires that
 * could be further inputs.
 *
 * A free wire counts with its predicted value only if the answers left its gate no choice, since
 * that value may have been chosen to suit the very answer that is in doubt. Even so, a false input
 * of one gate can stand in for a true one of that gate's input. That takes a row with hardly any
 * probes, so in a short run, and for a certificate, a test must fix the gate's inputs. */
#include "base/bits.h"
#include "circuit/general/inputs.h"

typedef struct {
    uint32_t experiment;
    uint32_t next; /* in the same row, or INQ_NONE */
    inq_value_mask rivals;
    enum {
        OTHER,
        PROBE,
        CONSTRAINT
    } source;
} row_test;

typedef struct {
    inq_value_mask once, twice; /* the rivals that the gate's own experiments test, and two do */
    uint32_t first, size;
    uint32_t wanted; /* how many more tests to collect for their settings */
} row_tests;

typedef struct {
    row_tests *rows;
    uint32_t strength; /* how many further inputs it might have */
    bool certified;
    bool needs_fixed_inputs;
} gate_tests;

typedef struct {
    inq_circuit_learner *learner;
    bool is_short; /* the run has few experiments */
    gate_tests *gates;
    INQ_ARRAY(row_test) tests;
    uint8_t *state;   /* the experiment last simulated, and the free values that can be relied on */
    bool *is_own;     /* for each experiment: it is filed as some gate's probe or constraint */
    size_t open_rows; /* that could use more tests */

    /* For one gate, and sets of the tests of one of its rows. */
    bool *descendants, *further;
    size_t words;
    INQ_ARRAY(uint64_t) holders; /* for each literal */
    INQ_ARRAY(uint64_t) sets;    /* the sole tests, then one for each depth of the search */
} test_index;

/* ---- Collecting tests ---- */

/* Leaves the experiment itself in learner->experiment. */
static void simulate(const test_index *a, uint32_t number)
{
    inq_circuit_learner *learner = a->learner;
    inq_lut_network *net = &learner->hypothesis;
    inq_store_read(&learner->store, number, learner->experiment);
    inq_lut_predict(net, memcpy(a->state, learner->experiment, net->size));
    assert(net->state[net->observed] == inq_store_outcome(&learner->store, number));
    for (size_t i = 0; i < net->free.size; i++) {
        const uint32_t wire = net->free.at[i];
        if (learner->gates[wire].identified && inq_lut_is_set(net, wire, a->state))
            a->state[wire] = net->state[wire];
    }
}

static bool is_open(const row_tests *row)
{
    return row->wanted > 0 || row->once != row->twice;
}

/* Files the experiment last simulated, which frees the wire, if it adds to the tests of a row. */
static inq_status add_test(test_index *a, uint32_t wire, row_test test)
{
    inq_lut_network *net = &a->learner->hypothesis;
    const gate_tests *gate = &a->gates[wire];
    const uint8_t *state = gate->needs_fixed_inputs ? a->learner->experiment : a->state;
    if (!gate->rows || !inq_lut_is_set(net, wire, state))
        return INQ_OK;
    row_tests *row = &gate->rows[inq_lut_row(net, wire, state)];
    const bool own = test.source != OTHER, needs_settings = gate->strength || gate->certified;
    if (!own && !is_open(row))
        return INQ_OK;
    uint8_t outputs[INQ_LUT_MOST_VALUES];
    inq_lut_cofactors(net, wire, outputs);
    for (uint32_t value = 0; value < net->values[wire]; value++)
        if (outputs[value] != inq_store_outcome(&a->learner->store, test.experiment))
            test.rivals |= inq_mask_only(value);
    if (!(test.rivals & (needs_settings ? UINT64_MAX : ~row->twice)))
        return INQ_OK;
    const uint32_t filed = a->is_own[test.experiment] ? row->size : 0;
    for (uint32_t i = 0, old = row->first; i < filed; i++, old = a->tests.at[old].next)
        if (a->tests.at[old].experiment == test.experiment)
            return INQ_OK;

    a->open_rows -= is_open(row);
    row->twice |= row->once & test.rivals;
    if (own) {
        a->is_own[test.experiment] = true;
        row->once |= test.rivals;
        row->wanted += needs_settings ? inq_general_tuning.other_tests : 0;
    } else {
        row->wanted -= row->wanted > 0;
    }
    a->open_rows += is_open(row);
    test.next = row->size++ ? row->first : INQ_NONE;
    row->first = (uint32_t)a->tests.size;
    return INQ_PUSH(a->tests, test);
}

static inq_status add_own_tests(test_index *a, uint32_t wire)
{
    const inq_gate_state *known = &a->learner->gates[wire];
    INQ_TRY(INQ_NEW(a->gates[wire].rows, a->learner->hypothesis.gates[wire].rows));
    for (size_t i = 0; i < known->constraints.size; i++) {
        simulate(a, known->constraints.at[i].experiment);
        INQ_TRY(add_test(
            a, wire,
            (row_test){.experiment = known->constraints.at[i].experiment, .source = CONSTRAINT}));
    }
    for (size_t i = 0; i < known->probes.size; i++) {
        simulate(a, known->probes.at[i]);
        INQ_TRY(add_test(a, wire, (row_test){.experiment = known->probes.at[i], .source = PROBE}));
    }
    return inq_plan_report(a->learner->plan, -1);
}

/* The latest experiments come first, since the random tests vary most. */
static inq_status add_other_tests(test_index *a)
{
    const inq_indices *free = &a->learner->hypothesis.free;
    for (uint32_t number = (uint32_t)a->learner->store.records.size;
         a->open_rows > 0 && number-- > 0;) {
        if (!inq_store_knows(&a->learner->store, number))
            continue;
        simulate(a, number);
        for (size_t i = 0; i < free->size; i++)
            INQ_TRY(add_test(a, free->at[i], (row_test){.experiment = number, .source = OTHER}));
    }
    return INQ_OK;
}

/* ---- Finding the sole tests ---- */

static inq_status index_literals(test_index *a, const row_tests *row)
{
    const inq_lut_network *net = &a->learner->hypothesis;
    uint8_t *state = a->state;
    a->holders.size = 0;
    INQ_TRY(INQ_RESIZE(a->holders, net->first_literal[net->size] * a->words));
    for (uint32_t i = 0, test = row->first; test != INQ_NONE; i++, test = a->tests.at[test].next) {
        simulate(a, a->tests.at[test].experiment);
        for (size_t j = 0; j < net->free.size; j++)
            if (a->descendants[net->free.at[j]])
                state[net->free.at[j]] = INQ_FREE;
        for (uint32_t wire = 0; wire < net->size; wire++)
            if (state[wire] != INQ_FREE)
                inq_bits_add(a->holders.at + inq_lut_literal(net, wire, state[wire]) * a->words, i);
    }
    return INQ_OK;
}

/* `set` has the tests of some setting. Marks each that is alone in having it and up to `more`
 * further literals, of the wires from `from` on. */
static void mark_sole_tests(const test_index *a, uint64_t *set, uint32_t more, uint32_t from)
{
    const uint32_t *first_literal = a->learner->hypothesis.first_literal;
    const size_t words = a->words;
    uint64_t *kept = set + words;
    for (uint32_t wire = from, size = a->learner->hypothesis.size; wire < size; wire++) {
        const uint32_t end = a->further[wire] ? first_literal[wire + 1] : 0;
        for (uint32_t literal = first_literal[wire]; literal < end; literal++) {
            uint32_t count = 0;
            for (size_t i = 0; i < words && (count < 2 || more > 1); i++) {
                const uint64_t word = kept[i] = set[i] & a->holders.at[literal * words + i];
                count += word & (word - 1) ? 2 : word != 0;
            }
            if (count == 1)
                inq_bits_unite(a->sets.at, kept, words);
            else if (count > 1 && more > 1)
                mark_sole_tests(a, kept, more - 1, wire + 1);
        }
    }
}

/* Repeats the tests from `source` on that are alone with some rival and `strength` literals. */
static inq_status repeat_sole_tests(test_index *a, const row_tests *row, uint32_t source,
                                    uint32_t strength)
{
    const row_test *tests = a->tests.at;
    a->sets.size = 0;
    INQ_TRY(INQ_RESIZE(a->sets, (strength + 2) * a->words));
    for (inq_value_mask rivals = strength ? row->twice : 0; rivals; rivals &= rivals - 1) {
        uint64_t *set = a->sets.at + a->words;
        inq_bits_clear(set, a->words);
        for (uint32_t i = 0, test = row->first; test != INQ_NONE; i++, test = tests[test].next)
            if (inq_mask_has(tests[test].rivals, inq_mask_first(rivals)))
                inq_bits_add(set, i);
        mark_sole_tests(a, set, strength, 0);
    }
    for (uint32_t i = 0, test = row->first; test != INQ_NONE; i++, test = tests[test].next) {
        const bool decides_row = tests[test].rivals & ~row->twice;
        if (tests[test].source < source || !(decides_row || inq_bits_has(a->sets.at, i)))
            continue;

        /* In a short run, one wrong answer given twice could make up a gate unnoticed. */
        const bool prove = a->is_short && decides_row && tests[test].source == CONSTRAINT;
        INQ_TRY(inq_store_repeat(&a->learner->store, tests[test].experiment,
                                 prove ? INQ_PROVED : INQ_CONFIRMED));
    }
    return INQ_OK;
}

static inq_status confirm_gate(test_index *a, uint32_t wire)
{
    const gate_tests *gate = &a->gates[wire];
    const inq_lut *lut = &a->learner->hypothesis.gates[wire];

    /* A wrong constraint could prove a false input, which would leave room for one more. */
    const bool doubts_inputs = gate->certified && lut->inputs.size > 0;
    const bool needs_settings = gate->strength > 0 || doubts_inputs;
    if (needs_settings) {
        inq_inputs_further(a->learner, wire, a->further);
        inq_lut_descendants(&a->learner->hypothesis, wire, false, a->descendants);
    }
    for (const row_tests *row = gate->rows; row < gate->rows + lut->rows; row++) {
        if (row->size == 0)
            continue;
        a->words = inq_bits_words(row->size);
        if (needs_settings)
            INQ_TRY(index_literals(a, row));
        INQ_TRY(repeat_sole_tests(a, row, PROBE, gate->strength));
        if (doubts_inputs)
            INQ_TRY(repeat_sole_tests(a, row, CONSTRAINT, gate->strength + 1));
    }
    return inq_plan_report(a->learner->plan, -1);
}

/* Without a certificate, settings matter only in a short run, where the one answer that would show
 * an input may well be the only wrong one. A wire without effect suggests a wide gate. */
static void choose_strengths(const test_index *a, const bool *connected)
{
    const inq_circuit_learner *learner = a->learner;
    const bool has_idle_wire = memchr(connected, false, learner->hypothesis.size);
    uint32_t most = 0;
    if (a->is_short)
        most = has_idle_wire ? INQ_MOST_STRENGTH : inq_general_tuning.short_run_strength;
    for (uint32_t wire = 0; wire < learner->hypothesis.size; wire++) {
        const inq_probe_effort effort = learner->gates[wire].effort;
        const bool certified =
            learner->fan_in && effort.certifies && !learner->gates[wire].undecided;
        a->gates[wire] =
            (gate_tests){.strength = certified ? effort.strength : INQ_MIN(effort.strength, most),
                         .certified = certified,
                         .needs_fixed_inputs = certified || a->is_short};
        learner->gates[wire].identified &= connected[wire];
    }
}

static void index_clear(test_index *a)
{
    for (uint32_t wire = 0; a->gates && wire < a->learner->hypothesis.size; wire++)
        inq_free(a->gates[wire].rows);
    INQ_FREE(a->gates, a->state, a->is_own, a->tests.at, a->descendants, a->further, a->holders.at,
             a->sets.at);
}

inq_status inq_confirm_result(inq_circuit_learner *learner, const bool *connected)
{
    const uint32_t size = learner->hypothesis.size;
    INQ_AUTO_CLEAR(index_clear) test_index a = {.learner = learner};
    a.is_short = learner->store.records.size < inq_general_tuning.short_run;
    INQ_TRY(INQ_NEW(a.gates, size));
    INQ_TRY(INQ_NEW(a.state, size));
    INQ_TRY(INQ_NEW(a.is_own, learner->store.records.size));
    INQ_TRY(INQ_NEW(a.descendants, size));
    INQ_TRY(INQ_NEW(a.further, size));
    choose_strengths(&a, connected);
    for (uint32_t wire = 0; wire < size; wire++)
        if (connected[wire])
            INQ_TRY(add_own_tests(&a, wire));
    INQ_TRY(add_other_tests(&a));
    for (uint32_t wire = 0; wire < size; wire++)
        if (connected[wire])
            INQ_TRY(confirm_gate(&a, wire));
    INQ_TRY(inq_queries_add_controls(learner->store.queries));
    return inq_queries_flush(learner->store.queries);
}

inq_status inq_confirm_failure(inq_circuit_learner *learner, inq_experiments *evidence)
{
    inq_experiment_store *store = &learner->store;
    char message[INQ_MESSAGE_SIZE];
    g_strlcpy(message, inq_message(), sizeof message);
    for (size_t i = 0; i < learner->cited.size; i++)
        INQ_TRY(inq_store_repeat(store, learner->cited.at[i], INQ_PROVED));
    for (size_t i = 0; i < learner->premises.size; i++)
        INQ_TRY(inq_store_repeat(store, learner->premises.at[i], INQ_CONFIRMED));
    for (uint32_t wire = 0; wire < learner->hypothesis.size; wire++) {
        for (size_t i = 0; i < learner->gates[wire].constraints.size; i++) {
            const inq_gate_constraint *constraint = &learner->gates[wire].constraints.at[i];
            INQ_TRY(inq_store_repeat(store, constraint->experiment, INQ_CONFIRMED));
            INQ_TRY(inq_store_repeat(store, constraint->witness, INQ_CONFIRMED));
        }
    }
    INQ_TRY(inq_queries_flush(store->queries));
    for (size_t i = 0; i < learner->cited.size; i++)
        INQ_TRY(inq_store_cite(store, learner->cited.at[i], evidence));
    inq_message_set("%s", message);
    return INQ_OK;
}
