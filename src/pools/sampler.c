/* Gibbs sampling, after annealing from no findings.
 *
 * A sweep draws each term's weight given the others. That seldom moves between two terms that
 * explain the same pools, so it then lets each finding move to any term that shares one of its
 * pools. Last it draws the rates of error and the prior's parameters.
 *
 * The tally gets the conditional probabilities of each draw, and not only their outcomes (Rao and
 * Blackwell), so a hundred samples can show a doubt of one in a million. */
#include "pools/sampler.h"

#include <inquest/pools.h>

#include "oracle/oracle.h"
#include "pools/prior.h"
#include "pools/tuning.h"

#include <assert.h>
#include <math.h>

enum {
    NEGLIGIBLE = 20,  /* in nats, below the incumbent */
    OVERWHELMING = 60 /* in nats; more would risk overflow */
};

typedef struct {
    const inq_pools_model *model;
    const inq_pools_shortlist *list;
    const inq_indices *values;
    inq_random *random;
    inq_pools_tally *tally; /* null until sampling begins */
    bool is_annealing;

    uint8_t *weight;  /* by term */
    uint32_t *load;   /* by answer */
    double *gain;     /* by answer: the log-likelihood that one more unit of load would add */
    bool *is_single;  /* by item: it is a finding alone */
    uint32_t *moving; /* scratch: the findings */
    double *odds;     /* scratch: by term of a pool */

    inq_pools_prior prior;
    inq_pools_noise noise;
    double right[2], wrong[2], further, gross; /* log-likelihoods, as annealing scales them */
} chain;

static void chain_clear(chain *c)
{
    INQ_FREE(c->weight, c->load, c->gain, c->is_single, c->moving, c->odds, c->prior.degree);
}

/* ---- The likelihood ---- */

static uint32_t error_of(const chain *c, uint32_t answer, uint32_t load)
{
    const uint32_t truth = c->model->counts ? load : load > 0, value = c->values->at[answer];
    return truth > value ? truth - value : value - truth;
}

/* Past a gross error, the likelihood still falls a little, which leads towards heavy weights. */
static double fit(const chain *c, uint32_t answer, uint32_t load)
{
    const uint32_t error = error_of(c, answer, load);
    if (error == 0)
        return c->right[load > 0];
    const double further = (error - 1) * c->further;
    return c->wrong[load > 0] + INQ_MAX(further, c->gross + further / 16);
}

static void update_gain(chain *c, uint32_t answer)
{
    c->gain[answer] = fit(c, answer, c->load[answer] + 1) - fit(c, answer, c->load[answer]);
}

/* The likelihood is raised to the power `coldness`. */
static void use_noise(chain *c, double coldness)
{
    for (int loaded = 0; loaded < 2; loaded++) {
        const double sides = c->model->counts && loaded ? 2 : 1;
        c->right[loaded] = coldness * log(1 - c->noise.rate[loaded]);
        c->wrong[loaded] = coldness * log(c->noise.rate[loaded] * (1 - c->noise.spread) / sides);
    }
    c->further = c->model->counts ? coldness * log(c->noise.spread) : 0;
    c->gross = -coldness * inq_pools_tuning.gross_error;
    for (uint32_t answer = 0; answer < c->values->size; answer++)
        update_gain(c, answer);
}

static void resample_noise(chain *c)
{
    inq_pools_misfit misfit = {0};
    for (uint32_t answer = 0; answer < c->values->size; answer++) {
        const uint32_t load = c->load[answer], error = error_of(c, answer, load);
        misfit.all[load > 0]++;
        misfit.wrong[load > 0] += error > 0;
        misfit.excess += error ? INQ_MIN(error - 1, 4) : 0; /* more is a gross error */
    }
    inq_pools_noise_resample(&c->noise, &misfit, c->model->counts, c->random);
    if (c->model->reliable)
        c->noise.rate[0] = c->noise.rate[1] = inq_pools_tuning.promised_rate;
}

/* What the log-likelihood gains if a term without weight gets this one. */
static double evidence(const chain *c, uint32_t term, uint32_t weight)
{
    const inq_pools_list answers = inq_pools_list_at(&c->list->answers_of, term);
    double sum = 0;
    for (uint32_t i = 0; i < answers.size; i++) {
        const uint32_t answer = answers.at[i], load = c->load[answer];
        sum += weight == 1 ? c->gain[answer] : fit(c, answer, load + weight) - fit(c, answer, load);
    }
    return sum;
}

/* ---- Moves ---- */

static double prior_odds(const chain *c, inq_pools_term term)
{
    if (term.is_late && c->is_annealing)
        return 0;
    if (term.first == term.second)
        return inq_pools_single_odds(&c->prior);
    return inq_pools_pair_scale(&c->prior) * inq_pools_share(&c->prior, term.first) *
           inq_pools_share(&c->prior, term.second);
}

/* One of the old weight and the new is 0. */
static void set_weight(chain *c, uint32_t index, uint32_t weight)
{
    const uint32_t old = c->weight[index], step = weight ? 1 : UINT32_MAX;
    if (weight == old)
        return;
    const inq_pools_term term = c->list->terms.at[index];
    if (term.first == term.second) {
        c->prior.singles += step;
        c->is_single[term.first] = weight > 0;
    } else {
        c->prior.pairs += step;
        c->prior.degree[term.first] += step;
        c->prior.degree[term.second] += step;
    }
    c->prior.extra_weight += weight ? weight - 1 : 1 - (uint64_t)old;
    c->weight[index] = (uint8_t)weight;
    const inq_pools_list answers = inq_pools_list_at(&c->list->answers_of, index);
    for (uint32_t i = 0; i < answers.size; i++) {
        c->load[answers.at[i]] += weight - old;
        update_gain(c, answers.at[i]);
    }
}

/* A pair is no minimal conflict if one of its items fails alone, and no answer can show it. */
static bool is_hidden(const chain *c, inq_pools_term term)
{
    return !c->model->counts && term.first != term.second &&
           (c->is_single[term.first] || c->is_single[term.second]);
}

/* Whether a third of the term's pools count so much more than their load. */
static bool has_room(const chain *c, uint32_t term, uint32_t weight)
{
    const inq_pools_list answers = inq_pools_list_at(&c->list->answers_of, term);
    uint32_t roomy = 0;
    for (uint32_t i = 0; i < answers.size; i++)
        roomy += c->values->at[answers.at[i]] >= c->load[answers.at[i]] + weight;
    return 3 * roomy > answers.size;
}

/* Fills in the odds of the weights from 0, as far as they matter, and returns their number. */
static uint32_t weigh(const chain *c, uint32_t index, double *odds)
{
    double best = odds[1] = evidence(c, index, 1);
    uint32_t size = 2;
    for (; c->model->weighted && size <= INQ_POOLS_MOST_WEIGHT && has_room(c, index, size - 1);
         size++) {
        odds[size] = evidence(c, index, size) + (size - 1) * log(c->prior.heavier);
        best = INQ_MAX(best, odds[size]);
    }
    const double prior = prior_odds(c, c->list->terms.at[index]) * (1 - c->prior.heavier);
    const double shift = INQ_MAX(best - OVERWHELMING, 0);
    odds[0] = 1;
    for (uint32_t weight = 1; weight < size; weight++)
        odds[weight] = prior * exp(odds[weight] - shift);
    return size;
}

static void draw_weight(chain *c, uint32_t index)
{
    double odds[INQ_POOLS_MOST_WEIGHT + 1], total = 0;
    set_weight(c, index, 0);
    const uint32_t size = weigh(c, index, odds);
    for (uint32_t weight = 0; weight < size; weight++)
        total += odds[weight];
    set_weight(c, index, (uint32_t)inq_pools_draw(odds, size, total, c->random));
    if (!c->tally || is_hidden(c, c->list->terms.at[index]))
        return;
    inq_pools_moments *moments = &c->tally->terms[index];
    for (uint32_t weight = 1; weight < size; weight++) {
        const double chance = odds[weight] / total;
        moments->present += chance;
        moments->sum += chance * weight;
        moments->squares += chance * weight * weight;
    }
}

/* Picks one of the finding's pools, and draws which of that pool's terms has its weight. A term in
 * many pools picks each less often, hence the division. */
static void move_finding(chain *c, uint32_t index)
{
    const inq_pools_list own = inq_pools_list_at(&c->list->answers_of, index);
    const inq_pools_term *terms = c->list->terms.at;
    if (own.size == 0 || is_hidden(c, terms[index]))
        return;
    const inq_pools_list rivals =
        inq_pools_list_at(&c->list->terms_of, own.at[inq_random_below(c->random, own.size)]);
    assert(rivals.size > 0); /* the finding itself is one */
    const uint32_t weight = c->weight[index];
    const bool is_single = terms[index].first == terms[index].second;
    set_weight(c, index, 0);
    const double incumbent = evidence(c, index, weight);
    double total = 0;
    for (uint32_t i = 0; i < rivals.size; i++) {
        const uint32_t rival = rivals.at[i];
        c->odds[i] = 0;
        if (c->weight[rival] || (terms[rival].first == terms[rival].second) != is_single ||
            is_hidden(c, terms[rival]))
            continue;
        const double lead = evidence(c, rival, weight) - incumbent;
        if (lead > -NEGLIGIBLE)
            total += c->odds[i] = prior_odds(c, terms[rival]) * exp(INQ_MIN(lead, OVERWHELMING)) /
                                  inq_pools_list_at(&c->list->answers_of, rival).size;
    }
    set_weight(c, rivals.at[inq_pools_draw(c->odds, rivals.size, total, c->random)], weight);
    if (!c->tally)
        return;
    c->tally->terms[index].swapped -= 1;
    for (uint32_t i = 0; i < rivals.size; i++)
        c->tally->terms[rivals.at[i]].swapped += c->odds[i] / total;
}

static void sweep(chain *c)
{
    uint32_t findings = 0;
    for (uint32_t index = 0; index < c->list->terms.size; index++) {
        draw_weight(c, index);
        if (c->weight[index])
            c->moving[findings++] = index;
    }
    inq_random_shuffle(c->random, c->moving, findings);
    for (uint32_t i = 0; i < findings; i++)
        move_finding(c, c->moving[i]);
    inq_pools_prior_resample(&c->prior, c->random);
}

/* ---- A chain ---- */

static void tally_parameters(const chain *c, inq_pools_tally *tally)
{
    tally->samples++;
    for (uint32_t answer = 0; answer < c->values->size; answer++)
        tally->support[answer] += exp(c->gain[answer]);
    const double root = sqrt(inq_pools_pair_scale(&c->prior));
    for (uint32_t item = 0; item < c->model->items; item++)
        if (c->model->counts || !c->is_single[item])
            tally->propensity[item] += root * inq_pools_share(&c->prior, item);
    tally->single_odds += inq_pools_single_odds(&c->prior);
    tally->noise.rate[0] += c->noise.rate[0];
    tally->noise.rate[1] += c->noise.rate[1];
    tally->noise.spread += c->noise.spread;
}

/* Heavy weights take a higher temperature to move. */
static double first_coldness(const chain *c)
{
    double sum = 1, squares = 1;
    for (size_t answer = 0; c->model->weighted && answer < c->values->size; answer++) {
        const double value = INQ_MIN(c->values->at[answer], INQ_POOLS_MOST_WEIGHT);
        sum += value;
        squares += value * value;
    }
    return inq_pools_tuning.first_coldness * fmin(inq_pools_tuning.light_count * sum / squares, 1);
}

/* Once many pairs stand in for a single finding, no move would replace them. */
static void start_with_singles(chain *c)
{
    for (uint32_t index = 0; index < c->list->terms.size; index++)
        if (c->list->terms.at[index].first == c->list->terms.at[index].second)
            draw_weight(c, index);
}

static inq_status allocate(chain *c)
{
    INQ_TRY(INQ_NEW(c->weight, c->list->terms.size));
    INQ_TRY(INQ_NEW(c->moving, c->list->terms.size));
    INQ_TRY(INQ_NEW(c->odds, c->list->terms.size));
    INQ_TRY(INQ_NEW(c->load, c->values->size));
    INQ_TRY(INQ_NEW(c->gain, c->values->size));
    INQ_TRY(INQ_NEW(c->is_single, c->model->items));
    return INQ_NEW(c->prior.degree, c->model->items);
}

inq_status inq_pools_sample(const inq_pools_chain_options *options, inq_random *random,
                            inq_pools_tally *tally)
{
    const inq_pools_model *model = options->model;
    INQ_AUTO_CLEAR(chain_clear)
    chain c = {.model = model,
               .list = options->shortlist,
               .values = &options->answers->values,
               .random = random,
               .is_annealing = true,
               .prior = {.items = model->items, .shape = 2, .heavier = model->weighted ? 0.1 : 0},
               .noise = options->noise};
    INQ_TRY(allocate(&c));
    const double warmest = first_coldness(&c);
    use_noise(&c, warmest);
    start_with_singles(&c);
    const uint32_t annealed = 3 * options->sweeps / 8;
    for (uint32_t i = 0; i < options->sweeps; i++) {
        INQ_TRY(inq_plan_report(options->plan, -1));
        c.is_annealing = i < annealed;
        c.tally = 2 * i < options->sweeps ? NULL : tally;
        if (!c.is_annealing)
            resample_noise(&c);
        use_noise(&c, pow(warmest, fmax(1 - (double)i / annealed, 0)));
        sweep(&c);
        if (c.tally)
            tally_parameters(&c, tally);
    }
    return INQ_OK;
}
