#include "circuit/controls.h"

static inq_status check_wires(const inq_wires *wires)
{
    const uint32_t size = inq_names_size(wires->names);
    if (wires->observed >= size)
        return INQ_FAIL(INQ_BAD_INPUT, "the observed wire is not among the wires");
    for (uint32_t wire = 0; wire < size; wire++) {
        const char *name = inq_names_at(wires->names, wire);
        if (!*name || strpbrk(name, "\t\r\n"))
            return INQ_FAIL(INQ_BAD_INPUT, "wire %u needs a name without tabs or line breaks",
                            wire);
        if (wires->values[wire] < 2 || wires->values[wire] > INQ_CIRCUIT_MOST_VALUES)
            return INQ_FAIL(INQ_BAD_INPUT, "'%s' must have from 2 to %d values, not %u", name,
                            INQ_CIRCUIT_MOST_VALUES, wires->values[wire]);
    }
    return INQ_OK;
}

static inq_status check_experiment(const inq_wires *wires, const inq_experiment *experiment)
{
    for (size_t i = 0; i < experiment->size; i++) {
        const uint32_t wire = experiment->wires[i];
        if (wire >= inq_names_size(wires->names) || (i > 0 && wire <= experiment->wires[i - 1]) ||
            experiment->values[i] >= wires->values[wire])
            return INQ_FAIL(INQ_BAD_INPUT, "a counterexample must fix known wires, in ascending "
                                           "order, to values that they have");
    }
    return INQ_OK;
}

static inq_status run_method(inq_circuit_replay *replay)
{
    switch (replay->options->method) {
    case INQ_CIRCUIT_GENERAL:
        return inq_circuit_learn_general(replay);
    case INQ_CIRCUIT_PATHS:
    case INQ_CIRCUIT_PATHS_FEW_FIXED:
        return inq_circuit_learn_paths(replay);
    }
    return INQ_FAIL(INQ_BAD_INPUT, "there is no method %d for circuits",
                    (int)replay->options->method);
}

static inq_status run_replay(void *context)
{
    inq_circuit_replay *replay = context;
    g_clear_pointer(&replay->circuit, inq_circuit_free);
    inq_circuit_summary_clear(replay->summary);
    INQ_TRY(run_method(replay));
    return inq_circuit_check_constant(replay);
}

inq_status inq_circuit_learn(inq_oracle *oracle, const inq_wires *wires,
                             const inq_circuit_options *options, const inq_plan *plan,
                             inq_circuit **circuit, inq_circuit_summary *summary)
{
    static const inq_circuit_options defaults;
    static const inq_plan default_plan;
    *circuit = NULL;
    *summary = (inq_circuit_summary){0};
    options = options ? options : &defaults;
    plan = plan ? plan : &default_plan;
    INQ_TRY(check_wires(wires));
    for (size_t i = 0; options->counterexamples && i < options->counterexamples->size; i++)
        INQ_TRY(check_experiment(wires, &options->counterexamples->at[i]));

    /* The observed wire has the value to which it is fixed, if the black box can fix it. */
    const inq_known_answer known[] = {
        {{INQ_ASK_INJECT, .size = 1, .items = &wires->observed, .values = (uint32_t[]){0}}, 0},
        {{INQ_ASK_INJECT, .size = 1, .items = &wires->observed, .values = (uint32_t[]){1}}, 1},
    };
    inq_circuit_replay replay = {.queries = {oracle, plan, wires->names, .known = known,
                                             .known_size = INQ_COUNT_OF(known),
                                             .known_is_optional = true},
                                 .wires = wires,
                                 .options = options,
                                 .summary = summary};
    const inq_status status = inq_queries_learn(&replay.queries, run_replay, &replay);
    const bool was_silent = status == INQ_BOX_BROKE && replay.queries.lost > 0;
    inq_queries_clear(&replay.queries);
    if (inq_has_result(status))
        *circuit = replay.circuit;
    else
        inq_circuit_free(replay.circuit);
    if (status == INQ_BUDGET_SPENT)
        summary->verdict = INQ_CIRCUIT_UNFINISHED;
    if (status == INQ_CONTRADICTION)
        summary->verdict = INQ_CIRCUIT_CONTRADICTED;
    return was_silent ? inq_circuit_explain_silence(oracle, wires, plan) : status;
}
