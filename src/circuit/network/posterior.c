#include "circuit/network/posterior.h"

#include "circuit/network/tuning.h"

#include <math.h>

static void price_edges(inq_network_posterior *posterior, const inq_regulations *edges, double cost)
{
    const size_t literals = inq_outcome_size(posterior->trials.wires);
    for (size_t i = 0; edges && i < edges->size; i++) {
        const inq_regulation edge = edges->at[i];
        float *costs = posterior->literal_costs + edge.target * literals + 2 * (size_t)edge.source;
        if (edge.sign & INQ_INHIBITS)
            costs[0] = (float)cost;
        if (edge.sign & INQ_ACTIVATES)
            costs[1] = (float)cost;
    }
}

inq_status inq_network_posterior_init(inq_network_posterior *posterior, uint32_t wires,
                                      const inq_network_options *options)
{
    const size_t literals = inq_outcome_size(wires);
    *posterior = (inq_network_posterior){.trials.wires = wires};
    inq_network_posterior_set_noise(posterior, inq_network_tuning.first_noise);
    INQ_TRY(INQ_NEW(posterior->literal_costs, wires * literals));
    for (size_t i = 0; options->allowed && i < wires * literals; i++)
        posterior->literal_costs[i] = INFINITY;
    price_edges(posterior, options->allowed, 0);
    for (uint32_t wire = 0; wire < wires; wire++) {
        float *costs = posterior->literal_costs + wire * literals;
        uint32_t allowed = 0;
        for (uint32_t literal = 0; literal < 2 * wires; literal++)
            allowed += costs[literal] == 0;
        const float cost = (float)(log(INQ_MAX(allowed, 1)) + inq_network_tuning.literal_cost);
        for (uint32_t literal = 0; literal < 2 * wires; literal++)
            costs[literal] += cost;
        costs[inq_constant_literal(wires, false)] = 0;
        costs[inq_constant_literal(wires, true)] = (float)inq_network_tuning.always_on_cost;
    }
    price_edges(posterior, options->known, inq_network_tuning.known_cost);
    return INQ_OK;
}

void inq_network_posterior_clear(inq_network_posterior *posterior)
{
    inq_trials_clear(&posterior->trials);
    inq_free(posterior->literal_costs);
}

void inq_network_posterior_set_noise(inq_network_posterior *posterior, double noise)
{
    noise = fmin(fmax(noise, inq_network_tuning.least_noise), inq_network_tuning.most_noise);
    posterior->misfit_cost = log((1 - noise) / noise);
}

double inq_rule_cost(const inq_network_posterior *posterior, uint32_t wire,
                     const inq_wire_rule *rule)
{
    double cost = 0;
    for (uint32_t i = 0; i < rule->size; i++)
        if (inq_is_literal(rule->nodes[i]))
            cost += inq_literal_costs(posterior, wire)[rule->nodes[i]];
    return cost;
}

INQ_SLICE_INLINE void count_body(const inq_trials *trials, size_t wire, const inq_slice *outcomes,
                                 inq_wire_tally *tally)
{
    for (size_t block = 0; block < inq_trials_blocks(trials); block++) {
        const inq_wire_trials *seen = inq_trials_block(trials, block) + wire;
        const inq_slice *is = outcomes + block * inq_outcome_size(trials->wires) + 2 * wire;
        const inq_slice read = seen->read[0] | seen->read[1];
        const inq_slice misfits = (seen->read[0] & ~is[0]) | (seen->read[1] & ~is[1]);
        tally->readings += inq_slice_count(&read);
        tally->misfits += inq_slice_count(&misfits);
    }
}

INQ_SLICE_KERNEL(count,
                 (const inq_trials *trials, size_t wire, const inq_slice *outcomes,
                  inq_wire_tally *tally),
                 (trials, wire, outcomes, tally))

inq_wire_tally inq_tally_wire(const inq_trials *trials, uint32_t wire, const inq_slice *outcomes)
{
    inq_wire_tally tally = {0};
    count(trials, wire, outcomes, &tally);
    return tally;
}
