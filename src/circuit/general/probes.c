/* Filling in one gate's table.
 *
 * A probe frees the gate and a path from it to the output, and fixes everything else. If the
 * hypothesis is right along the path, the outcome shows which values the gate may have given. That
 * is believed, at no further cost, until a row has no value left; only then is the probe treated as
 * a counterexample. What a probe shows is worked out afresh each time, since the hypothesis
 * changes. */
#include "circuit/general/probes.h"

static inq_lut *gate_of(const inq_gate_probing *probing)
{
    return &probing->learner->hypothesis.gates[probing->wire];
}

static inq_status file_probe(inq_gate_probing *probing, uint32_t row, uint32_t number,
                             inq_value_mask shown)
{
    inq_row_state *r = &probing->rows[row];
    INQ_TRY(INQ_PUSH(probing->probes, (inq_gate_probe){number, r->first_probe, shown}));
    r->first_probe = (uint32_t)probing->probes.size - 1;
    r->probe_count++;
    return INQ_OK;
}

/* Narrows a row down to what a probe shows. False if nothing would be left. */
static bool narrow(inq_gate_probing *probing, uint32_t row, uint32_t number, inq_value_mask shown)
{
    inq_row_state *r = &probing->rows[row];
    if (r->permitted & shown) {
        r->permitted &= shown;
        return true;
    }
    if (!probing->learner->store.records.at[number].unexplained &&
        probing->counterexample == INQ_NONE) {
        probing->counterexample = number;
        probing->changed = true;
    }
    return false;
}

static void update_row(inq_gate_probing *probing, uint32_t row)
{
    uint8_t *value = &gate_of(probing)->table[row];
    assert(probing->rows[row].permitted); /* constraints in conflict would have added an input */
    if (!inq_mask_has(probing->rows[row].permitted, *value)) {
        *value = inq_mask_first(probing->rows[row].permitted);
        probing->changed = true;
        inq_gate_revised(probing->learner, probing->wire);
    }
}

/* Whether the experiment last run frees only the gate and its descendants, which a rewiring may
 * have changed. */
static bool is_still_a_probe(const inq_lut_network *net, const bool *descendants)
{
    for (size_t i = 0; i < net->free.size; i++)
        if (!descendants[net->free.at[i]])
            return false;
    return true;
}

static inq_status reuse_probes(inq_gate_probing *probing)
{
    inq_circuit_learner *learner = probing->learner;
    inq_lut_network *net = &learner->hypothesis;
    const inq_gate_state *known = &learner->gates[probing->wire];
    uint8_t *experiment = learner->experiment;
    for (uint32_t row = 0; row < gate_of(probing)->rows; row++)
        probing->rows[row] = (inq_row_state){
            .permitted = inq_mask_below(net->values[probing->wire]), .first_probe = INQ_NONE};
    for (size_t i = 0; i < known->constraints.size; i++) {
        inq_store_read(&learner->store, known->constraints.at[i].experiment, experiment);
        probing->rows[inq_lut_row(net, probing->wire, experiment)].permitted &=
            ~inq_mask_only(known->constraints.at[i].excluded);
    }

    INQ_AUTO bool *descendants = NULL;
    INQ_TRY(INQ_NEW(descendants, net->size));
    inq_lut_descendants(net, probing->wire, false, descendants);
    for (size_t i = 0; i < known->probes.size && probing->counterexample == INQ_NONE; i++) {
        const uint32_t number = known->probes.at[i];
        const inq_value_mask shown = inq_values_shown(learner, number, probing->wire);
        if (!is_still_a_probe(net, descendants))
            continue;
        const uint32_t row = inq_lut_row(net, probing->wire, experiment);
        if (narrow(probing, row, number, shown))
            INQ_TRY(file_probe(probing, row, number, shown));
    }
    for (uint32_t row = 0; row < gate_of(probing)->rows; row++)
        update_row(probing, row);
    return INQ_OK;
}

inq_status inq_probing_plan(inq_gate_probing *probing, uint32_t row, bool *planned)
{
    inq_circuit_learner *learner = probing->learner;
    uint32_t number;
    INQ_TRY(inq_store_enter(&learner->store, learner->experiment, &number));
    inq_experiment_record *record = &learner->store.records.at[number];
    *planned = record->probe_of != probing->wire;
    if (!*planned)
        return INQ_OK;
    record->probe_of = probing->wire;
    const uint8_t expected = inq_lut_predict(&learner->hypothesis, learner->experiment);
    INQ_TRY(INQ_PUSH(probing->waiting, number));
    return file_probe(
        probing, row, number,
        inq_lut_permits(&learner->hypothesis, learner->experiment, probing->wire, expected));
}

static inq_status take_outcome(inq_gate_probing *probing, inq_gate_probe *probe)
{
    inq_circuit_learner *learner = probing->learner;
    inq_gate_state *known = &learner->gates[probing->wire];
    if (!inq_store_knows(&learner->store, probe->experiment)) {
        learner->store.records.at[probe->experiment].probe_of = INQ_NONE;
        known->unanswered++;
        return INQ_OK;
    }
    INQ_TRY(INQ_PUSH(known->probes, probe->experiment));
    probe->shown = inq_values_shown(learner, probe->experiment, probing->wire);
    const uint32_t row = inq_lut_row(&learner->hypothesis, probing->wire, learner->experiment);
    if (narrow(probing, row, probe->experiment, probe->shown))
        update_row(probing, row);
    return INQ_OK;
}

inq_status inq_probing_ask(inq_gate_probing *probing, bool all)
{
    const size_t size = probing->waiting.size;
    if (size < probing->learner->round && !all)
        return INQ_OK;
    const inq_status status = inq_store_ask(&probing->learner->store, probing->waiting.at, size);
    probing->waiting.size = 0;
    for (size_t i = probing->probes.size - size; i < probing->probes.size; i++)
        INQ_TRY(take_outcome(probing, &probing->probes.at[i]));
    return status;
}

/* Plans a probe that tells some of a row's remaining values apart, if there is one. */
static inq_status split_row(inq_gate_probing *probing, uint32_t row, bool *planned)
{
    inq_circuit_learner *learner = probing->learner;
    inq_row_state *r = &probing->rows[row];
    const inq_value_mask own = inq_mask_only(gate_of(probing)->table[row]);
    *planned = false;
    for (inq_value_mask rivals; !*planned && (rivals = r->permitted & ~r->unseparated & ~own);) {
        const inq_probe_goal goal = {
            .wire = probing->wire, .row = row, .rival = inq_mask_first(rivals), .others = rivals};
        for (uint32_t search = 0; search < inq_general_tuning.searches && !*planned; search++) {
            inq_random_state(learner, 0, learner->experiment);
            if (inq_sensitiser_search(learner->sensitiser, &goal, &learner->random,
                                      learner->experiment))
                INQ_TRY(inq_probing_plan(probing, row, planned));
        }
        if (!*planned)
            r->unseparated |= inq_mask_only(goal.rival);
    }
    return INQ_OK;
}

inq_status inq_probing_fill_table(inq_gate_probing *probing)
{
    probing->probes.size = 0;
    probing->learner->gates[probing->wire].unanswered = 0;
    INQ_TRY(reuse_probes(probing));

    /* Each answered probe takes a value from its row, so as many turns as values are enough. */
    const uint32_t turns = probing->learner->hypothesis.values[probing->wire];
    bool busy = true;
    for (uint32_t turn = 0; turn < turns && busy; turn++) {
        busy = false;
        for (uint32_t row = 0; row < gate_of(probing)->rows && probing->counterexample == INQ_NONE;
             row++) {
            bool planned;
            INQ_TRY(split_row(probing, row, &planned));
            INQ_TRY(inq_probing_ask(probing, false));
            busy |= planned;
        }
        INQ_TRY(inq_probing_ask(probing, true));
    }
    return INQ_OK;
}
