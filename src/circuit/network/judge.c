/* Most readings are the same in most experiments, so the share that a model gets right flatters it.
 * Its score is F1 on the changes instead. A perfect model would still miss the wrong readings, so
 * as many errors as the noise explains are forgiven. What a model fails to explain looks like noise
 * too, so much noise counts only if repeated experiments show it. */
#include "circuit/network/judge.h"

#include "base/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The commoner of the wire's readings. */
static bool usual_value(const inq_trials *trials, uint32_t wire)
{
    uint32_t counts[2] = {0};
    for (size_t block = 0; block < inq_trials_blocks(trials); block++)
        for (int value = 0; value < 2; value++)
            counts[value] += inq_slice_count(&inq_trials_block(trials, block)[wire].read[value]);
    return counts[1] > counts[0];
}

static void tally_slice(const inq_wire_trials *seen, const inq_slice *is, bool usual,
                        inq_forecast *forecast)
{
    const inq_slice kept = seen->read[usual], changed = seen->read[!usual];
    const inq_slice kept_right = kept & is[usual], changed_right = changed & is[!usual];
    forecast->readings += inq_slice_count(&kept) + inq_slice_count(&changed);
    forecast->right += inq_slice_count(&kept_right) + inq_slice_count(&changed_right);
    forecast->changes += inq_slice_count(&changed);
    forecast->changes_right += inq_slice_count(&changed_right);
}

inq_status inq_forecast_experiments(const inq_ensemble *ensemble, const inq_perturbations *list,
                                    size_t first, size_t end, inq_forecast *forecast)
{
    INQ_AUTO_CLEAR(inq_trials_clear) inq_trials trials = {list->wires};
    INQ_AUTO_CLEAR(inq_dynamics_clear) inq_dynamics dynamics = {0};
    INQ_AUTO inq_slice *outcomes = NULL;
    const size_t width = inq_outcome_size(list->wires);
    INQ_TRY(inq_trials_add(&trials, list, first, end));
    INQ_TRY(inq_dynamics_init(&dynamics, list->wires));
    INQ_TRY(INQ_NEW(outcomes, inq_trials_blocks(&trials) * width));
    inq_dynamics_run_all(&dynamics, ensemble->best->rules, &trials, outcomes);
    forecast->experiments = end - first;
    for (uint32_t wire = 0; wire < list->wires; wire++) {
        const bool usual = usual_value(&ensemble->posterior.trials, wire);
        for (size_t block = 0; block < inq_trials_blocks(&trials); block++)
            tally_slice(inq_trials_block(&trials, block) + wire,
                        outcomes + block * width + 2 * (size_t)wire, usual, forecast);
    }
    return INQ_OK;
}

/* ---- The noise ---- */

/* What the repeated experiments say of the noise. It owes nothing to the model. */
typedef struct {
    double most;     /* that they leave room for */
    double credible; /* that their differences support, or that any assay may have */
} noise_bounds;

static inq_status bound_noise(const inq_perturbations *list, noise_bounds *bounds)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table distinct = {0};
    INQ_AUTO size_t *latest = NULL; /* one more than the last row of each */
    INQ_TRY(INQ_NEW(latest, list->size));
    double compared = 0, differing = 0;
    for (size_t row = 0; row < list->size; row++) {
        uint32_t number;
        INQ_TRY(inq_table_add(&distinct, inq_fixed_row(list, row), list->wires, &number));
        const size_t earlier = latest[number];
        latest[number] = row + 1;
        if (earlier == 0)
            continue;
        const uint8_t *a = inq_read_row(list, earlier - 1), *b = inq_read_row(list, row);
        for (uint32_t wire = 0; wire < list->wires; wire++) {
            const bool counts = a[wire] != INQ_NO_LEVEL && b[wire] != INQ_NO_LEVEL &&
                                inq_fixed_row(list, row)[wire] == INQ_NO_LEVEL;
            compared += counts;
            differing += counts && a[wire] != b[wire];
        }
    }
    const double wrong = differing / 2 + 2 * sqrt(differing / 2);
    bounds->most = compared > 0 ? (wrong + 3) / compared : 1;
    bounds->credible = fmax(wrong / fmax(compared, 1), inq_network_tuning.unproved_noise);
    return INQ_OK;
}

static int compare_misfit_rates(const void *first, const void *second)
{
    const inq_wire_tally *a = first, *b = second;
    return INQ_ORDER((uint64_t)a->misfits * b->readings, (uint64_t)b->misfits * a->readings);
}

/* Whether so many misfits would be far too many at this rate. */
static bool is_misfit(inq_wire_tally tally, double rate)
{
    const double expected = rate * tally.readings;
    return tally.misfits > expected + inq_network_tuning.misfit_deviations * sqrt(expected + 1);
}

/* The rate of misfits among the wires that do not stand out from the better ones. */
static inq_status estimate_noise(const inq_ensemble *ensemble, double *noise)
{
    const inq_trials *trials = &ensemble->posterior.trials;
    INQ_AUTO inq_wire_tally *tallies = NULL;
    INQ_TRY(INQ_NEW(tallies, trials->wires));
    size_t size = 0;
    for (uint32_t wire = 0; wire < trials->wires; wire++) {
        tallies[size] = inq_tally_wire(trials, wire, ensemble->best->outcomes);
        size += tallies[size].readings > 0;
    }
    qsort(tallies, size, sizeof *tallies, compare_misfit_rates);
    double misfits = 0, readings = 0;
    *noise = 0;
    for (size_t i = 0; i < size && (2 * i < size || !is_misfit(tallies[i], *noise)); i++) {
        misfits += tallies[i].misfits;
        readings += tallies[i].readings;
        *noise = misfits / readings;
    }
    return INQ_OK;
}

/* ---- The verdict ---- */

/* Of the latest forecasts, as far back as it takes to have a fair part of the experiments. */
static double score_forecasts(const inq_network_summary *summary, double noise)
{
    double hits = 0, errors = 0, readings = 0;
    uint64_t experiments = 0;
    for (size_t i = summary->forecasts_size;
         i-- > 0 && experiments * inq_network_tuning.judged_share < summary->experiments;) {
        const inq_forecast *forecast = &summary->forecasts[i];
        experiments += forecast->experiments;
        hits += (double)forecast->changes_right;
        readings += (double)forecast->readings;
        errors += (double)(forecast->readings - forecast->right);
    }
    return hits > 0 ? 2 * hits / (2 * hits + fmax(0, errors - noise * readings)) : 0;
}

inq_status inq_judge_network(const inq_ensemble *ensemble, const inq_perturbations *list,
                             inq_network_summary *summary)
{
    noise_bounds bounds;
    INQ_TRY(bound_noise(list, &bounds));
    INQ_TRY(estimate_noise(ensemble, &summary->noise));
    summary->noise = fmin(summary->noise, bounds.most);
    summary->score = score_forecasts(summary, fmin(summary->noise, bounds.credible));
    summary->poor = summary->score < inq_network_tuning.poor_score ||
                    summary->noise > inq_network_tuning.most_noise;
    INQ_TRY(INQ_NEW(summary->misfit, list->wires));
    for (uint32_t wire = 0; wire < list->wires; wire++) {
        const inq_wire_tally tally =
            inq_tally_wire(&ensemble->posterior.trials, wire, ensemble->best->outcomes);
        summary->readings += tally.readings;
        summary->misfits += tally.misfits;
        if (is_misfit(tally, summary->noise))
            summary->misfit[summary->misfit_size++] = wire;
    }
    return INQ_OK;
}

/* ---- A dead black box ---- */

typedef struct {
    double read, contrary;
} fixed_readings;

static fixed_readings count_fixed(const inq_perturbations *list, size_t first, size_t end)
{
    fixed_readings counts = {0};
    for (size_t i = first * list->wires; i < end * list->wires; i++) {
        const bool is_read = list->fixed[i] != INQ_NO_LEVEL && list->read[i] != INQ_NO_LEVEL;
        counts.read += is_read;
        counts.contrary += is_read && list->fixed[i] != list->read[i];
    }
    return counts;
}

bool inq_fixing_shows(const inq_perturbations *list, size_t first)
{
    const fixed_readings counts = count_fixed(list, first, list->size);
    return counts.contrary < inq_network_tuning.most_noise * counts.read;
}

/* The evidence is how rare that answer was before, and how rarely fixed wires were read wrong. */
inq_status inq_judge_streak(const inq_perturbations *list, size_t first, uint64_t *doubtful)
{
    const uint8_t *last = inq_read_row(list, list->size - 1);
    size_t start = list->size - 1, earlier = 0;
    while (start > first && memcmp(inq_read_row(list, start - 1), last, list->wires) == 0)
        start--;
    for (size_t row = first; row < start; row++)
        earlier += memcmp(inq_read_row(list, row), last, list->wires) == 0;
    const size_t length = list->size - start;
    const fixed_readings before = count_fixed(list, first, start);
    const double evidence =
        (double)(length - 1) * log((double)(start - first + 2) / (double)(earlier + 1)) +
        count_fixed(list, start, list->size).contrary *
            log((before.read + 2) / (before.contrary + 1));
    if (length < inq_network_tuning.least_streak || evidence < inq_network_tuning.death_evidence)
        return INQ_OK;
    *doubtful = length;
    return INQ_FAIL_OPTION(INQ_BOX_BROKE, "reliable",
                           "the black box's %s%zu answers were all alike, whichever wires were "
                           "fixed; it seems %s. If it is right, promise that its answers are true",
                           start == first ? "" : "last ", length,
                           start == first ? "to be dead, or to ignore its arguments"
                                          : "to have died, or to keep state between questions");
}
