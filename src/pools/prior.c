/* The parameters are few and each is one number, so they are drawn from grids. */
#include "pools/prior.h"

#include "pools/tuning.h"

#include <math.h>

enum {
    GRID = 32
};

size_t inq_pools_draw(const double *weights, size_t size, double total, inq_random *random)
{
    double left = inq_random_real(random) * total;
    size_t index = 0;
    while (index + 1 < size && (left -= weights[index]) >= 0)
        index++;
    return index;
}

/* Draws a chance after so many `hits` and `misses`. Its prior is even in the log-odds, but for a
 * factor exp(-decay chance), and a pull towards `partner` unless that is 0. */
static double draw_chance(double hits, double misses, double decay, double partner,
                          inq_random *random)
{
    const double least = inq_pools_tuning.least_rate, step = pow(10 / least, 1.0 / (GRID - 1));
    double chances[GRID], weights[GRID], best = -INFINITY, total = 0, odds = least;
    for (size_t i = 0; i < GRID; i++) {
        const double chance = chances[i] = odds / (1 + odds);
        weights[i] = hits * log(chance) + misses * log(1 - chance) - decay * chance;
        if (partner > 0)
            weights[i] -= inq_pools_tuning.rate_coupling * fabs(log(chance / partner));
        best = fmax(best, weights[i]);
        odds *= step;
    }
    for (size_t i = 0; i < GRID; i++)
        total += weights[i] = exp(weights[i] - best);
    return chances[inq_pools_draw(weights, GRID, total, random)];
}

void inq_pools_noise_resample(inq_pools_noise *noise, const inq_pools_misfit *misfit, bool counts,
                              inq_random *random)
{
    for (int loaded = 0; loaded < 2; loaded++)
        noise->rate[loaded] =
            draw_chance(misfit->wrong[loaded] + inq_pools_tuning.prior_errors,
                        misfit->all[loaded] - misfit->wrong[loaded], inq_pools_tuning.rate_decay,
                        noise->rate[!loaded], random);
    if (counts)
        noise->spread =
            draw_chance(misfit->excess + 1, misfit->wrong[0] + misfit->wrong[1] + 1, 0, 0, random);
}

/* The log-probability that the urn gives these degrees. */
static double fit_of_shape(const inq_pools_prior *prior, double shape)
{
    double fit = 0, urn = prior->items * shape;
    for (uint32_t item = 0; item < prior->items; item++)
        for (uint32_t k = 0; k < prior->degree[item]; k++)
            fit += log((shape + k) / urn++);
    return fit;
}

void inq_pools_prior_resample(inq_pools_prior *prior, inq_random *random)
{
    const double proposed = prior->shape * exp(inq_random_real(random) - 0.5);
    if (proposed >= inq_pools_tuning.least_shape && proposed <= inq_pools_tuning.most_shape &&
        log(inq_random_real(random)) <
            fit_of_shape(prior, proposed) - fit_of_shape(prior, prior->shape))
        prior->shape = proposed;
    if (prior->heavier > 0)
        prior->heavier =
            draw_chance((double)prior->extra_weight, prior->singles + prior->pairs, 0, 0, random);
}
