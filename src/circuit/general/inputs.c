/* Where no input can be proven, the wire that best resolves the conflicts is presumed to be one. A
 * presumption may later stand in the way of a true edge, by closing a cycle. So wires are placed in
 * order, each once its inputs are, and when none can be, some gate must explain its constraints by
 * placed wires alone. Placing a wire never hinders another, and the first unplaced wire of the true
 * circuit can always do so. If no gate can, there is no such circuit. */
#include "circuit/general/inputs.h"

#include "base/text.h"

enum {
    MOST_NAMED = 8, /* wires in a message */
};

void inq_inputs_candidates(inq_circuit_learner *learner, uint32_t wire, bool *marks)
{
    const inq_gate_state *known = &learner->gates[wire];
    const uint32_t size = learner->hypothesis.size;
    const uint8_t *experiment = learner->experiment;
    inq_lut_descendants(&learner->hypothesis, wire, true, marks);
    for (uint32_t other = 0; other < size; other++)
        marks[other] = !marks[other];
    marks[learner->hypothesis.observed] = false;
    for (size_t i = 0; i < known->constraints.size; i++) {
        inq_store_read(&learner->store, known->constraints.at[i].experiment, learner->experiment);
        for (uint32_t other = 0; other < size; other++)
            marks[other] &= experiment[other] != INQ_FREE;
    }
}

void inq_inputs_further(inq_circuit_learner *learner, uint32_t wire, bool *marks)
{
    const inq_lut_inputs *inputs = &learner->hypothesis.gates[wire].inputs;
    inq_inputs_candidates(learner, wire, marks);
    for (uint32_t i = 0; i < inputs->size; i++)
        marks[inputs->wires[i]] = false;
}

bool inq_inputs_same_row(const inq_circuit_learner *learner, const inq_lut_inputs *inputs,
                         uint32_t first, uint32_t second)
{
    for (uint32_t i = 0; i < inputs->size; i++)
        if (inq_store_at(&learner->store, first, inputs->wires[i]) !=
            inq_store_at(&learner->store, second, inputs->wires[i]))
            return false;
    return true;
}

static inq_value_mask excluded_values(const inq_circuit_learner *learner, uint32_t wire,
                                      const inq_lut_inputs *inputs, uint32_t experiment)
{
    const inq_gate_state *known = &learner->gates[wire];
    inq_value_mask excluded = 0;
    for (size_t i = 0; i < known->constraints.size; i++)
        if (inq_inputs_same_row(learner, inputs, known->constraints.at[i].experiment, experiment))
            excluded |= inq_mask_only(known->constraints.at[i].excluded);
    return excluded;
}

uint32_t inq_inputs_conflict(const inq_circuit_learner *learner, uint32_t wire,
                             const inq_lut_inputs *inputs)
{
    const inq_gate_state *known = &learner->gates[wire];
    const inq_value_mask all = inq_mask_below(learner->hypothesis.values[wire]);
    for (size_t i = known->constraints.size; i-- > 0;)
        if (excluded_values(learner, wire, inputs, known->constraints.at[i].experiment) == all)
            return known->constraints.at[i].experiment;
    return INQ_NONE;
}

void inq_inputs_fit_table(inq_circuit_learner *learner, uint32_t wire)
{
    const inq_gate_state *known = &learner->gates[wire];
    inq_lut *gate = &learner->hypothesis.gates[wire];
    for (size_t i = 0; i < known->constraints.size; i++) {
        const inq_gate_constraint *constraint = &known->constraints.at[i];
        inq_store_read(&learner->store, constraint->experiment, learner->experiment);
        uint8_t *value = &gate->table[inq_lut_row(&learner->hypothesis, wire, learner->experiment)];
        if (*value == constraint->excluded)
            *value = inq_mask_first(
                ~excluded_values(learner, wire, &gate->inputs, constraint->experiment));
        assert(*value < learner->hypothesis.values[wire]);
    }
    inq_gate_revised(learner, wire);
}

/* A witness that injects the observed wire was never asked, and shows nothing. */
static inq_status cite_constraints(inq_circuit_learner *learner, uint32_t wire)
{
    const inq_gate_state *known = &learner->gates[wire];
    for (size_t i = 0; i < known->constraints.size; i++) {
        const inq_gate_constraint *constraint = &known->constraints.at[i];
        size_t first = 0;
        while (known->constraints.at[first].experiment != constraint->experiment)
            first++;
        if (first == i)
            INQ_TRY(INQ_PUSH(learner->cited, constraint->experiment));
        if (wire != learner->hypothesis.observed)
            INQ_TRY(INQ_PUSH(learner->cited, constraint->witness));
    }
    return INQ_OK;
}

static inq_status report_broken_promise(inq_circuit_learner *learner, uint32_t wire,
                                        const uint32_t *inputs, uint32_t size)
{
    INQ_TRY(cite_constraints(learner, wire));
    INQ_AUTO inq_text list = {0};
    inq_text_add_names(&list, learner->wires->names, inputs, size, MOST_NAMED);
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the fan-in was promised to be at most %u, but '%s' reads %s", learner->fan_in,
                    inq_names_at(learner->wires->names, wire), inq_text_string(&list));
}

inq_status inq_inputs_add(inq_circuit_learner *learner, uint32_t wire, inq_lut_inputs *inputs,
                          uint32_t input, bool proven)
{
    uint32_t proven_wires[INQ_LUT_MOST_INPUTS + 1] = {input}, proven_size = proven;
    uint64_t rows = learner->hypothesis.values[input];
    for (uint32_t i = 0; i < inputs->size; i++) {
        rows *= learner->hypothesis.values[inputs->wires[i]];
        if (inputs->proven[i])
            proven_wires[proven_size++] = inputs->wires[i];
    }
    if (learner->fan_in && proven_size > learner->fan_in)
        return report_broken_promise(learner, wire, proven_wires, proven_size);
    if (rows > INQ_LUT_MOST_ROWS)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "'%s' seems to read %u wires or more, which makes a table of over "
                        "%d rows; if wires lie between them and it, name those too",
                        inq_names_at(learner->wires->names, wire), inputs->size + 1,
                        INQ_LUT_MOST_ROWS);
    inputs->wires[inputs->size] = input;
    inputs->proven[inputs->size++] = proven;
    return INQ_OK;
}

static void remove_input(inq_lut_inputs *inputs, uint32_t position)
{
    inputs->size--;
    for (uint32_t i = position; i < inputs->size; i++) {
        inputs->wires[i] = inputs->wires[i + 1];
        inputs->proven[i] = inputs->proven[i + 1];
    }
}

/* What one more input would do for a gate's constraints: how many would still be in conflict, or
 * INQ_NONE if it would not even split the row of `row_of`. `rows` names each constraint's row by
 * one experiment. */
static uint32_t conflicts_left(const inq_circuit_learner *learner, uint32_t wire,
                               const uint32_t *rows, uint32_t row_of, uint32_t input)
{
    const inq_experiment_store *store = &learner->store;
    const inq_gate_constraint *constraints = learner->gates[wire].constraints.at;
    const size_t size = learner->gates[wire].constraints.size;
    bool splits = false;
    for (size_t i = 0; i < size && !splits; i++)
        splits = rows[i] == row_of && inq_store_at(store, constraints[i].experiment, input) !=
                                          inq_store_at(store, row_of, input);
    if (!splits)
        return INQ_NONE;

    uint32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t value = inq_store_at(store, constraints[i].experiment, input);
        inq_value_mask excluded = 0;
        for (size_t j = 0; j < size; j++)
            if (rows[j] == rows[i] &&
                inq_store_at(store, constraints[j].experiment, input) == value)
                excluded |= inq_mask_only(constraints[j].excluded);
        count += excluded == inq_mask_below(learner->hypothesis.values[wire]);
    }
    return count;
}

/* Of the placed candidates that split the row of the latest conflict, the one that leaves fewest
 * conflicts; of equals, one that the gate reads now. INQ_NONE if there is none. */
static inq_status best_splitter(inq_circuit_learner *learner, uint32_t wire,
                                const inq_lut_inputs *inputs, uint32_t row_of, uint32_t *best)
{
    const inq_gate_state *known = &learner->gates[wire];
    const inq_gate_constraint *constraints = known->constraints.at;
    const inq_lut_inputs *present = &learner->hypothesis.gates[wire].inputs;
    INQ_AUTO bool *candidates = NULL;
    INQ_AUTO uint32_t *rows = NULL;
    *best = INQ_NONE;
    INQ_TRY(INQ_NEW(candidates, learner->hypothesis.size));
    INQ_TRY(INQ_NEW(rows, known->constraints.size));
    inq_inputs_candidates(learner, wire, candidates);
    for (size_t i = 0; i < known->constraints.size; i++) {
        size_t last = known->constraints.size - 1;
        while (!inq_inputs_same_row(learner, inputs, constraints[last].experiment,
                                    constraints[i].experiment))
            last--;
        rows[i] = constraints[last].experiment;
    }
    for (uint32_t other = 0, least = INQ_NONE; other < learner->hypothesis.size; other++) {
        if (!candidates[other] || !inq_lut_is_placed(&learner->hypothesis, other))
            continue;
        const uint32_t left = conflicts_left(learner, wire, rows, row_of, other);
        const bool is_read = inq_is_listed(present->wires, present->size, other);
        if (left < least || (left == least && left != INQ_NONE && is_read)) {
            least = left;
            *best = other;
        }
    }
    return INQ_OK;
}

/* Rewires one gate to explain its constraints by placed wires alone, if that can be done. Presumed
 * inputs are chosen afresh, or each bad guess would need another to correct it. */
static inq_status place(inq_circuit_learner *learner, uint32_t wire, inq_lut_inputs inputs,
                        bool *placed)
{
    *placed = false;
    for (uint32_t i = inputs.size; i-- > 0;) {
        if (!inputs.proven[i])
            remove_input(&inputs, i);
        else if (!inq_lut_is_placed(&learner->hypothesis, inputs.wires[i]))
            return INQ_OK;
    }
    for (uint32_t row_of, input;
         (row_of = inq_inputs_conflict(learner, wire, &inputs)) != INQ_NONE;) {
        INQ_TRY(best_splitter(learner, wire, &inputs, row_of, &input));
        if (input == INQ_NONE)
            return INQ_OK;
        INQ_TRY(inq_inputs_add(learner, wire, &inputs, input, false));
    }
    for (uint32_t i = inputs.size; i-- > 0;) {
        inq_lut_inputs fewer = inputs;
        remove_input(&fewer, i);
        if (!inputs.proven[i] && inq_inputs_conflict(learner, wire, &fewer) == INQ_NONE)
            inputs = fewer;
    }
    INQ_TRY(inq_lut_rewire(&learner->hypothesis, wire, &inputs));
    inq_inputs_fit_table(learner, wire);
    *placed = true;
    return INQ_OK;
}

static inq_status report_no_order(inq_circuit_learner *learner, uint32_t wire)
{
    INQ_TRY(cite_constraints(learner, wire));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "no gate for '%s' explains the answers without a cycle: the black box has "
                    "feedback or gives wrong answers, or a wire has more values than was said. "
                    "A network with feedback needs 'circuit fit'",
                    inq_names_at(learner->wires->names, wire));
}

inq_status inq_inputs_rewire(inq_circuit_learner *learner, uint32_t wire,
                             const inq_lut_inputs *inputs)
{
    inq_lut_network *net = &learner->hypothesis;
    for (;;) {
        bool placed;
        INQ_TRY(inq_lut_sort(net, wire));
        INQ_TRY(place(learner, wire, *inputs, &placed));
        if (placed)
            return inq_lut_sort(net, INQ_NONE);
        for (uint32_t other = 0; other < net->size && !placed; other++)
            if (other != wire && !inq_lut_is_placed(net, other))
                INQ_TRY(place(learner, other, net->gates[other].inputs, &placed));
        if (!placed)
            return report_no_order(learner, wire);
    }
}
