/* Query by committee, as a covering problem. Thousands of candidates are simulated under the best
 * network and under each sample. A doubt is one wire on which one sample differs, and each
 * candidate tests some doubts. The candidate that tests most is taken, the doubts that it tests
 * lose weight, and so on. Some experiments stay random, for the errors that all samples share. */
#include "circuit/network/design.h"

#include <math.h>
#include <string.h>

static bool is_limited(const inq_network_designer *d, uint32_t wire, unsigned limit)
{
    return d->limits && d->limits[wire] & limit;
}

inq_status inq_network_designer_init(inq_network_designer *d, uint32_t wires,
                                     const inq_network_options *options, uint64_t seed)
{
    *d = (inq_network_designer){wires, .limits = options->limits, .random = inq_random_from(seed)};
    uint32_t fixable = 0;
    for (uint32_t wire = 0; wire < wires; wire++) {
        const size_t before = d->settings.size;
        if (!is_limited(d, wire, INQ_NEVER_0))
            INQ_TRY(INQ_PUSH(d->settings, 2 * wire));
        if (!is_limited(d, wire, INQ_NEVER_1))
            INQ_TRY(INQ_PUSH(d->settings, 2 * wire + 1));
        fixable += d->settings.size > before;
    }
    d->dealt = d->settings.size;

    /* A wire that is fixed shows nothing of its rule. */
    const uint32_t allowed = options->max_fixed ? options->max_fixed : inq_network_tuning.max_fixed;
    d->most_fixed = INQ_MIN(INQ_MIN(allowed, fixable), INQ_MAX(wires - 1, 1));
    d->usual_fixed = INQ_MIN(d->most_fixed, (wires + 1) / 2);
    INQ_TRY(INQ_NEW(d->yields, 2 * (size_t)wires));
    return INQ_NEW(d->row, wires);
}

void inq_network_designer_clear(inq_network_designer *d)
{
    INQ_FREE(d->settings.at, d->row, d->yields);
}

void inq_network_designer_hear(inq_network_designer *d, const uint8_t *fixed, uint32_t readings)
{
    d->yield = (inq_yield){d->yield.experiments + 1, d->yield.readings + readings};
    for (uint32_t wire = 0; wire < d->wires; wire++) {
        if (fixed[wire] == INQ_NO_LEVEL)
            continue;
        d->yields[2 * wire + fixed[wire]].experiments++;
        d->yields[2 * wire + fixed[wire]].readings += readings;
    }
}

/* The readings to expect of `row`, against those of an average experiment. Doubts last longest
 * where nothing can be read, as when a knock-out is lethal, and would otherwise draw every round
 * there. */
static double expected_yield(const inq_network_designer *d)
{
    const double mean = (d->yield.readings + 1) / (d->yield.experiments + 1);
    double yield = 1;
    for (uint32_t wire = 0; wire < d->wires; wire++) {
        if (d->row[wire] == INQ_NO_LEVEL)
            continue;
        const inq_yield own = d->yields[2 * wire + d->row[wire]];
        yield *= (own.readings / mean + 1) / (own.experiments + 1);
    }
    return yield;
}

/* Fills `row` with a random experiment. */
static void deal(inq_network_designer *d, bool varies_size)
{
    uint32_t size = d->usual_fixed;
    if (varies_size && size > 0)
        size = 1 + inq_random_below(&d->random, d->most_fixed);
    memset(d->row, INQ_NO_LEVEL, d->wires);
    while (size > 0) {
        if (d->dealt == d->settings.size) {
            inq_random_shuffle(&d->random, d->settings.at, d->settings.size);
            d->dealt = 0;
        }
        const uint32_t literal = d->settings.at[d->dealt++];
        if (d->row[literal / 2] == INQ_NO_LEVEL) {
            d->row[literal / 2] = literal % 2;
            size--;
        }
    }
}

/* ---- Doubts ---- */

typedef struct {
    double weight;
    uint32_t tests;
} network_doubt;

typedef struct {
    inq_perturbations candidates;
    size_t blocks;
    INQ_ARRAY(network_doubt) doubts;
    INQ_ARRAY(inq_slice) tested_by; /* `blocks` for each doubt */
    double *merits, *yields;        /* of each candidate */
} doubt_table;

static void doubt_table_clear(doubt_table *t)
{
    inq_perturbations_clear(&t->candidates);
    INQ_FREE(t->doubts.at, t->tested_by.at, t->merits, t->yields);
}

static void add_merit(const doubt_table *t, size_t doubt, double merit)
{
    for (size_t i = 0; i < t->blocks * INQ_SLICE_WORDS; i++) {
        uint64_t word =
            t->tested_by.at[doubt * t->blocks + i / INQ_SLICE_WORDS][i % INQ_SLICE_WORDS];
        for (; word; word &= word - 1)
            t->merits[i * 64 + (size_t)__builtin_ctzll(word)] += merit;
    }
}

static inq_status add_doubt(doubt_table *t, uint32_t wire, const inq_slice *best,
                            const inq_slice *sample)
{
    const size_t first = t->doubts.size * t->blocks;
    bool is_tested = false;
    INQ_TRY(INQ_RESIZE(t->tested_by, first + t->blocks));
    for (size_t block = 0; block < t->blocks; block++) {
        const size_t at = block * inq_outcome_size(t->candidates.wires) + 2 * (size_t)wire;
        t->tested_by.at[first + block] = (best[at] ^ sample[at]) | (best[at + 1] ^ sample[at + 1]);
        is_tested |= inq_slice_any(&t->tested_by.at[first + block]);
    }
    if (!is_tested)
        return INQ_OK;
    add_merit(t, t->doubts.size, 1);
    return INQ_PUSH(t->doubts, (network_doubt){.weight = 1});
}

static inq_status find_doubts(inq_network_designer *d, const inq_ensemble *ensemble, doubt_table *t)
{
    INQ_AUTO_CLEAR(inq_trials_clear) inq_trials trials = {d->wires};
    INQ_AUTO_CLEAR(inq_dynamics_clear) inq_dynamics dynamics = {0};
    INQ_AUTO inq_slice *best = NULL, *sample = NULL;
    INQ_TRY(inq_trials_add(&trials, &t->candidates, 0, t->candidates.size));
    t->blocks = inq_trials_blocks(&trials);
    INQ_TRY(inq_dynamics_init(&dynamics, d->wires));
    INQ_TRY(INQ_NEW(best, t->blocks * inq_outcome_size(d->wires)));
    INQ_TRY(INQ_NEW(sample, t->blocks * inq_outcome_size(d->wires)));
    INQ_TRY(INQ_NEW(t->merits, t->blocks * INQ_SLICE_BITS));
    inq_dynamics_run_all(&dynamics, ensemble->best->rules, &trials, best);
    for (uint32_t i = 0; i < ensemble->sample_count; i++) {
        inq_dynamics_run_all(&dynamics, inq_ensemble_sample(ensemble, i), &trials, sample);
        for (uint32_t wire = 0; wire < d->wires; wire++)
            if (!is_limited(d, wire, INQ_UNREADABLE))
                INQ_TRY(add_doubt(t, wire, best, sample));
    }
    return INQ_OK;
}

static void discount_doubts(doubt_table *t, size_t candidate)
{
    for (size_t i = 0; i < t->doubts.size; i++) {
        network_doubt *doubt = &t->doubts.at[i];
        const inq_slice *tested_by = &t->tested_by.at[i * t->blocks + candidate / INQ_SLICE_BITS];
        if (doubt->weight == 0 || !inq_slice_has(tested_by, candidate))
            continue;
        const bool is_settled = ++doubt->tests == inq_network_tuning.most_tests;
        const double left = is_settled ? 0 : doubt->weight * inq_network_tuning.doubt_left;
        add_merit(t, i, left - doubt->weight);
        doubt->weight = left;
    }
}

/* Takes up to `wanted` of a fresh set of candidates, for as long as they test any doubt. */
static inq_status settle_doubts(inq_network_designer *d, const inq_ensemble *ensemble,
                                size_t wanted, inq_experiment_taker take, void *context,
                                size_t *taken)
{
    INQ_AUTO_CLEAR(doubt_table_clear) doubt_table t = {.candidates.wires = d->wires};
    const size_t size =
        INQ_MIN(inq_network_tuning.candidates, inq_network_tuning.candidates_per_wire * d->wires);
    INQ_TRY(INQ_NEW(t.yields, size));
    for (size_t i = 0; i < size; i++) {
        deal(d, i % inq_network_tuning.varied_share == 0);
        t.yields[i] = expected_yield(d);
        INQ_TRY(inq_perturbations_add(&t.candidates, d->row, NULL));
    }
    INQ_TRY(find_doubts(d, ensemble, &t));
    while (wanted > 0) {
        size_t best = 0;
        for (size_t i = 1; i < size; i++)
            best = t.merits[i] * t.yields[i] > t.merits[best] * t.yields[best] ? i : best;
        if (t.merits[best] < inq_network_tuning.least_merit)
            break;
        bool is_taken = false;
        INQ_TRY(take(context, inq_fixed_row(&t.candidates, best), &is_taken));
        t.merits[best] = -INFINITY;
        if (is_taken)
            discount_doubts(&t, best);
        wanted -= is_taken;
        *taken += is_taken;
    }
    return INQ_OK;
}

inq_status inq_network_design(inq_network_designer *d, const inq_ensemble *ensemble, size_t count,
                              inq_experiment_taker take, void *context)
{
    const size_t aimed =
        ensemble->best ? count - (size_t)(inq_network_tuning.random_share * (double)count) : 0;
    const size_t batch = inq_network_tuning.candidates / inq_network_tuning.candidates_per_choice;
    size_t taken = 0;
    for (size_t planned = 0; planned < aimed && taken == planned; planned += batch)
        INQ_TRY(settle_doubts(d, ensemble, INQ_MIN(batch, aimed - planned), take, context, &taken));
    for (uint32_t refused = 0; taken < count && refused < inq_network_tuning.most_refusals;) {
        bool is_taken = false;
        deal(d, refused > 0);
        INQ_TRY(take(context, d->row, &is_taken));
        taken += is_taken;
        refused = is_taken ? 0 : refused + 1;
    }
    return INQ_OK;
}
