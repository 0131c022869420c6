/* A test that may be flaky. It fails at one rate before the culprit, and at a higher one from there
 * on. Neither is known, so the likelihood is summed over a grid of both. */
#include "base/memory.h"
#include "bisect/model.h"
#include "bisect/tuning.h"

#include <math.h>

enum {
    HIDDEN_RATES = INQ_COUNT_OF(inq_hidden_rates),
    SPURIOUS_RATES = INQ_COUNT_OF(inq_spurious_rates),
    FLAT_RATES = INQ_COUNT_OF(inq_flat_rates)
};

/* Gives each rate's prior times the likelihood of so many hits and misses. They are scaled so that
 * the largest is 1, and the logarithm of that scale is returned. */
static double weigh(const inq_rate_prior *rates, size_t size, double hits, double misses,
                    double *weights)
{
    double most = -INFINITY;
    for (size_t i = 0; i < size; i++) {
        weights[i] =
            log(rates[i].prior) + hits * log(rates[i].rate) + misses * log1p(-rates[i].rate);
        most = fmax(most, weights[i]);
    }
    for (size_t i = 0; i < size; i++)
        weights[i] = exp(weights[i] - most);
    return most;
}

inq_explanation inq_rates_explain(const inq_observation *readings, size_t size)
{
    double counts[2][2] = {{0}}; /* by side, and by answer */
    for (size_t i = 0; i < size; i++)
        counts[readings[i].is_after][readings[i].value != 0]++;
    double after[HIDDEN_RATES], before[SPURIOUS_RATES];
    const double scale =
        weigh(inq_hidden_rates, HIDDEN_RATES, counts[1][0], counts[1][1], after) +
        weigh(inq_spurious_rates, SPURIOUS_RATES, counts[0][1], counts[0][0], before);

    double total = 0x1p-1000, hidden = 0, spurious = 0; /* not 0, since all weights may underflow */
    for (size_t h = 0; h < HIDDEN_RATES; h++) {
        for (size_t s = 0; s < SPURIOUS_RATES; s++) {
            const double hides = inq_hidden_rates[h].rate, strikes = inq_spurious_rates[s].rate;
            if (1 - hides < inq_bisect_tuning.least_ratio * strikes)
                break;
            const bool is_both = hides >= inq_bisect_tuning.often_hidden && s > 0;
            const double weight = after[h] * before[s] * (is_both ? inq_bisect_tuning.both : 1);
            total += weight;
            hidden += weight * hides;
            spurious += weight * strikes;
        }
    }
    return (inq_explanation){scale + log(total), hidden / total, spurious / total};
}

double inq_rates_explain_flat(const inq_observation *readings, size_t size)
{
    double failures = 0, weights[FLAT_RATES], total = 0;
    for (size_t i = 0; i < size; i++)
        failures += readings[i].value;
    const double scale =
        weigh(inq_flat_rates, FLAT_RATES, failures, (double)size - failures, weights);
    for (size_t i = 0; i < FLAT_RATES; i++)
        total += weights[i];
    return scale + log(total);
}
