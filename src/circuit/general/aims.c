/* What probes miss is a term of several unknown wires, such as "a and b, and none of c, d and e".
 * Random values meet it seldom, and far more seldom if most paths from the gate need one of those
 * wires at the other value, as when regulators share targets. So each extremal row wants a quota of
 * tests with each value of each other wire, and not only a number of tests in all. */
#include "circuit/general/aims.h"

#include "circuit/general/extremal.h"
#include "circuit/general/inputs.h"

#include <math.h>

static int compare_rows(const void *row, const void *aimed)
{
    const uint32_t a = *(const uint32_t *)row, b = ((const inq_aimed_row *)aimed)->row;
    return (a > b) - (a < b);
}

/* The row that net->state selects, or null if that is not aimed at. */
static inq_aimed_row *selected_row(const inq_aims *aims, uint32_t wire)
{
    const inq_aimed_rows *rows = &aims->gates[wire];
    const uint32_t row = inq_lut_row(aims->net, wire, aims->net->state);
    return rows->size ? bsearch(&row, rows->at, rows->size, sizeof *rows->at, compare_rows) : NULL;
}

/* ---- Counting tests ---- */

/* Critical path tracing: adds to each input the values that would give the gate a shown one. It
 * overlooks that the effects along two paths may cancel, which only makes a count too high. */
static void trace_gate(inq_aims *aims, uint32_t wire, const uint8_t *entry)
{
    const inq_lut_network *net = aims->net;
    const inq_lut_inputs *inputs = &net->gates[wire].inputs;
    for (size_t i = 0, stride = 1; i < inputs->size; i++) {
        const uint32_t input = inputs->wires[i];
        const uint8_t *first = entry - stride * net->state[input];
        for (uint32_t value = 0; value < net->values[input]; value++)
            if (inq_mask_has(aims->shown[wire], first[stride * value]))
                aims->shown[input] |= inq_mask_only(value);
        stride *= net->values[input];
    }
}

static void count_for_row(const inq_aims *aims, inq_aimed_row *aimed)
{
    const uint16_t *holds = aims->holds;
    uint16_t *wanted = aimed->wanted, left = 0;
    for (size_t literal = 0, end = aims->literals; literal < end; literal++) {
        wanted[literal] = (uint16_t)(wanted[literal] - (holds[literal] & (wanted[literal] > 0)));
        left |= wanted[literal];
    }
    aimed->tests -= aimed->tests > 0;
    if (!left && !aimed->tests)
        g_clear_pointer(&aimed->wanted, inq_free);
}

void inq_aims_count(inq_aims *aims, bool compacts)
{
    inq_lut_network *net = aims->net;
    uint8_t *experiment = aims->learner->experiment;
    memset(aims->shown, 0, net->size * sizeof *aims->shown);
    aims->shown[net->observed] = ~inq_mask_only(inq_lut_predict(net, experiment));
    memset(aims->holds, 0, aims->literals * sizeof *aims->holds);
    for (uint32_t wire = 0; wire < net->size; wire++)
        aims->holds[inq_lut_literal(net, wire, net->state[wire])] = 1;
    for (size_t rank = net->size; rank-- > 0;) {
        const uint32_t wire = net->order.at[rank];
        if (!aims->shown[wire] || (!compacts && experiment[wire] != INQ_FREE))
            continue;
        const uint8_t *entry = net->gates[wire].table + inq_lut_row(net, wire, net->state);
        if (*entry != net->state[wire])
            continue;
        experiment[wire] = INQ_FREE;
        trace_gate(aims, wire, entry);
        inq_aimed_row *aimed = selected_row(aims, wire);
        if (aimed && aimed->wanted && aimed->rivals & aims->shown[wire])
            count_for_row(aims, aimed);
    }
}

void inq_aims_waive(inq_aims *aims, inq_aimed_row *aimed, uint32_t literal)
{
    memset(aims->holds, 0, aims->literals * sizeof *aims->holds);
    aims->holds[literal] = 1;
    count_for_row(aims, aimed);
}

/* Other experiments leave most wires at rest, and so are too much alike to count. */
static inq_status count_old_tests(inq_aims *aims)
{
    const inq_experiment_store *store = &aims->learner->store;
    for (uint32_t number = 0; number < store->records.size; number++) {
        const inq_experiment_record *record = &store->records.at[number];
        if (number % inq_general_tuning.most_round == 0)
            INQ_TRY(inq_plan_report(aims->learner->plan, -1));
        if (!inq_store_knows(store, number) || (!record->aimed && record->probe_of == INQ_NONE))
            continue;
        inq_store_read(store, number, aims->learner->experiment);
        inq_aims_count(aims, false);
    }
    return INQ_OK;
}

/* ---- What is wanted ---- */

/* What has been found, as a guide to what may have been missed. */
typedef struct {
    uint32_t idle;                                         /* wires that seem to have no effect */
    uint32_t widest;                                       /* of the gates that are not plain */
    uint32_t constants_at[INQ_LUT_MOST_VALUES], commonest; /* by value, and the most of any */
} circuit_census;

/* All rows but the first and the last agree, as in AND, OR and their negations. A probe with all
 * wires low or all high finds such a gate, however wide it is. */
static bool is_plain(const inq_lut *gate)
{
    return gate->rows <= 2 || memcmp(gate->table + 1, gate->table + 2, gate->rows - 3) == 0;
}

static circuit_census take_census(const inq_lut_network *net, const bool *connected)
{
    circuit_census census = {0};
    for (uint32_t wire = 0; wire < net->size; wire++) {
        const inq_lut *gate = &net->gates[wire];
        if (!connected[wire]) {
            census.idle++;
        } else if (gate->inputs.size == 0) {
            const uint32_t alike = ++census.constants_at[gate->table[0]];
            census.commonest = INQ_MAX(census.commonest, alike);
        } else if (!is_plain(gate)) {
            census.widest = INQ_MAX(census.widest, gate->inputs.size);
        }
    }
    return census;
}

/* Missed gates tend to resemble those that were found, so the quota doubles with each input of the
 * widest. Wires without effect give their share to the others. */
static double quota_for(const circuit_census *census, uint32_t size, uint32_t least)
{
    const uint32_t quota =
        INQ_MIN(inq_general_tuning.least_aims << census->widest, inq_general_tuning.most_aims);
    return (double)INQ_MAX(quota, least) * size / (size - census->idle);
}

/* Inputs mostly rest at one value, so a constant with another is likely a wide gate in disguise. */
static double suspicion(const circuit_census *census, uint8_t value)
{
    return fmin((double)census->commonest / census->constants_at[value],
                inq_general_tuning.most_suspicion);
}

static inq_status choose_rows(inq_aims *aims, uint32_t wire)
{
    const inq_lut_network *net = aims->net;
    const inq_indices *probes = &aims->learner->gates[wire].probes;
    INQ_AUTO inq_value_mask *rivals = NULL;
    INQ_TRY(INQ_NEW(rivals, net->gates[wire].rows));
    for (size_t i = 0; i < probes->size; i++) {
        const inq_value_mask shown = inq_values_shown(aims->learner, probes->at[i], wire);
        rivals[inq_lut_row(net, wire, net->state)] |= inq_mask_below(net->values[wire]) & ~shown;
    }
    INQ_TRY(inq_extremal_rows(net, wire, rivals));
    for (uint32_t row = 0; row < net->gates[wire].rows; row++)
        if (rivals[row])
            INQ_TRY(INQ_PUSH(aims->gates[wire], (inq_aimed_row){row, rivals[row]}));
    return INQ_OK;
}

/* A row wants the literals that its probes have had, which saves searching for impossible ones. A
 * gate with more extremal rows than an AND of its inputs shares an AND's tests among them. */
static inq_status set_quotas(inq_aims *aims, uint32_t wire, const circuit_census *census,
                             uint32_t least, const bool *further)
{
    const inq_lut_network *net = aims->net;
    const inq_indices *probes = &aims->learner->gates[wire].probes;
    const uint32_t fan_in = net->gates[wire].inputs.size;
    double each = quota_for(census, net->size, least);
    each *= fmin(1, (fan_in + 1) / (double)INQ_MAX(aims->gates[wire].size, 1));
    double all = each * inq_general_tuning.row_aims;
    if (fan_in == 0) {
        all = each * inq_general_tuning.constant_row_aims *
              suspicion(census, *net->gates[wire].table);
        each *= inq_general_tuning.constant_aims;
    }
    for (size_t i = 0; i < probes->size; i++) {
        const inq_value_mask shown = inq_values_shown(aims->learner, probes->at[i], wire);
        inq_aimed_row *aimed = selected_row(aims, wire);
        if (!aimed || !(aimed->rivals & ~shown))
            continue;
        if (!aimed->wanted)
            INQ_TRY(INQ_NEW(aimed->wanted, aims->literals));
        aimed->tests = (uint32_t)all;
        for (uint32_t other = 0; other < net->size; other++)
            if (further[other] && aims->learner->experiment[other] != INQ_FREE)
                aimed->wanted[inq_lut_literal(net, other, net->state[other])] =
                    (uint16_t)fmin(2 * each / net->values[other], UINT16_MAX);
    }
    return INQ_OK;
}

inq_status inq_aims_init(inq_aims *aims, inq_circuit_learner *learner, const bool *connected,
                         uint32_t least)
{
    inq_lut_network *net = &learner->hypothesis;
    const circuit_census census = take_census(net, connected);
    INQ_AUTO bool *further = NULL;
    *aims = (inq_aims){learner, net, .literals = net->first_literal[net->size]};
    INQ_TRY(INQ_NEW(aims->gates, net->size));
    INQ_TRY(INQ_NEW(aims->shown, net->size));
    INQ_TRY(INQ_NEW(aims->holds, aims->literals));
    INQ_TRY(INQ_NEW(further, net->size));
    for (uint32_t wire = 0; wire < net->size; wire++) {
        if (!connected[wire])
            continue;
        inq_inputs_further(learner, wire, further);
        INQ_TRY(choose_rows(aims, wire));
        INQ_TRY(set_quotas(aims, wire, &census, least, further));
    }
    return count_old_tests(aims);
}

void inq_aims_clear(inq_aims *aims)
{
    for (uint32_t wire = 0; aims->gates && wire < aims->net->size; wire++) {
        for (size_t i = 0; i < aims->gates[wire].size; i++)
            inq_free(aims->gates[wire].at[i].wanted);
        inq_free(aims->gates[wire].at);
    }
    INQ_FREE(aims->gates, aims->shown, aims->holds);
}
