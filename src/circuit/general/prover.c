#include "circuit/general/prover.h"

void inq_prover_forget(inq_prover *prover)
{
    inq_miter_close(&prover->miter);
    inq_circuit_free(prover->circuit);
    *prover = (inq_prover){0};
}

static inq_status pose(inq_prover *prover, inq_schematic *draft, const inq_wires *wires,
                       uint32_t wire)
{
    if (!prover->circuit) {
        INQ_TRY(inq_schematic_finish(draft, wires, &prover->circuit));
        INQ_TRY(inq_miter_open(&prover->miter, prover->circuit, prover->circuit));
    } else if (prover->posed == wire) {
        return INQ_OK;
    }
    prover->posed = wire;
    return inq_miter_pose_injection(&prover->miter, wire, NULL);
}

static void hold(inq_miter *miter, uint32_t wire, uint8_t value)
{
    for (size_t side = 0; side < 2; side++)
        if (miter->wires[wire].values[side])
            inq_miter_assume(miter, side, wire, value);
}

inq_status inq_prover_search(inq_prover *prover, inq_schematic *draft, const inq_wires *wires,
                             const inq_goal *goal, uint8_t *experiment, inq_probe_search *result)
{
    INQ_TRY(pose(prover, draft, wires, goal->wire));
    inq_miter *miter = &prover->miter;
    const inq_schematic_gate *gate = &draft->gates[goal->wire];
    inq_miter_assume(miter, 0, goal->wire, gate->table[goal->row]);
    inq_miter_assume(miter, 1, goal->wire, goal->rival);
    inq_schematic_select(draft, goal->wire, goal->row, experiment);
    for (uint32_t i = 0; i < gate->inputs.size; i++)
        hold(miter, gate->inputs.wires[i], experiment[gate->inputs.wires[i]]);
    for (uint32_t i = 0; i < goal->setting.size; i++) {
        const inq_pin pin = goal->setting.pins[i];
        experiment[pin.wire] = pin.value;
        hold(miter, pin.wire, pin.value);
    }

    /* Finding a probe is NP-hard. If the solver gives up, so does the certificate, not the run. */
    bool found;
    const inq_status status = inq_solver_search(&miter->solver, &found);
    *result = INQ_PROBE_UNDECIDED;
    if (status != INQ_OK)
        return status == INQ_TOO_LARGE ? INQ_OK : status;
    *result = found ? INQ_PROBE_FOUND : INQ_PROBE_IMPOSSIBLE;
    for (size_t i = 0; found && i < miter->concerned.size; i++) {
        const uint32_t wire = miter->concerned.at[i];
        experiment[wire] =
            inq_miter_differs(miter, wire) ? INQ_FREE : (uint8_t)inq_miter_value(miter, 0, wire);
    }
    return INQ_OK;
}
