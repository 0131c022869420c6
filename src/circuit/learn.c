#include "circuit/general/general.h"
#include "circuit/paths/paths.h"

#include <string.h>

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

static inq_status dispatch(inq_oracle *oracle, const inq_wires *wires,
                           const inq_circuit_options *options, const inq_plan *plan,
                           inq_circuit **circuit, inq_circuit_summary *summary)
{
    INQ_TRY(check_wires(wires));
    for (size_t i = 0; options->counterexamples && i < options->counterexamples->size; i++)
        INQ_TRY(check_experiment(wires, &options->counterexamples->at[i]));
    switch (options->method) {
    case INQ_CIRCUIT_GENERAL:
        return inq_circuit_learn_general(oracle, wires, options, plan, circuit, summary);
    case INQ_CIRCUIT_PATHS:
    case INQ_CIRCUIT_PATHS_FEW_FIXED:
        return inq_circuit_learn_paths(oracle, wires, options, plan, circuit, summary);
    }
    return INQ_FAIL(INQ_BAD_INPUT, "there is no method %d for circuits", (int)options->method);
}

inq_status inq_circuit_learn(inq_oracle *oracle, const inq_wires *wires,
                             const inq_circuit_options *options, const inq_plan *plan,
                             inq_circuit **circuit, inq_circuit_summary *summary)
{
    *circuit = NULL;
    *summary = (inq_circuit_summary){0};
    const inq_status status = dispatch(oracle, wires, options ? options : &(inq_circuit_options){0},
                                       plan ? plan : &(inq_plan){0}, circuit, summary);
    if (status == INQ_BUDGET_SPENT)
        summary->verdict = INQ_CIRCUIT_UNFINISHED;
    if (status == INQ_CONTRADICTION)
        summary->verdict = INQ_CIRCUIT_CONTRADICTED;
    return status;
}
