/* Most candidates have been in several clean pools, and need no sampling. The others are put on a
 * shortlist, and a short pilot chain finds the rates of error and the pools that it cannot explain.
 * The candidates in those join the shortlist, the pilot's findings stay on it, and several chains
 * sample it. Where chains disagree, that shows as doubt. A candidate off the shortlist gets its
 * probability as if its pools were independent. */
#include "pools/decode.h"

#include "pools/sampler.h"
#include "pools/tuning.h"

#include <math.h>
#include <string.h>

typedef struct {
    const inq_pools_model *model;
    const inq_pools_answers *answers;
    float *score; /* by cell: the logarithm of a likelihood ratio */
    inq_pools_shortlist list;
    inq_pools_tally tally;
} decoder;

static void forget_shortlist(decoder *d)
{
    INQ_FREE(d->list.terms.at, d->tally.terms, d->tally.support, d->tally.propensity);
    inq_pools_lists_clear(&d->list.answers_of);
    inq_pools_lists_clear(&d->list.terms_of);
    d->list = (inq_pools_shortlist){0};
    d->tally = (inq_pools_tally){0};
}

static void decoder_clear(decoder *d)
{
    forget_shortlist(d);
    inq_free(d->score);
}

static void add_up(const inq_pools_model *model, inq_pools_belief *belief)
{
    belief->findings = belief->total_doubt = 0;
    INQ_POOLS_EACH(model, model->items, a, b) {
        belief->findings += belief->chance[inq_pools_cell(model, a, b)];
        belief->total_doubt += belief->doubt[inq_pools_cell(model, a, b)];
    }
}

inq_status inq_pools_guess(const inq_pools_model *model, double findings, inq_pools_belief *belief)
{
    INQ_TRY(INQ_NEW(belief->chance, inq_pools_cells(model)));
    INQ_TRY(INQ_NEW(belief->doubt, inq_pools_cells(model)));
    INQ_TRY(INQ_NEW(belief->weight, inq_pools_cells(model)));
    const double items = model->items;
    const double single = (model->pairs ? 1 : findings) / items;
    const double pair = 2 * findings / (items * items);
    INQ_POOLS_EACH(model, model->items, a, b) {
        const size_t cell = inq_pools_cell(model, a, b);
        belief->chance[cell] = belief->doubt[cell] = (float)fmin(a == b ? single : pair, 0.5);
    }
    add_up(model, belief);
    belief->is_guess = true;
    const double rate =
        model->reliable ? inq_pools_tuning.promised_rate : inq_pools_tuning.guessed_rate;
    belief->noise = (inq_pools_noise){{rate, rate}, model->counts ? 0.2 : 0};
    return INQ_OK;
}

/* ---- The shortlist ---- */

/* Sums the logarithm of each answer's support over the candidates in its pool. With a `miss_rate`,
 * it is generous: a clean pool counts at that rate, and no other counts against a candidate. */
static void score_candidates(decoder *d, double miss_rate)
{
    const inq_pools_model *model = d->model;
    memset(d->score, 0, inq_pools_cells(model) * sizeof *d->score);
    for (size_t answer = 0; answer < d->answers->values.size; answer++) {
        double support = d->tally.samples ? d->tally.support[answer] / d->tally.samples : 1;
        if (miss_rate > 0)
            support = d->answers->values.at[answer] ? fmax(support, 1) : miss_rate;
        const float score = (float)log(support);
        const inq_pools_list pool = inq_pools_list_at(&d->answers->pools, answer);
        INQ_POOLS_EACH(model, pool.size, a, b)
            d->score[inq_pools_cell(model, pool.at[a], pool.at[b])] += score;
    }
}

/* The least score that gets a pair onto the shortlist. */
static double choose_cutoff(const decoder *d, double findings)
{
    enum {
        STEPS = 32
    };
    const double least = log(inq_pools_tuning.least_support);
    const double step = (log(inq_pools_tuning.sure_support) - least) / STEPS;
    size_t sizes[STEPS + 1] = {0};
    INQ_POOLS_EACH(d->model, d->model->items, a, b) {
        const double above = (d->score[inq_pools_cell(d->model, a, b)] - least) / step;
        if (above >= 0)
            sizes[(size_t)INQ_MIN(above, STEPS)]++;
    }
    const double room =
        inq_pools_tuning.spare_candidates + inq_pools_tuning.spare_per_finding * findings;
    size_t lowest = STEPS, size = sizes[STEPS];
    while (lowest > 0 && (double)(size += sizes[lowest - 1]) <= room)
        lowest--;
    return least + (double)lowest * step;
}

/* Fills in the answers of each term, from the terms of each answer. */
static inq_status transpose(inq_pools_shortlist *list)
{
    inq_pools_lists *to = &list->answers_of;
    INQ_TRY(INQ_RESIZE(to->ends, list->terms.size));
    INQ_TRY(INQ_RESIZE(to->members, list->terms_of.members.size));
    for (size_t i = 0; i < to->members.size; i++)
        to->ends.at[list->terms_of.members.at[i]]++;
    for (size_t term = 0, start = 0; term < list->terms.size; term++) {
        const size_t size = to->ends.at[term];
        to->ends.at[term] = start; /* and moves to its end as the list fills */
        start += size;
    }
    for (uint32_t answer = 0; answer < list->terms_of.ends.size; answer++) {
        const inq_pools_list terms = inq_pools_list_at(&list->terms_of, answer);
        for (uint32_t i = 0; i < terms.size; i++)
            to->members.at[to->ends.at[terms.at[i]]++] = answer;
    }
    return INQ_OK;
}

static inq_status make_shortlist(decoder *d, const inq_pools_belief *belief)
{
    const double cutoff = choose_cutoff(d, belief->findings);
    const inq_pools_model *model = d->model;
    inq_pools_shortlist *list = &d->list;
    INQ_AUTO uint32_t *place = NULL; /* by cell: on the shortlist, plus one */
    INQ_TRY(INQ_NEW(place, inq_pools_cells(model)));
    INQ_POOLS_EACH(model, model->items, a, b) {
        /* An item alone is in many pools, so that a few wrong ones say little. A finding gets no
         * support from the pools that it explains, so its score is no reason to drop it. */
        const size_t cell = inq_pools_cell(model, a, b);
        if (d->score[cell] < cutoff && !(a == b && model->pairs) &&
            belief->chance[cell] < inq_pools_tuning.kept_chance)
            continue;
        INQ_TRY(INQ_PUSH(list->terms, (inq_pools_term){a, b}));
        place[cell] = (uint32_t)list->terms.size;
    }
    for (size_t answer = 0; answer < d->answers->values.size; answer++) {
        const inq_pools_list pool = inq_pools_list_at(&d->answers->pools, answer);
        INQ_POOLS_EACH(model, pool.size, a, b) {
            const uint32_t term = place[inq_pools_cell(model, pool.at[a], pool.at[b])];
            if (term)
                INQ_TRY(INQ_PUSH(list->terms_of.members, term - 1));
        }
        INQ_TRY(INQ_PUSH(list->terms_of.ends, list->terms_of.members.size));
    }
    INQ_TRY(transpose(list));
    INQ_TRY(INQ_NEW(d->tally.terms, list->terms.size));
    INQ_TRY(INQ_NEW(d->tally.support, d->answers->values.size));
    return INQ_NEW(d->tally.propensity, model->items);
}

/* An item with many partners looks like one that fails alone, and no chain can trade the one for
 * all the others. So pairs get the first chance if the item has passed alone, or is in more clean
 * pools than errors explain. One pass alone may be a misreading, so only a wary chain goes by it.
 * A loop must have been counted alone, and for a wary chain twice. */
static void delay_singles(decoder *d, double miss_rate, bool is_wary)
{
    for (size_t index = 0; d->model->pairs && index < d->list.terms.size; index++) {
        inq_pools_term *term = &d->list.terms.at[index];
        if (term->first != term->second)
            continue;
        const inq_pools_list answers = inq_pools_list_at(&d->list.answers_of, index);
        int lead = 0; /* of its failures alone */
        double clean = 0;
        for (uint32_t i = 0; i < answers.size; i++) {
            const bool fails = d->answers->values.at[answers.at[i]] > 0;
            clean += !fails;
            if (inq_pools_list_at(&d->answers->pools, answers.at[i]).size == 1)
                lead += fails ? 1 : -1;
        }
        const double missed = miss_rate * answers.size;
        const bool is_often_clean = clean > missed + 4 * sqrt(missed) + 1;
        if (d->model->counts)
            term->is_late = lead < (is_wary && !d->model->reliable ? 2 : 1);
        else if (lead == 0 || (lead == -1 && !is_wary && !d->model->reliable))
            term->is_late = is_often_clean;
        else
            term->is_late = lead < 0;
    }
}

/* ---- The belief ---- */

static inq_pools_noise mean_noise(const inq_pools_tally *tally)
{
    const inq_pools_noise sum = tally->noise;
    const double samples = tally->samples;
    return (inq_pools_noise){{sum.rate[0] / samples, sum.rate[1] / samples}, sum.spread / samples};
}

static void believe_unlisted(decoder *d, inq_pools_belief *belief)
{
    const double samples = d->tally.samples, *propensity = d->tally.propensity;
    score_candidates(d, 0);
    INQ_POOLS_EACH(d->model, d->model->items, a, b) {
        const size_t cell = inq_pools_cell(d->model, a, b);
        const double prior =
            (a == b ? d->tally.single_odds : propensity[a] * propensity[b] / samples) / samples;
        const double odds = fmin(prior * exp(fmin(d->score[cell], 60)), 1);
        belief->chance[cell] = belief->doubt[cell] = (float)(odds / (1 + odds));
        belief->weight[cell] = 0;
    }
}

static void believe_listed(const decoder *d, inq_pools_belief *belief)
{
    const double samples = d->tally.samples;
    for (size_t index = 0; index < d->list.terms.size; index++) {
        const inq_pools_moments sums = d->tally.terms[index];
        const double plain = sums.present / samples, sharp = plain + sums.swapped / samples;
        const double chance = fmax(plain / 2, fmin(sharp, (1 + plain) / 2));
        const double weight = chance > 0.5 ? round(sums.sum / sums.present) : 0;

        /* The mean square error of a whole number bounds the chance that it is wrong. */
        const double square_error =
            (sums.squares - 2 * weight * sums.sum + weight * weight * sums.present) / samples;
        const double doubt = weight > 0 ? 1 - chance + square_error : chance;
        const inq_pools_term term = d->list.terms.at[index];
        const size_t cell = inq_pools_cell(d->model, term.first, term.second);
        belief->chance[cell] = (float)chance;
        belief->doubt[cell] = (float)fmax(fmin(doubt, 0.5), 0);
        belief->weight[cell] = (uint8_t)weight;
    }
}

static inq_status run_chains(decoder *d, bool is_pilot, const inq_plan *plan, inq_random *random,
                             inq_pools_belief *belief)
{
    inq_pools_chain_options options = {d->model, d->answers, &d->list, plan, belief->noise};
    for (int loaded = 0; loaded < 2; loaded++)
        options.noise.rate[loaded] =
            fmin(fmax(options.noise.rate[loaded], inq_pools_tuning.guessed_rate),
                 inq_pools_tuning.annealed_rate);
    score_candidates(d, d->model->reliable
                            ? inq_pools_tuning.least_support / 2
                            : fmax(belief->noise.rate[1], inq_pools_tuning.guessed_rate));
    forget_shortlist(d);
    INQ_TRY(make_shortlist(d, belief));

    const double work = (double)(d->list.terms_of.members.size + 8 * d->list.terms.size + 1);
    const double sweeps = fmin(inq_pools_tuning.chain_work / work, inq_pools_tuning.most_sweeps);
    options.sweeps = (uint32_t)fmax(is_pilot ? sweeps / 4 : sweeps, inq_pools_tuning.least_sweeps);
    for (uint32_t chain = 0; chain < (is_pilot ? 1 : inq_pools_tuning.chains); chain++) {
        delay_singles(d, options.noise.rate[1], chain % 2);
        INQ_TRY(inq_pools_sample(&options, random, &d->tally));
    }
    belief->noise = mean_noise(&d->tally);
    return INQ_OK;
}

inq_status inq_pools_decode(const inq_pools_model *model, const inq_pools_answers *answers,
                            const inq_plan *plan, inq_random *random, inq_pools_belief *belief)
{
    INQ_AUTO_CLEAR(decoder_clear) decoder d = {model, answers};
    INQ_TRY(INQ_NEW(d.score, inq_pools_cells(model)));
    INQ_TRY(run_chains(&d, true, plan, random, belief));
    believe_listed(&d, belief);
    INQ_TRY(run_chains(&d, false, plan, random, belief));
    believe_unlisted(&d, belief);
    believe_listed(&d, belief);
    belief->is_guess = false;
    add_up(model, belief);
    return INQ_OK;
}
