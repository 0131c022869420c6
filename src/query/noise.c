#include "query/noise.h"

#include "base/memory.h"
#include "query/tuning.h"

#include <math.h>

double inq_noise_log_odds(const inq_noise *noise, bool truth, uint32_t agreeing, uint32_t others)
{
    const double own = inq_noise_rate(noise, truth), other = inq_noise_rate(noise, !truth);
    return agreeing * log((1 - own) / other) + others * log(own / (1 - other));
}

uint32_t inq_noise_shortfall(const inq_noise *noise, bool truth, uint32_t lead, double risk)
{
    if (!noise->erratic)
        return 0;
    const double missing = -log(risk) - inq_noise_log_odds(noise, truth, lead, 0);
    const double each = inq_noise_log_odds(noise, truth, 1, 0);

    /* The limit keeps an estimate near one half from ordering a flood of repeats at once. */
    const double most = 8;
    return missing <= 0 ? 0 : (uint32_t)(each * most > missing ? ceil(missing / each) : most);
}

/* ---- Estimating the rates ----
 * Each question has a true answer, and its answers are wrong at that truth's rate. Expectation
 * maximisation finds the likeliest rates without taking any truth for known (Dawid and Skene,
 * 1979). Repeats that stop once a verdict is reached do not bias a likelihood. */

typedef struct {
    inq_noise_fit fit;
    double share;         /* of the questions without a chance of their own, where yes is true */
    double log_posterior; /* of the rates before the last step, up to a constant */
} mixture;

static double log_prior(const double rate[2])
{
    return inq_query_tuning.false_yes_prior * log(rate[false]) +
           inq_query_tuning.true_no_prior * log1p(-rate[false]) +
           inq_query_tuning.false_no_prior * log(rate[true]) +
           inq_query_tuning.true_yes_prior * log1p(-rate[true]);
}

static void maximise(inq_noise_fit *fit)
{
    const double wrong[] = {inq_query_tuning.false_yes_prior, inq_query_tuning.false_no_prior};
    const double right[] = {inq_query_tuning.true_no_prior, inq_query_tuning.true_yes_prior};
    for (int truth = 0; truth < 2; truth++)
        fit->rate[truth] = (fit->counts.wrong[truth] + wrong[truth]) /
                           (fit->counts.all[truth] + wrong[truth] + right[truth]);

    /* If the two truths could answer alike, no number of repeats would tell them apart. */
    const double odds = inq_query_tuning.least_odds_ratio * fit->rate[0] / (1 - fit->rate[0]);
    fit->rate[true] = fmin(fit->rate[true], fmin(1 / (1 + odds), inq_query_tuning.most_false_no));
}

static mixture step(const mixture *from, const inq_tally *tallies, size_t size)
{
    const double *rate = from->fit.rate;
    const double log_yes[] = {log(rate[false]), log1p(-rate[true])};
    const double log_no[] = {log1p(-rate[false]), log(rate[true])};
    mixture to = {.log_posterior = log_prior(rate)};
    double open = 2 * inq_query_tuning.share_prior, open_yes = inq_query_tuning.share_prior;
    for (const inq_tally *t = tallies; t < tallies + size; t++) {
        const double chance = t->chance > 0 ? t->chance : from->share;
        const double if_no = log1p(-chance) + t->yes * log_yes[false] + t->no * log_no[false];
        const double if_yes = log(chance) + t->yes * log_yes[true] + t->no * log_no[true];
        const double either = fmax(if_no, if_yes) + log1p(exp(-fabs(if_no - if_yes)));
        const double yes = t->questions * exp(if_yes - either), no = t->questions - yes;
        to.log_posterior += t->questions * either;
        to.fit.counts.all[true] += yes * (t->yes + t->no);
        to.fit.counts.all[false] += no * (t->yes + t->no);
        to.fit.counts.wrong[true] += yes * t->no;
        to.fit.counts.wrong[false] += no * t->yes;
        open += t->chance > 0 ? 0 : t->questions;
        open_yes += t->chance > 0 ? 0 : yes;
    }
    to.share = open_yes / open;
    maximise(&to.fit);
    return to;
}

/* A question that is answered yes now and then may be one of either truth, so the likelihood can
 * have a peak for each. The search starts near both, and never from an earlier estimate. */
inq_noise_fit inq_noise_estimate(const inq_tally *tallies, size_t size)
{
    static const double starts[][2] = {{0.02, 0.5}, {0.4, 0.05}};
    mixture best = {.log_posterior = -INFINITY};
    for (size_t i = 0; i < INQ_COUNT_OF(starts); i++) {
        mixture now = {{{starts[i][0], starts[i][1]}}, .share = 0.5, .log_posterior = -INFINITY};
        double gain = INFINITY;
        for (uint32_t steps = 0;
             steps < inq_query_tuning.most_fit_steps && gain > inq_query_tuning.least_fit_gain;
             steps++) {
            const mixture next = step(&now, tallies, size);
            gain = fabs(next.log_posterior - now.log_posterior);
            now = next;
        }
        best = now.log_posterior > best.log_posterior ? now : best;
    }
    return best.fit;
}

static double log_likelihood(double yes, double all)
{
    return yes > 0 && yes < all ? yes * log(yes / all) + (all - yes) * log1p(-yes / all) : 0;
}

double inq_noise_contrast(const inq_noise *noise)
{
    const double *all = noise->fit.counts.all, *wrong = noise->fit.counts.wrong;
    const double yes[] = {wrong[false], all[true] - wrong[true]};
    return log_likelihood(yes[0], all[0]) + log_likelihood(yes[1], all[1]) -
           log_likelihood(yes[0] + yes[1], all[0] + all[1]);
}
