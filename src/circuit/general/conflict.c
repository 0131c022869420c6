/* When constraints exclude every value from one row of a gate, their experiments differ in an input
 * not yet known, among many wires that do not matter. Each experiment is changed wire by wire into
 * another, except for the wires that decide which of the gate's values it tells apart. If what it
 * shows of the gate changes on the way, bisection finds the step. Either way the experiments end up
 * closer, and if they still exclude every value while differing in a single wire, that wire is a
 * proven input. */
#include "circuit/general/hybrids.h"
#include "circuit/general/inputs.h"

typedef struct {
    inq_circuit_learner *learner;
    uint32_t wire;
    inq_lut_inputs inputs;
    bool *candidates, *is_side_input;
    inq_hybrids hybrids;
    inq_value_mask shown; /* by the first hybrid */

    uint32_t size;
    uint32_t experiments[INQ_LUT_MOST_VALUES]; /* which between them exclude every value */
    uint32_t counterexample;                   /* a witness that the hypothesis mispredicts */
} row_conflict;

static bool shows_the_same(const void *context, uint32_t number)
{
    const row_conflict *c = context;
    return inq_values_shown(c->learner, number, c->wire) == c->shown;
}

/* For each value of the wire, the least one that gives the same output. */
static void value_classes(const row_conflict *c, uint8_t *classes)
{
    uint8_t outputs[INQ_LUT_MOST_VALUES];
    inq_lut_cofactors(&c->learner->hypothesis, c->wire, outputs);
    for (uint32_t value = 0; value < c->learner->hypothesis.values[c->wire]; value++)
        for (classes[value] = 0; outputs[classes[value]] != outputs[value];)
            classes[value]++;
}

static void plan_hybrids(row_conflict *c, uint32_t from, uint32_t to)
{
    inq_lut_network *net = &c->learner->hypothesis;
    uint8_t *goal = c->learner->experiment;
    uint8_t classes[INQ_LUT_MOST_VALUES], changed[INQ_LUT_MOST_VALUES];
    c->shown = inq_values_shown(c->learner, from, c->wire);
    value_classes(c, classes);
    inq_hybrids_from(&c->hybrids, from);
    inq_store_read(&c->learner->store, to, goal);

    memset(c->is_side_input, 0, net->size * sizeof *c->is_side_input);
    for (size_t i = 0; i < net->free.size; i++) {
        const inq_lut_inputs *inputs = &net->gates[net->free.at[i]].inputs;
        for (uint32_t p = 0; p < inputs->size; p++)
            c->is_side_input[inputs->wires[p]] = true;
    }
    for (uint32_t wire = 0; wire < net->size; wire++) {
        if (!c->candidates[wire] || c->hybrids.start[wire] == goal[wire])
            continue;
        net->state[wire] = goal[wire];
        if (c->is_side_input[wire])
            value_classes(c, changed);
        if (c->is_side_input[wire] && memcmp(classes, changed, net->values[c->wire]) != 0)
            net->state[wire] = c->hybrids.start[wire];
        else
            inq_hybrids_add(&c->hybrids, wire, goal[wire]);
    }
}

/* Changes one experiment towards another. If it comes to show something else, the two experiments
 * on either side of that step become the whole conflict, and *split is set. */
static inq_status approach(row_conflict *c, uint32_t *from, uint32_t to, bool *split)
{
    plan_hybrids(c, *from, to);
    INQ_TRY(inq_hybrids_try(&c->hybrids, c->hybrids.length, from));
    *split = !shows_the_same(c, *from);
    if (!*split)
        return INQ_OK;
    uint32_t steps = 0;
    INQ_TRY(inq_hybrids_bisect(&c->hybrids, shows_the_same, c, &steps));
    c->size = 2;
    INQ_TRY(inq_hybrids_try(&c->hybrids, steps, &c->experiments[0]));
    return inq_hybrids_try(&c->hybrids, steps + 1, &c->experiments[1]);
}

static inq_status minimise(row_conflict *c)
{
    bool split = false;
    for (uint32_t i = 1; i < c->size && !split; i++)
        INQ_TRY(approach(c, &c->experiments[i], c->experiments[0], &split));
    for (uint32_t i = 1; i < c->size && !split; i++)
        INQ_TRY(approach(c, &c->experiments[0], c->experiments[i], &split));
    return INQ_OK;
}

/* Proposes the constraint that one of the experiments excludes the value, if the hypothesis says
 * so. They free the same wires as constraints do, so they too fix the wire's true inputs. */
static inq_status propose(row_conflict *c, uint8_t value, inq_gate_constraint *constraint)
{
    inq_experiment_store *store = &c->learner->store;
    uint8_t *experiment = c->learner->experiment;
    *constraint = (inq_gate_constraint){INQ_NONE, .excluded = value};
    for (uint32_t i = 0; i < c->size; i++) {
        if (!inq_store_knows(store, c->experiments[i]) ||
            inq_mask_has(inq_values_shown(c->learner, c->experiments[i], c->wire), value))
            continue;
        constraint->experiment = c->experiments[i];
        inq_store_read(store, constraint->experiment, experiment);
        experiment[c->wire] = value;
        return inq_store_enter(store, experiment, &constraint->witness);
    }
    return INQ_OK;
}

/* Asks for the witnesses, and tells whether the experiments do exclude every value. */
static inq_status ask_witnesses(row_conflict *c, bool *conflicting)
{
    inq_experiment_store *store = &c->learner->store;
    const uint32_t values = c->learner->hypothesis.values[c->wire];
    inq_gate_constraint constraints[INQ_LUT_MOST_VALUES];
    uint32_t witnesses[INQ_LUT_MOST_VALUES];
    *conflicting = false;
    for (uint32_t value = 0; value < values; value++) {
        INQ_TRY(propose(c, (uint8_t)value, &constraints[value]));
        if (constraints[value].experiment == INQ_NONE)
            return INQ_OK;
        witnesses[value] = constraints[value].witness;
    }
    INQ_TRY(inq_store_ask(store, witnesses, values));
    *conflicting = true;
    for (const inq_gate_constraint *constraint = constraints; constraint < constraints + values;
         constraint++) {
        const uint8_t outcome = inq_store_outcome(store, constraint->witness);
        if (outcome != INQ_NO_OUTCOME &&
            outcome != inq_store_outcome(store, constraint->experiment))
            INQ_TRY(INQ_PUSH(c->learner->gates[c->wire].constraints, *constraint));
        else
            *conflicting = false;
        if (outcome == inq_store_outcome(store, constraint->experiment) &&
            !store->records.at[constraint->witness].preferred)
            c->counterexample = constraint->witness;
    }
    return INQ_OK;
}

/* The only candidate in which the experiments differ, or INQ_NONE. */
static uint32_t sole_difference(row_conflict *c)
{
    inq_circuit_learner *learner = c->learner;
    uint32_t found = INQ_NONE;
    inq_hybrids_from(&c->hybrids, c->experiments[0]);
    for (uint32_t i = 1; i < c->size; i++) {
        inq_store_read(&learner->store, c->experiments[i], learner->experiment);
        for (uint32_t wire = 0; wire < learner->hypothesis.size; wire++) {
            if (!c->candidates[wire] || c->hybrids.start[wire] == learner->experiment[wire])
                continue;
            if (found != INQ_NONE && found != wire)
                return INQ_NONE;
            found = wire;
        }
    }
    return found;
}

/* Collects experiments that exclude every value from a row, the latest first. */
static void gather(row_conflict *c, uint32_t row_of)
{
    const inq_gate_state *known = &c->learner->gates[c->wire];
    inq_value_mask excluded = 0;
    c->size = 0;
    for (size_t i = known->constraints.size; i-- > 0;) {
        const inq_gate_constraint *constraint = &known->constraints.at[i];
        if (inq_mask_has(excluded, constraint->excluded) ||
            !inq_inputs_same_row(c->learner, &c->inputs, constraint->experiment, row_of))
            continue;
        excluded |= inq_mask_only(constraint->excluded);
        if (!inq_is_listed(c->experiments, c->size, constraint->experiment))
            c->experiments[c->size++] = constraint->experiment;
    }
}

/* Tries to prove an input from the conflict in one row; INQ_NONE if it cannot. */
static inq_status find_input(row_conflict *c, uint32_t row_of, uint32_t *input)
{
    inq_circuit_learner *learner = c->learner;
    gather(c, row_of);

    /* Wrong answers would be explained by one false input after another, each of which multiplies
     * the rows. So once the table is large, a conflict is repeated before it adds an input. */
    if (learner->hypothesis.gates[c->wire].rows >= inq_general_tuning.large_table) {
        for (uint32_t i = 0; i < c->size; i++)
            INQ_TRY(inq_store_repeat(&learner->store, c->experiments[i], INQ_CONFIRMED));
        INQ_TRY(inq_queries_flush(learner->store.queries));
    }
    *input = sole_difference(c);
    if (*input != INQ_NONE)
        return INQ_OK;
    INQ_TRY(minimise(c));
    bool conflicting;
    INQ_TRY(ask_witnesses(c, &conflicting));
    *input = conflicting ? sole_difference(c) : INQ_NONE;
    return INQ_OK;
}

static void conflict_clear(row_conflict *c)
{
    inq_hybrids_clear(&c->hybrids);
    INQ_FREE(c->candidates, c->is_side_input);
}

inq_status inq_constraint_add(inq_circuit_learner *learner, uint32_t wire,
                              inq_gate_constraint constraint, uint32_t *counterexample)
{
    INQ_AUTO_CLEAR(conflict_clear)
    row_conflict c = {.learner = learner,
                      .wire = wire,
                      .inputs = learner->hypothesis.gates[wire].inputs,
                      .counterexample = INQ_NONE};
    inq_gate_state *known = &learner->gates[wire];
    const size_t settled = known->constraints.size;
    *counterexample = INQ_NONE;
    INQ_TRY(INQ_PUSH(known->constraints, constraint));
    uint32_t row_of = inq_inputs_conflict(learner, wire, &c.inputs);
    if (row_of == INQ_NONE) {
        inq_inputs_fit_table(learner, wire);
        return INQ_OK;
    }
    INQ_TRY(inq_hybrids_init(&c.hybrids, learner));
    INQ_TRY(INQ_NEW(c.candidates, learner->hypothesis.size));
    INQ_TRY(INQ_NEW(c.is_side_input, learner->hypothesis.size));
    inq_inputs_candidates(learner, wire, c.candidates);
    for (uint32_t input; row_of != INQ_NONE;) {
        INQ_TRY(find_input(&c, row_of, &input));
        if (input == INQ_NONE)
            break;
        INQ_TRY(inq_inputs_add(learner, wire, &c.inputs, input, true));
        row_of = inq_inputs_conflict(learner, wire, &c.inputs);
    }
    if (c.counterexample == INQ_NONE)
        return inq_inputs_rewire(learner, wire, &c.inputs);

    /* Each witness is preferred only once, so that two of them cannot take turns for ever. */
    learner->store.records.at[c.counterexample].preferred = true;
    known->constraints.size = settled;
    *counterexample = c.counterexample;
    return INQ_OK;
}
