/* A number that has one level before the culprit and another from there on.
 *
 * Timings have outliers, so the noise is Student's t. Its scale and the two levels are fitted by
 * expectation-maximisation, and integrated out by Laplace's approximation. A few numbers may also
 * stray to the other level, so that no single one decides, however large the step. Positive numbers
 * are compared by their logarithms, since a slower program also varies more. */
#include "base/memory.h"
#include "bisect/model.h"
#include "bisect/tuning.h"

#include <math.h>
#include <stdlib.h>

enum {
    STRAY_RATES = INQ_COUNT_OF(inq_stray_rates)
};

typedef struct {
    double level[2], count[2]; /* by side */
    double noise;
} fit;

static int compare_readings(const void *a, const void *b)
{
    const inq_observation *x = a, *y = b;
    return x->value != y->value ? INQ_ORDER(x->value, y->value) : INQ_ORDER(x->item, y->item);
}

double inq_levels_prepare(inq_observation *readings, size_t size, bool is_erratic)
{
    qsort(readings, size, sizeof *readings, compare_readings);
    const double least = readings[0].value;
    const double largest = fmax(fabs(least), fabs(readings[size - 1].value));
    double gap = INFINITY;
    for (size_t i = 0; i < size; i++) {
        const double value = readings[i].value;
        readings[i].scaled = least > 0 ? log(value) : largest > 0 ? value / largest : 0;
        if (i > 0 && readings[i].scaled > readings[i - 1].scaled)
            gap = fmin(gap, readings[i].scaled - readings[i - 1].scaled);
    }
    const double share =
        is_erratic ? inq_bisect_tuning.rounding_noise : inq_bisect_tuning.exact_noise;
    return isinf(gap) ? 1 : fmax(share * gap, 1e-15);
}

/* ---- Medians ---- */

/* The readings of one item, or of one side if `item` is INQ_NONE. */
typedef struct {
    uint32_t item;
    bool is_after;
} selection;

static bool is_selected(const inq_observation *reading, selection chosen)
{
    return chosen.item == INQ_NONE ? reading->is_after == chosen.is_after
                                   : reading->item == chosen.item;
}

/* The mean of the two in the middle, which may be one. Also counts them all. */
static inq_observation median(const inq_observation *readings, size_t size, selection chosen,
                              double *count)
{
    size_t all = 0;
    for (size_t i = 0; i < size; i++)
        all += is_selected(&readings[i], chosen);
    *count = (double)all;
    inq_observation middle = {.value = all ? 0 : NAN};
    for (size_t i = 0, rank = 0; i < size; i++) {
        if (!is_selected(&readings[i], chosen))
            continue;
        const double share = ((rank == (all - 1) / 2) + (rank == all / 2)) / 2.0;
        middle.value += share * readings[i].value;
        middle.scaled += share * readings[i].scaled;
        rank++;
    }
    return middle;
}

/* ---- Fitting ---- */

static double squared(double x)
{
    return x * x;
}

static void improve(fit *f, const inq_observation *readings, size_t size, double least_noise)
{
    const double degrees = inq_bisect_tuning.degrees;
    double weights[2] = {0}, shifts[2] = {0}, squares = 0;
    for (size_t i = 0; i < size; i++) {
        const bool side = readings[i].is_after;
        const double residual = readings[i].scaled - f->level[side];
        const double weight = (degrees + 1) / (degrees + squared(residual / f->noise));
        weights[side] += weight;
        shifts[side] += weight * residual;
        squares += weight * squared(residual);
    }
    double freedom = weights[0] + weights[1];
    for (int side = 0; side < 2; side++) {
        if (f->count[side] > 0) {
            f->level[side] += shifts[side] / weights[side];
            freedom--;
        }
    }
    f->noise = fmax(sqrt(squares / fmax(freedom, 1)), least_noise);
}

static fit fit_levels(const inq_observation *readings, size_t size, double least_noise)
{
    fit f = {0};
    for (int side = 0; side < 2; side++)
        f.level[side] = median(readings, size, (selection){INQ_NONE, side}, &f.count[side]).scaled;
    for (size_t i = 0; i < size; i++)
        f.noise += fabs(readings[i].scaled - f.level[readings[i].is_after]) / (double)size;
    f.noise = fmax(f.noise, least_noise);
    for (uint32_t step = 0; step < inq_bisect_tuning.fit_steps; step++)
        improve(&f, readings, size, least_noise);
    return f;
}

/* Up to a constant. */
static double log_density(const fit *f, const inq_observation *reading, bool side)
{
    const double degrees = inq_bisect_tuning.degrees;
    const double deviation = (reading->scaled - f->level[side]) / f->noise;
    return -(degrees + 1) / 2 * log1p(squared(deviation) / degrees);
}

static double normal_below(double z)
{
    return erfc(-z / M_SQRT2) / 2;
}

/* What one side's log-likelihood gains if its readings may stray, and how often they then do. */
static double allow_strays(const fit *f, const inq_observation *readings, size_t size, bool side,
                           double *rate)
{
    double gains[STRAY_RATES] = {0}, most = -INFINITY, total = 0, strays = 0;
    for (size_t i = 0; i < size; i++) {
        if (readings[i].is_after != side)
            continue;
        const double ratio =
            exp(log_density(f, &readings[i], !side) - log_density(f, &readings[i], side));
        for (size_t k = 0; k < STRAY_RATES; k++)
            gains[k] += log1p(inq_stray_rates[k].rate * (ratio - 1));
    }
    for (size_t k = 0; k < STRAY_RATES; k++)
        most = fmax(most, gains[k]);
    for (size_t k = 0; k < STRAY_RATES; k++) {
        const double weight = inq_stray_rates[k].prior * exp(gains[k] - most);
        total += weight;
        strays += weight * inq_stray_rates[k].rate;
    }
    *rate = strays / total;
    return most + log(total);
}

/* The prior's share of the steps that fit about as well as this one. Steps too small to locate have
 * none, so that the evidence for no step can grow quickly too. */
static double log_step_prior(const fit *f, double step)
{
    const double least = inq_bisect_tuning.least_step, tail = inq_bisect_tuning.step_tail;
    const double error = sqrt((inq_bisect_tuning.degrees + 3) / (inq_bisect_tuning.degrees + 1) *
                              (1 / f->count[0] + 1 / f->count[1]));
    const double typical = fmax(step, fmax(least, error));
    const double density = tail / 2 / typical * pow(least / typical, tail);
    const double allowed =
        normal_below((step - least) / error) + normal_below((-step - least) / error);
    return log(sqrt(2 * M_PI) * error * density * allowed);
}

inq_explanation inq_levels_explain(const inq_observation *readings, size_t size, double least_noise)
{
    const fit f = fit_levels(readings, size, least_noise);
    inq_explanation made = {(1 - (double)size) * log(f.noise), 0.5, 0.5};
    for (size_t i = 0; i < size; i++)
        made.log_likelihood += log_density(&f, &readings[i], readings[i].is_after);
    if (f.count[0] == 0 || f.count[1] == 0)
        return made;

    const double step = fabs(f.level[1] - f.level[0]) / f.noise;
    made.log_likelihood += log_step_prior(&f, step) +
                           allow_strays(&f, readings, size, true, &made.hidden) +
                           allow_strays(&f, readings, size, false, &made.spurious);
    made.hidden = fmax(made.hidden, normal_below(-step / 2));
    made.spurious = fmax(made.spurious, normal_below(-step / 2));
    return made;
}

/* ---- The step in the user's units ---- */

/* The standard deviation of one side, by its quartiles. */
static double deviation_of(const inq_observation *readings, size_t size, bool side, double count)
{
    const size_t last = (size_t)count - 1, outer = (size_t)count / 4;
    double range = 0;
    for (size_t i = 0, rank = 0; i < size; i++) {
        if (readings[i].is_after != side)
            continue;
        range += ((rank == last - outer) - (rank == outer)) * readings[i].value;
        rank++;
    }
    return range / 1.349;
}

/* Whether all readings of an item lie beyond the margin of a level, and in one direction. */
static bool is_off_level(const inq_observation *readings, size_t size, uint32_t item, double level,
                         double margin)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < size; i++) {
        if (readings[i].item == item) {
            least = fmin(least, readings[i].value);
            most = fmax(most, readings[i].value);
        }
    }
    return least > level + margin || most < level - margin;
}

inq_shift inq_levels_step(const inq_observation *readings, size_t size, uint32_t first,
                          uint32_t last)
{
    double counts[2], unused, variance = 0, noise = INFINITY;
    inq_shift step = {
        .before = median(readings, size, (selection){INQ_NONE, false}, &counts[0]).value,
        .after = median(readings, size, (selection){INQ_NONE, true}, &counts[1]).value,
        .first = median(readings, size, (selection){first}, &unused).value,
        .last = median(readings, size, (selection){last}, &unused).value,
    };
    for (int side = 0; side < 2; side++) {
        const double deviation = deviation_of(readings, size, side, counts[side]);
        variance += M_PI_2 * squared(deviation) / counts[side]; /* as for any median */
        noise = fmin(noise, deviation); /* another step would pass for noise on its side */
    }
    step.error = sqrt(variance);
    const double margin = inq_bisect_tuning.partial_noise * noise +
                          inq_bisect_tuning.partial_share * fabs(step.after - step.before);
    step.is_partial = is_off_level(readings, size, first, step.before, margin) ||
                      is_off_level(readings, size, last, step.after, margin);
    return step;
}
