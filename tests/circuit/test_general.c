/* The general learner: its results against brute force and SAT, and each of its verdicts. */
#include "circuit/trials.h"

#include <string.h>

enum {
    MOST_WIRES = 64
};

static const char hidden_and[] = "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(z)\nz = AND(a, b, c)\n";

/* ---- Results ---- */

static void assert_learned(const char *text, uint32_t fan_in, uint32_t seeds)
{
    inq_circuit *target = test_circuit_parse(text);
    for (uint32_t seed = 0; seed < seeds; seed++) {
        const test_circuit_trial trial =
            test_circuit_try(target, &(inq_circuit_options){.fan_in = fan_in}, &(inq_plan){seed});
        require(trial.exact);
        assert_int_equal(trial.verdict, fan_in ? INQ_CIRCUIT_CERTIFIED : INQ_CIRCUIT_CONSISTENT);
    }
    inq_circuit_free(target);
}

static void a_lone_wire_is_learned(void **state)
{
    (void)state;
    assert_learned(".model m\n.outputs z\n.names z\n1\n.end\n", 0, 1);
    assert_learned(".model m\n.outputs z\n.names z\n1\n.end\n", 3, 1);
}

/* Any path from u holds v at one value, under which u looks constant. */
static void a_shortcut_is_found(void **state)
{
    (void)state;
    const char text[] = "INPUT(v)\nOUTPUT(z)\nu = BUFF(v)\nz = XOR(u, v)\n";
    assert_learned(text, 0, 10);
    assert_learned(text, 2, 10);
}

static void gates_of_a_dozen_inputs_are_learned(void **state)
{
    (void)state;
    assert_learned("targets, factors\n"
                   "z, all | odd\n"
                   "all, a & b & c & d & e & f & g & h & i & j & k & l\n"
                   "odd, a & !b & c & !d & e & !m\n",
                   0, 3);
}

static void no_certificate_is_false(void **state)
{
    (void)state;
    uint32_t presuming = 0;
    for (uint32_t seed = 0; seed < 512; seed++) {
        test_circuit_shape shape;
        inq_circuit *target = test_circuit_small(seed, &shape);
        const test_circuit_trial trial =
            test_circuit_try(target, &(inq_circuit_options){.fan_in = shape.fan_in},
                             &(inq_plan){seed, .round = 1 + seed % 5});
        assert_int_equal(trial.verdict, INQ_CIRCUIT_CERTIFIED);
        require(trial.exact);
        presuming += trial.presumed > 0;
        inq_circuit_free(target);
    }
    assert_in_range(presuming, 10, 100);
}

/* Quotas of probes alone miss a row in these. */
static void few_wires_leave_nothing_to_chance(void **state)
{
    (void)state;
    static const uint32_t seeds[] = {663, 1351, 3166};
    for (size_t i = 0; i < INQ_COUNT_OF(seeds); i++) {
        test_circuit_shape shape;
        inq_circuit *target = test_circuit_small(seeds[i], &shape);
        const inq_plan plan = {seeds[i], .round = seeds[i] % 3 ? 1 : 8};
        require(test_circuit_try(target, NULL, &plan).exact);
        inq_circuit_free(target);
    }
    assert_learned("z, a & !b & c & !d & e & !f & g & !h & i & !j\n", 0, 5);
}

static void a_certificate_out_of_reach_is_not_claimed(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_circuit *target = test_circuit_random(&(test_circuit_shape){60, 2, 2}, &random);
    const test_circuit_trial trial =
        test_circuit_try(target, &(inq_circuit_options){.fan_in = 30}, NULL);
    require(trial.exact);
    assert_int_equal(trial.verdict, INQ_CIRCUIT_CONSISTENT);
    inq_circuit_free(target);
}

/* Here a gate's presumed inputs must be chosen afresh, or they pile up until no table holds them.
 */
static void wrong_presumptions_do_not_pile_up(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    inq_circuit *target = test_circuit_random(&(test_circuit_shape){500, 2, 8}, &random);
    require(test_circuit_try(target, NULL, NULL).exact);
    inq_circuit_free(target);
}

static void rounds_are_filled(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    inq_circuit *target = test_circuit_random(&(test_circuit_shape){40, 2, 2}, &random);
    const test_circuit_trial trial = test_circuit_try(target, NULL, &(inq_plan){.round = 16});
    require(trial.exact);
    require(trial.questions > 4 * trial.rounds);
    inq_circuit_free(target);
}

/* ---- Black boxes that are not what they should be ---- */

typedef struct box {
    inq_circuit *circuit;
    void (*alter)(struct box *box, const uint32_t *experiment, inq_answer *answer);
    inq_random random;
    uint64_t one_in, salt;
    uint64_t asked, first_attempts;

    inq_circuit *found;
    inq_circuit_summary summary;
} box;

static void spell_out(size_t size, const uint32_t *wires, const uint32_t *values,
                      uint32_t *experiment)
{
    memset(experiment, 0xff, MOST_WIRES * sizeof *experiment);
    for (size_t i = 0; i < size; i++)
        experiment[wires[i]] = values[i];
}

static inq_status answer_question(void *context, const inq_question *question, inq_answer *answer)
{
    box *b = context;
    uint32_t experiment[MOST_WIRES];
    spell_out(question->size, question->items, question->values, experiment);
    require(experiment[b->circuit->observed] == INQ_NONE || question->size == 1);
    answer->value = test_circuit_output(b->circuit, experiment);
    b->asked++;
    b->first_attempts += question->attempt == 0;
    if (b->alter)
        b->alter(b, experiment, answer);
    return INQ_OK;
}

static inq_status learn_box(box *b, const inq_circuit_options *options, uint64_t budget)
{
    const inq_wires wires = inq_circuit_wires(b->circuit);
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(answer_question, b, 1, &oracle));
    if (budget)
        assert_ok(inq_oracle_add_budget(&oracle, budget));
    const inq_status status =
        inq_circuit_learn(oracle, &wires, options, NULL, &b->found, &b->summary);
    inq_oracle_free(oracle);
    return status;
}

static box random_box(uint32_t wires, uint32_t values, uint64_t seed)
{
    box b = {.random = inq_random_from(seed)};
    b.circuit = test_circuit_random(&(test_circuit_shape){wires, 2, values}, &b.random);
    return b;
}

static void close_box(box *b)
{
    inq_circuit_free(b->circuit);
    inq_circuit_free(b->found);
    inq_circuit_summary_clear(&b->summary);
}

static void few_experiments_are_all_asked(void **state)
{
    (void)state;
    box b = random_box(7, 2, 1);
    assert_ok(learn_box(&b, NULL, 0));
    require(b.summary.exhaustive && b.asked >= 729);
    close_box(&b);
}

static void check_evidence(const box *b)
{
    require(!b->found && b->summary.verdict == INQ_CIRCUIT_CONTRADICTED);
    require(b->summary.evidence.size >= 4);
    for (size_t i = 0; i < b->summary.evidence.size; i++) {
        const inq_experiment *shown = &b->summary.evidence.at[i];
        uint32_t experiment[MOST_WIRES];
        spell_out(shown->size, shown->wires, shown->values, experiment);
        require(experiment[b->circuit->observed] == INQ_NONE);
        assert_int_equal(test_circuit_output(b->circuit, experiment), shown->output);
    }
}

/* Only the answers behind the constraints are repeated, and a budget may end at any of them. */
static void a_broken_promise_comes_with_evidence(void **state)
{
    (void)state;
    const char text[] = "z, a & y\ny, b | x\nx, c & w\nw, d | v\nv, e & f & g";
    const inq_circuit_options options = {.fan_in = 2};
    box b = {test_circuit_parse(text)};
    assert_fails(learn_box(&b, &options, 0), INQ_CONTRADICTION, "at most 2, but 'v' reads");
    check_evidence(&b);
    require(b.asked < 2 * b.first_attempts);
    for (uint64_t budget = b.first_attempts; budget < b.asked; budget++) {
        box cut = {test_circuit_parse(text)};
        assert_int_equal(learn_box(&cut, &options, budget), INQ_BUDGET_SPENT);
        require(cut.found && cut.summary.evidence.size == 0);
        close_box(&cut);
    }
    close_box(&b);
}

static void one_wrong_answer_makes_no_false_certificate(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 72; seed++) {
        inq_random random = inq_random_from(seed);
        inq_circuit *target = test_circuit_generate_rare(NULL, &random, 3 + seed % 4);
        test_circuit_survives_slips(target, &(inq_circuit_options){.fan_in = 2}, UINT64_MAX);
        inq_circuit_free(target);
    }
}

/* One experiment alone shows that the first gate is not constant, or has its last input. */
static void an_answer_that_nothing_contradicts_is_repeated(void **state)
{
    (void)state;
    static const char *const texts[] = {hidden_and, "z, a & b & c & d", "z, a & y\ny, b & c"};
    for (size_t i = 0; i < INQ_COUNT_OF(texts); i++) {
        inq_circuit *target = test_circuit_parse(texts[i]);
        test_circuit_survives_slips(target, NULL, UINT64_MAX);
        test_circuit_survives_slips(target, &(inq_circuit_options){.fan_in = 4}, UINT64_MAX);
        inq_circuit_free(target);
    }
}

static void err_sometimes(box *b, const uint32_t *experiment, inq_answer *answer)
{
    (void)experiment;
    if (inq_random_below(&b->random, b->one_in) == 0)
        answer->value = answer->value == 0;
}

static void a_broken_promise_is_named_among_wrong_answers(void **state)
{
    (void)state;
    const char parity[] = "INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(z)\nz = XOR(a, b, c)\n";
    for (uint32_t seed = 0; seed < 50; seed++) {
        box b = {test_circuit_parse(parity), err_sometimes, inq_random_from(seed), .one_in = 20};
        assert_fails(learn_box(&b, &(inq_circuit_options){.fan_in = 2}, 0), INQ_CONTRADICTION,
                     "'z' reads");
        check_evidence(&b);
        close_box(&b);
    }
}

static void a_coin_is_refused(void **state)
{
    (void)state;
    box b = random_box(20, 2, 0);
    b.alter = err_sometimes;
    b.one_in = 2;
    assert_fails(learn_box(&b, NULL, 0), INQ_CONTRADICTION, "too erratic");
    require(b.asked < 2000);
    close_box(&b);
}

/* z = p and q, where p and q copy each other if just one of them is fixed. */
static void feed_back(box *b, const uint32_t *experiment, inq_answer *answer)
{
    const uint32_t p = experiment[inq_names_find(b->circuit->names, "p")];
    const uint32_t q = experiment[inq_names_find(b->circuit->names, "q")];
    answer->value = (p == INQ_NONE ? q : p) == 1 && (q == INQ_NONE ? p : q) == 1;
}

static void feedback_is_a_contradiction(void **state)
{
    (void)state;
    const char text[] = "INPUT(p)\nINPUT(q)\nOUTPUT(z)\nz = AND(p, q)\n";
    box b = {test_circuit_parse(text), feed_back};
    assert_fails(learn_box(&b, NULL, 0), INQ_CONTRADICTION, "feedback");
    require(b.summary.evidence.size >= 2);

    /* The repeats interrupt a rewiring, which must leave a whole circuit all the same. */
    box cut = {test_circuit_parse(text), feed_back};
    assert_int_equal(learn_box(&cut, NULL, b.asked - 1), INQ_BUDGET_SPENT);
    assert_int_equal(cut.found->gates[cut.found->observed].fan_in, 2);
    close_box(&cut);
    close_box(&b);
}

/* As a loop may that is closed in just one experiment: a = b = 1 and c = 0, with all else free. */
static void feed_back_once(box *b, const uint32_t *experiment, inq_answer *answer)
{
    uint32_t closed[MOST_WIRES];
    memset(closed, 0xff, sizeof closed);
    closed[inq_names_find(b->circuit->names, "a")] = 1;
    closed[inq_names_find(b->circuit->names, "b")] = 1;
    closed[inq_names_find(b->circuit->names, "c")] = 0;
    if (memcmp(experiment, closed, sizeof closed) == 0)
        answer->value = answer->value == 0;
}

static void feedback_that_needs_three_fixed_wires_is_found(void **state)
{
    (void)state;
    const char text[] = "z, a & y\ny, b | x\nx, c & w\nw, d | v\nv, e & f";
    box b = {test_circuit_parse(text), feed_back_once};
    assert_fails(learn_box(&b, NULL, 0), INQ_CONTRADICTION, "feedback");
    close_box(&b);
}

/* ---- Black boxes that fail, and circuits that only look so ---- */

static const inq_circuit_options all_methods[] = {
    {INQ_CIRCUIT_GENERAL},
    {INQ_CIRCUIT_GENERAL, .fan_in = 2},
    {INQ_CIRCUIT_PATHS},
    {INQ_CIRCUIT_PATHS_FEW_FIXED},
};

/* Answers `salt` once it has given `one_in` answers. */
static void get_stuck(box *b, const uint32_t *experiment, inq_answer *answer)
{
    (void)experiment;
    if (b->asked > b->one_in)
        answer->value = (double)b->salt;
}

static void a_box_that_ignores_its_arguments_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * INQ_COUNT_OF(all_methods); i++) {
        box b = random_box(i % 2 ? 3 : 12, 2, i);
        b.alter = get_stuck;
        b.salt = i % 2;
        assert_fails(learn_box(&b, &all_methods[i / 2], 0), INQ_BOX_BROKE, "ignores the wires");
        require(!b.found);
        close_box(&b);
    }
}

static void a_box_that_dies_in_mid_run_is_refused(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 80; trial++) {
        const inq_circuit_options *options = &all_methods[trial % 2];
        box whole = random_box(trial % 4 < 2 ? 6 : 16, 2, trial);
        box dying = random_box(whole.circuit->size, 2, trial);
        assert_ok(learn_box(&whole, options, 0));
        dying.alter = get_stuck;
        dying.salt = trial / 4 % 2;
        dying.one_in = inq_random_below(&dying.random, whole.asked * 9 / 10);
        const inq_status status = learn_box(&dying, options, 0);
        if (status != INQ_BOX_BROKE)
            fail_msg("trial %u ends with status %d: %s", trial, status, inq_message());
        close_box(&whole);
        close_box(&dying);
    }
}

/* Its earlier answers are nearly all the one that it is stuck at, so repeats show nothing. */
static void a_rare_gate_that_dies_is_refused_by_the_next_controls(void **state)
{
    (void)state;
    box b = {test_circuit_parse("z, a & !b & c & !d & e & !f & g & !h & i & !j & k & !l"),
             get_stuck, .one_in = 100};
    assert_fails(learn_box(&b, NULL, 0), INQ_BOX_BROKE, "seems to have died");
    assert_in_range(b.asked, 100, 1100); /* controls come at 256 and 1,024, and take turns */
    close_box(&b);
}

/* From some answer on, it simulates the circuit of the next seed. */
static void change_circuit(box *b, const uint32_t *experiment, inq_answer *answer)
{
    if (b->asked <= b->one_in)
        return;
    box other = random_box(b->circuit->size, 2, b->salt + 1);
    uint32_t renamed[MOST_WIRES];
    memcpy(renamed, experiment, sizeof renamed);
    renamed[b->circuit->observed] = experiment[other.circuit->observed];
    renamed[other.circuit->observed] = INQ_NONE;
    answer->value = test_circuit_output(other.circuit, renamed);
    close_box(&other);
}

static void a_box_that_changes_in_mid_run_is_refused(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 10; trial++) {
        box b = random_box(14, 2, trial);
        b.alter = change_circuit;
        b.salt = trial;
        b.one_in = 200 + 100 * trial;
        const inq_status status = learn_box(&b, NULL, 0);
        if (status != INQ_BOX_BROKE)
            fail_msg("trial %u ends with status %d: %s", trial, status, inq_message());
        close_box(&b);
    }
}

static void decline_the_observed_wire(box *b, const uint32_t *experiment, inq_answer *answer)
{
    if (experiment[b->circuit->observed] != INQ_NONE)
        answer->reply = INQ_CANNOT_TELL;
}

static void a_constant_circuit_is_learned(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * INQ_COUNT_OF(all_methods); i++) {
        box b = {test_circuit_parse("z, a | !a | b"), i % 2 ? decline_the_observed_wire : NULL};
        assert_ok(learn_box(&b, &all_methods[i / 2], 0));
        require(test_circuit_is_exact(b.circuit, b.found));
        close_box(&b);
    }
}

static void decline_many_fixed(box *b, const uint32_t *experiment, inq_answer *answer)
{
    uint32_t fixed = 0;
    for (uint32_t wire = 0; wire < b->circuit->size; wire++)
        fixed += experiment[wire] != INQ_NONE;
    if (fixed > b->salt)
        answer->reply = INQ_CANNOT_TELL;
}

static void decline_one_wire(box *b, const uint32_t *experiment, inq_answer *answer)
{
    if (experiment[inq_names_find(b->circuit->names, "c")] != INQ_NONE)
        answer->reply = INQ_CANNOT_TELL;
}

static void the_cause_of_cannot_tell_is_named(void **state)
{
    (void)state;
    const char text[] = "z, a & y\ny, b | x\nx, c & w\nw, d | v\nv, e & f";
    for (size_t i = 0; i < INQ_COUNT_OF(all_methods); i++) {
        box limited = {test_circuit_parse(text), decline_many_fixed, .salt = 3};
        assert_fails(learn_box(&limited, &all_methods[i], 0), INQ_BOX_BROKE,
                     "only experiments that fix at most 3 wires");
        close_box(&limited);
        box partial = {test_circuit_parse(text), decline_one_wire};
        assert_fails(learn_box(&partial, &all_methods[i], 0), INQ_BOX_BROKE, "when 'c' is fixed");
        close_box(&partial);
    }
}

static void answer_by_hash(box *b, const uint32_t *experiment, inq_answer *answer)
{
    uint64_t hash = b->salt;
    for (uint32_t wire = 0; wire < b->circuit->size; wire++)
        hash = inq_mix(hash + experiment[wire] + 1);
    answer->value = (double)(hash % b->circuit->values[b->circuit->observed]);
}

static void a_box_that_is_no_circuit_ends_the_run(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 20; trial++) {
        box b = random_box(trial ? 4 + trial % 4 : MOST_WIRES, 2 + trial % 2, trial);
        b.alter = answer_by_hash;
        b.salt = trial;
        assert_int_equal(learn_box(&b, NULL, 0), trial ? INQ_CONTRADICTION : INQ_TOO_LARGE);
        close_box(&b);
    }
}

static void answer_too_high(box *b, const uint32_t *experiment, inq_answer *answer)
{
    (void)b;
    (void)experiment;
    answer->value *= 2;
}

static void answer_too_low(box *b, const uint32_t *experiment, inq_answer *answer)
{
    (void)b;
    (void)experiment;
    answer->value = -answer->value;
}

static void a_value_out_of_range_is_refused(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        box b = {test_circuit_parse(hidden_and), i % 2 ? answer_too_high : answer_too_low};
        const inq_circuit_options options = {i / 2 ? INQ_CIRCUIT_PATHS : INQ_CIRCUIT_GENERAL};
        assert_fails(learn_box(&b, &options, 0), INQ_BOX_BROKE, "the values of 'z' are 0 to 1");
        close_box(&b);
    }
}

static void decline_sometimes(box *b, const uint32_t *experiment, inq_answer *answer)
{
    (void)experiment;
    if (inq_random_below(&b->random, b->one_in) == 0)
        answer->reply = INQ_CANNOT_TELL;
}

static void missing_answers_are_worked_around(void **state)
{
    (void)state;
    uint32_t certified = 0;
    for (uint32_t trial = 0; trial < 40; trial++) {
        box b = random_box(15, 2 + trial % 2, trial);
        b.alter = decline_sometimes;
        b.one_in = 10;
        assert_ok(learn_box(&b, &(inq_circuit_options){.fan_in = 2}, 0));
        require(test_circuit_is_exact(b.circuit, b.found));
        certified += b.summary.verdict == INQ_CIRCUIT_CERTIFIED;
        close_box(&b);
    }
    require(certified >= 36);

    box mute = {test_circuit_parse(hidden_and), decline_sometimes, .one_in = 1};
    assert_fails(learn_box(&mute, NULL, 0), INQ_BOX_BROKE, "could not tell");
    close_box(&mute);
}

static void decline_ones(box *b, const uint32_t *experiment, inq_answer *answer)
{
    (void)b;
    (void)experiment;
    if (answer->value == 1)
        answer->reply = INQ_CANNOT_TELL;
}

static void a_blind_spot_forfeits_the_certificate(void **state)
{
    (void)state;
    box b = {test_circuit_parse(hidden_and), decline_ones};
    assert_ok(learn_box(&b, &(inq_circuit_options){.fan_in = 3}, 0));
    assert_int_equal(b.summary.verdict, INQ_CIRCUIT_CONSISTENT);
    require(b.summary.uncertain);
    assert_int_equal(b.summary.untested, 1); /* only a=1 b=1 c=1 */
    assert_int_equal(b.summary.coverage, 0);
    close_box(&b);
}

static void err_or_decline(box *b, const uint32_t *experiment, inq_answer *answer)
{
    err_sometimes(b, experiment, answer);
    decline_sometimes(b, experiment, answer);
}

static void wrong_and_missing_answers_may_come_together(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 20; trial++) {
        box b = random_box(15, 2, trial);
        b.alter = err_or_decline;
        b.one_in = 30;
        assert_ok(learn_box(&b, &(inq_circuit_options){.fan_in = 2}, 0));
        require(b.summary.verdict == INQ_CIRCUIT_CERTIFIED &&
                test_circuit_is_exact(b.circuit, b.found));
        close_box(&b);
    }
}

static void a_spent_budget_names_the_unfinished_wires(void **state)
{
    (void)state;
    box b = random_box(30, 2, 5);
    assert_int_equal(learn_box(&b, &(inq_circuit_options){.fan_in = 2}, 300), INQ_BUDGET_SPENT);
    assert_int_equal(b.summary.verdict, INQ_CIRCUIT_UNFINISHED);
    assert_int_equal(b.asked, 300);
    require(b.found && b.found->edges.size > 5 && b.summary.unfinished_size > 0);
    close_box(&b);
}

/* One setting in 65,536 makes the gate true, which these tests do not happen to meet. */
static void a_counterexample_reveals_a_hidden_gate(void **state)
{
    (void)state;
    const char text[] = "z, !a & b & c & !d & e & !f & g & !h & i & !j & k & !l & m & !n & o & !p";
    box unaided = {test_circuit_parse(text)}, aided = {test_circuit_parse(text)};
    assert_ok(learn_box(&unaided, NULL, 0));
    require(!test_circuit_is_exact(unaided.circuit, unaided.found));

    inq_circuit_difference difference;
    assert_ok(inq_circuit_diff(unaided.circuit, unaided.found, &difference));
    const inq_experiments list = {&difference.experiment, 1};
    assert_ok(learn_box(&aided, &(inq_circuit_options){.counterexamples = &list}, 0));
    require(test_circuit_is_exact(aided.circuit, aided.found));
    inq_circuit_difference_clear(&difference);
    close_box(&unaided);
    close_box(&aided);
}

static void too_many_values_are_refused(void **state)
{
    (void)state;
    box most = random_box(2, 64, 0), over = random_box(2, 65, 0);
    assert_ok(learn_box(&most, NULL, 0));
    require(test_circuit_is_exact(most.circuit, most.found));
    assert_fails(learn_box(&over, NULL, 0), INQ_TOO_LARGE, "at most 64");
    assert_int_equal(over.asked, 0);
    close_box(&most);
    close_box(&over);
}

/* ---- The suite that all learners share ---- */

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    return test_circuit_random(&(test_circuit_shape){size, 2, 3, .mixed = true}, random);
}

static double bound(const void *target)
{
    return 400.0 * ((const inq_circuit *)target)->size;
}

static void both_modes_pass_the_shared_suite(void **state)
{
    (void)state;
    const inq_circuit_options modes[] = {{.fan_in = 0}, {.fan_in = 2}};
    for (size_t i = 0; i < INQ_COUNT_OF(modes); i++) {
        const test_learner learner = test_circuit_learner(&modes[i], generate, bound);
        test_learner_succeeds(&learner, 50, 4);
        test_learner_survives(&learner, 5);
    }
}

static void wrong_answers_are_outvoted(void **state)
{
    (void)state;
    const inq_circuit_options modes[] = {{.fan_in = 0}, {.fan_in = 2}};
    for (size_t i = 0; i < INQ_COUNT_OF(modes); i++) {
        const test_learner learner = test_circuit_learner(&modes[i], generate, bound);
        test_learner_outvotes(&learner, 14, 10);
        test_learner_survives_slips(&learner, 14, 50);
        require(test_learner_outcomes(&learner, 40, 0.01, 0, 4).cost <= 3.5);
        require(test_learner_outcomes(&learner, 40, 0, 0, 4).cost <= (i ? 1.15 : 1.02));
    }
}

static void *generate_wide_values(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    return test_circuit_random(&(test_circuit_shape){size, 2, 4}, random);
}

/* Each false input multiplies a gate's rows, and so the chances of a further wrong answer. */
static void false_inputs_do_not_pile_up(void **state)
{
    (void)state;
    const test_learner learner = test_circuit_learner(NULL, generate_wide_values, bound);
    require(test_learner_outcomes(&learner, 10, 0.05, 0, 20).cost < 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_wire_is_learned),
        cmocka_unit_test(a_shortcut_is_found),
        cmocka_unit_test(gates_of_a_dozen_inputs_are_learned),
        cmocka_unit_test(no_certificate_is_false),
        cmocka_unit_test(few_wires_leave_nothing_to_chance),
        cmocka_unit_test(a_certificate_out_of_reach_is_not_claimed),
        cmocka_unit_test(wrong_presumptions_do_not_pile_up),
        cmocka_unit_test(rounds_are_filled),
        cmocka_unit_test(few_experiments_are_all_asked),
        cmocka_unit_test(a_broken_promise_comes_with_evidence),
        cmocka_unit_test(one_wrong_answer_makes_no_false_certificate),
        cmocka_unit_test(an_answer_that_nothing_contradicts_is_repeated),
        cmocka_unit_test(a_broken_promise_is_named_among_wrong_answers),
        cmocka_unit_test(a_coin_is_refused),
        cmocka_unit_test(feedback_is_a_contradiction),
        cmocka_unit_test(feedback_that_needs_three_fixed_wires_is_found),
        cmocka_unit_test(a_box_that_ignores_its_arguments_is_refused),
        cmocka_unit_test(a_box_that_dies_in_mid_run_is_refused),
        cmocka_unit_test(a_rare_gate_that_dies_is_refused_by_the_next_controls),
        cmocka_unit_test(a_box_that_changes_in_mid_run_is_refused),
        cmocka_unit_test(a_constant_circuit_is_learned),
        cmocka_unit_test(the_cause_of_cannot_tell_is_named),
        cmocka_unit_test(a_box_that_is_no_circuit_ends_the_run),
        cmocka_unit_test(a_value_out_of_range_is_refused),
        cmocka_unit_test(missing_answers_are_worked_around),
        cmocka_unit_test(a_blind_spot_forfeits_the_certificate),
        cmocka_unit_test(wrong_and_missing_answers_may_come_together),
        cmocka_unit_test(a_spent_budget_names_the_unfinished_wires),
        cmocka_unit_test(a_counterexample_reveals_a_hidden_gate),
        cmocka_unit_test(too_many_values_are_refused),
        cmocka_unit_test(both_modes_pass_the_shared_suite),
        cmocka_unit_test(wrong_answers_are_outvoted),
        cmocka_unit_test(false_inputs_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
