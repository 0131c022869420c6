/* Tests for inputs that seldom matter, until each row has had what it wants (aims.c).
 *
 * A test starts as a probe of one row, on a path that allows the literal which the row wants most.
 * It then also frees each side input whose gate would give the same value, so that it serves many
 * rows. In test generation for circuits this is N-detection with dynamic compaction. No value is
 * changed to free more wires: that would set the same wires the same way in most tests. */
#include "circuit/general/aims.h"

typedef struct {
    inq_circuit_learner *learner;
    inq_aims aims;
    inq_indices round;
} aimed_tester;

/* ---- Designing a test ---- */

/* One of the literals that the row wants most. */
static inq_injection most_wanted(aimed_tester *t, const inq_aimed_row *aimed)
{
    const uint32_t *first_literal = t->aims.net->first_literal;
    size_t best = inq_random_below(&t->learner->random, t->aims.literals);
    for (size_t i = 0, literal = best; i < t->aims.literals; i++) {
        literal = literal + 1 < t->aims.literals ? literal + 1 : 0;
        best = aimed->wanted[literal] > aimed->wanted[best] ? literal : best;
    }
    uint32_t wire = 0;
    while (first_literal[wire + 1] <= best)
        wire++;
    return (inq_injection){wire, (uint8_t)(best - first_literal[wire])};
}

static uint8_t draw_rival(inq_random *random, inq_value_mask rivals)
{
    const size_t size = (size_t)__builtin_popcountll(rivals);
    for (uint32_t skipped = inq_random_below(random, size); skipped > 0; skipped--)
        rivals &= rivals - 1;
    return inq_mask_first(rivals);
}

static inq_status add_to_round(aimed_tester *t)
{
    inq_experiment_store *store = &t->learner->store;
    const size_t known = store->records.size;
    uint32_t number;
    INQ_TRY(inq_store_enter(store, t->learner->experiment, &number));
    store->records.at[number].aimed = true;
    return number < known ? INQ_OK : INQ_PUSH(t->round, number);
}

/* The row wants one test less afterwards, even if none is found, so that the tests come to an end.
 */
static inq_status plan_test(aimed_tester *t, uint32_t wire, inq_aimed_row *aimed)
{
    inq_circuit_learner *learner = t->learner;
    const inq_injection injection = most_wanted(t, aimed);
    const uint32_t literal = inq_lut_literal(t->aims.net, injection.wire, injection.value);
    const uint32_t wanted = aimed->wanted[literal], tests = aimed->tests;
    const inq_probe_goal goal = {wire, aimed->row, draw_rival(&learner->random, aimed->rivals),
                                 aimed->rivals, .setting = {wanted > 0, {injection}}};
    inq_random_state(learner, inq_random_mixed_turn(learner), learner->experiment);
    if (inq_sensitiser_search(learner->sensitiser, &goal, &learner->random, learner->experiment)) {
        inq_aims_count(&t->aims, true);
        INQ_TRY(add_to_round(t));
    }
    if (aimed->wanted && (wanted ? aimed->wanted[literal] == wanted : aimed->tests == tests))
        inq_aims_waive(&t->aims, aimed, literal);
    return INQ_OK;
}

/* ---- Asking ---- */

/* One test for each row that wants any. Gates far from the output come first, since their paths
 * test the nearer ones too. */
static inq_status run_pass(aimed_tester *t, bool *busy, uint32_t *counterexample)
{
    const inq_lut_network *net = t->aims.net;
    *busy = false;
    for (uint32_t rank = 0; rank < net->size; rank++) {
        const uint32_t wire = net->order.at[rank];
        const inq_aimed_rows *rows = &t->aims.gates[wire];
        for (size_t i = 0; i < rows->size && *counterexample == INQ_NONE; i++) {
            if (!rows->at[i].wanted)
                continue;
            *busy = true;
            INQ_TRY(plan_test(t, wire, &rows->at[i]));
            if (t->round.size >= t->learner->round)
                INQ_TRY(inq_test_round(t->learner, &t->round, counterexample));
        }
    }
    return inq_plan_report(t->learner->plan, -1);
}

static void tester_clear(aimed_tester *t)
{
    inq_aims_clear(&t->aims);
    inq_free(t->round.at);
}

inq_status inq_aimed_tests_run(inq_circuit_learner *learner, const bool *connected, uint32_t least,
                               uint32_t *counterexample)
{
    INQ_AUTO_CLEAR(tester_clear) aimed_tester t = {learner};
    *counterexample = INQ_NONE;
    INQ_TRY(inq_aims_init(&t.aims, learner, connected, least));
    for (bool busy = true; busy;)
        INQ_TRY(run_pass(&t, &busy, counterexample));
    return inq_test_round(learner, &t.round, counterexample);
}
