#include "circuit/general/probe_solver.h"

void inq_probe_solver_clear(inq_probe_solver *solver)
{
    inq_miter_close(&solver->miter);
    inq_circuit_free(solver->circuit);
    *solver = (inq_probe_solver){0};
}

static inq_status pose(inq_probe_solver *solver, inq_lut_network *net, const inq_wires *wires,
                       uint32_t wire)
{
    if (!solver->circuit) {
        INQ_TRY(inq_lut_finish(net, wires, &solver->circuit));
        INQ_TRY(inq_miter_open(&solver->miter, solver->circuit, solver->circuit));
    } else if (solver->posed == wire) {
        return INQ_OK;
    }
    solver->posed = wire;
    return inq_miter_pose_injection(&solver->miter, wire, NULL);
}

static void assume(inq_miter *miter, uint32_t wire, uint8_t value)
{
    for (size_t side = 0; side < 2; side++)
        if (miter->wires[wire].values[side])
            inq_miter_assume(miter, side, wire, value);
}

inq_status inq_probe_solver_search(inq_probe_solver *solver, inq_lut_network *net,
                                   const inq_wires *wires, const inq_probe_goal *goal,
                                   uint8_t *experiment, inq_probe_search *result)
{
    INQ_TRY(pose(solver, net, wires, goal->wire));
    inq_miter *miter = &solver->miter;
    const inq_lut *gate = &net->gates[goal->wire];
    inq_miter_assume(miter, 0, goal->wire, gate->table[goal->row]);
    inq_miter_assume(miter, 1, goal->wire, goal->rival);
    inq_lut_select(net, &gate->inputs, goal->row, experiment);
    for (uint32_t i = 0; i < gate->inputs.size; i++)
        assume(miter, gate->inputs.wires[i], experiment[gate->inputs.wires[i]]);
    for (uint32_t i = 0; i < goal->setting.size; i++) {
        const inq_injection injection = goal->setting.at[i];
        experiment[injection.wire] = injection.value;
        assume(miter, injection.wire, injection.value);
    }

    /* Finding a probe is NP-hard. If the solver gives up, so does the certificate, not the run. */
    bool found;
    const inq_status status = inq_solver_search(&miter->solver, &found);
    *result = INQ_PROBE_UNDECIDED;
    if (status != INQ_OK)
        return status == INQ_TOO_LARGE ? INQ_OK : status;
    *result = found ? INQ_PROBE_FOUND : INQ_PROBE_IMPOSSIBLE;
    for (size_t i = 0; found && i < miter->encoded.size; i++) {
        const uint32_t wire = miter->encoded.at[i];
        experiment[wire] =
            inq_miter_differs(miter, wire) ? INQ_FREE : (uint8_t)inq_miter_value(miter, 0, wire);
    }
    return INQ_OK;
}
