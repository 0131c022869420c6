/* A model of where conflicts lie, fitted as the answers come.
 *
 * An open pair (u, v) weighs rate * p(u) * p(v), as in Chung and Lu's random graphs. Propensity p
 * has a gamma prior with mean 1, so its posterior mean is
 *
 *     (conflicts of u + shape) / (conflicts expected of u + shape).
 *
 * The shape is fitted by likelihood. The rate is conflicts found over weight searched. A poor model
 * costs questions, and never correctness. */
#include "conflicts/group/model.h"

#include "conflicts/tuning.h"

#include <math.h>

static double all_pairs(const inq_constraints *rules)
{
    return (double)rules->order.size * ((double)rules->order.size - 1) / 2;
}

static inq_status open_pairs(inq_conflict_model *model)
{
    const inq_constraints *rules = model->rules;
    INQ_TRY(INQ_NEW(model->pairs, rules->items * rules->words));
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        uint64_t *partners = inq_conflict_model_partners(model, item);
        inq_bits_unite(partners, model->singles, rules->words);
        inq_bits_remove(partners, item);
        model->partners[item] = (uint32_t)rules->order.size - 1;
    }
    model->open_pairs = (uint64_t)all_pairs(rules);
    return INQ_OK;
}

inq_status inq_conflict_model_init(inq_conflict_model *model, const inq_constraints *rules,
                                   bool singles, bool pairs)
{
    *model = (inq_conflict_model){
        .rules = rules, .shape = inq_conflicts_tuning.most_shape, .refit_at = 2};
    INQ_TRY(INQ_NEW(model->singles, rules->words));
    INQ_TRY(INQ_NEW(model->partners, rules->items));
    INQ_TRY(INQ_NEW(model->propensity, rules->items));
    INQ_TRY(INQ_NEW(model->exposure, rules->items));
    INQ_TRY(INQ_NEW(model->degree, rules->items));
    INQ_TRY(INQ_NEW(model->hubs, rules->words));
    INQ_TRY(INQ_NEW(model->sums, rules->words));
    inq_constraints_close(rules, rules->order, model->singles);
    if (pairs)
        INQ_TRY(open_pairs(model));
    if (!singles)
        inq_bits_clear(model->singles, rules->words);
    inq_conflict_model_refresh(model);
    return INQ_OK;
}

void inq_conflict_model_clear(inq_conflict_model *model)
{
    INQ_FREE(model->singles, model->pairs, model->partners, model->propensity, model->exposure,
             model->degree, model->hubs, model->sums);
}

double inq_conflict_model_single(const inq_conflict_model *model, uint32_t item)
{
    return inq_bits_has(model->singles, item) ? model->single.rate : 0;
}

static double propensity_of(const inq_conflict_model *model, size_t word, uint64_t bits)
{
    double sum = 0;
    for (; bits; bits &= bits - 1)
        sum += model->propensity[word * 64 + (size_t)__builtin_ctzll(bits)];
    return sum;
}

static inline const inq_word_sum *sum_word(const inq_conflict_model *model, size_t word,
                                           uint64_t bits)
{
    inq_word_sum *sum = &model->sums[word];
    if (sum->bits != bits)
        *sum = (inq_word_sum){bits, (uint32_t)__builtin_popcountll(bits),
                              propensity_of(model, word, bits & ~model->hubs[word]),
                              propensity_of(model, word, bits & model->hubs[word])};
    return sum;
}

double inq_conflict_model_pairs(const inq_conflict_model *model, uint32_t item, const uint64_t *set)
{
    if (model->partners[item] == 0)
        return 0;
    const uint64_t *partners = inq_conflict_model_partners(model, item);
    double sum = 0;
    for (size_t word = 0; word < model->rules->words; word++) {
        const uint64_t bits = partners[word] & set[word];
        if (bits & model->hubs[word])
            sum += propensity_of(model, word, bits);
        else if (bits)
            sum += sum_word(model, word, bits)->ordinary;
    }
    return model->pair.rate * model->propensity[item] * sum;
}

/* Clears the item's half of its pairs with `set`, and returns their number. */
static uint32_t clear_partners(inq_conflict_model *model, uint32_t item, const uint64_t *set)
{
    uint64_t *partners = inq_conflict_model_partners(model, item);
    uint32_t cleared = 0;
    double ordinary = 0, hubs = 0;
    for (size_t word = 0; word < model->rules->words; word++) {
        const uint64_t bits = partners[word] & set[word];
        if (!bits)
            continue;
        partners[word] ^= bits;
        const inq_word_sum *sum = sum_word(model, word, bits);
        cleared += sum->count;
        ordinary += sum->ordinary;
        hubs += sum->hubs;
    }
    model->partners[item] -= cleared;
    model->exposure[item] += model->pair.rate * ordinary + fmin(model->pair.rate * hubs, cleared);
    if (!inq_bits_has(model->hubs, item))
        model->pair.searched += model->propensity[item] * ordinary / 2;
    return cleared;
}

void inq_conflict_model_pass(inq_conflict_model *model, const uint64_t *set)
{
    const size_t words = model->rules->words;
    uint64_t halves = 0;
    for (uint32_t item = 0; (item = inq_bits_next(set, words, item)) != INQ_NONE; item++) {
        model->single.searched += inq_bits_has(model->singles, item);
        inq_bits_remove(model->singles, item);
        if (model->partners[item] > 0)
            halves += clear_partners(model, item, set);
    }
    assert(halves % 2 == 0 && halves / 2 <= model->open_pairs); /* `pairs` is symmetric */
    model->open_pairs -= halves / 2;
}

static void close_pair(inq_conflict_model *model, uint32_t a, uint32_t b)
{
    if (!inq_conflict_model_is_open(model, a, b))
        return;
    inq_bits_remove(inq_conflict_model_partners(model, a), b);
    inq_bits_remove(inq_conflict_model_partners(model, b), a);
    model->partners[a]--;
    model->partners[b]--;
    model->open_pairs--;
}

void inq_conflict_model_close(inq_conflict_model *model, inq_indices items)
{
    if (items.size == 2)
        close_pair(model, items.at[0], items.at[1]);
    if (items.size != 1)
        return;
    inq_bits_remove(model->singles, *items.at);
    for (uint32_t other = 0; model->partners[*items.at] > 0; other++)
        close_pair(model, *items.at, other);
}

/* On average, a search meets a conflict half-way through the weight of its combination. */
static void count_conflict(inq_conflict_rate *estimate, double weight)
{
    estimate->found = estimate->found * inq_conflicts_tuning.discount + 1;
    estimate->searched = estimate->searched * inq_conflicts_tuning.discount + weight / 2;
}

void inq_conflict_model_count(inq_conflict_model *model, inq_indices conflict)
{
    model->found[INQ_MIN(conflict.size, 3) - 1]++;
    if (conflict.size == 1)
        count_conflict(&model->single, 1);
    if (conflict.size != 2)
        return;
    const uint32_t *ends = conflict.at;
    if (!inq_bits_has(model->hubs, ends[0]) && !inq_bits_has(model->hubs, ends[1]))
        count_conflict(&model->pair, model->propensity[ends[0]] * model->propensity[ends[1]]);
    for (int i = 0; i < 2; i++) {
        model->degree[ends[i]]++;
        model->exposure[ends[i]] += fmin(model->pair.rate * model->propensity[ends[!i]], 1) / 2;
    }
}

/* The log-likelihood of the degrees, which are negative binomial, up to a constant. */
static double likelihood(const inq_conflict_model *model, double shape, double scale)
{
    double sum = 0;
    for (uint32_t item = 0; item < model->rules->items; item++) {
        if (inq_bits_has(model->hubs, item))
            continue;
        const double expected = model->exposure[item] * scale;
        sum -= shape * log1p(expected / shape);
        for (uint32_t k = 0; k < model->degree[item]; k++)
            sum += log((shape + k) / (shape + expected));
    }
    return sum;
}

static void fit_shape(inq_conflict_model *model, double scale)
{
    double best = -INFINITY;
    for (int step = 0; step < inq_conflicts_tuning.shape_halvings; step++) {
        const double shape = ldexp(inq_conflicts_tuning.most_shape, -step);
        const double score =
            likelihood(model, shape, scale) - step * inq_conflicts_tuning.halving_cost;
        if (score > best) {
            best = score;
            model->shape = shape;
        }
    }
    model->refit_at = model->found[1] + 1 + model->found[1] / 16;
}

/* The prior expects `guess` conflicts among `all` combinations, and fades as some are found. */
static void estimate_rate(inq_conflict_rate *estimate, double guess, double all)
{
    const double prior = 0.5, fading = 1 + estimate->found;
    estimate->rate = (estimate->found + prior) /
                     (estimate->searched + prior * (all + 1) / guess / (fading * fading * fading));
}

static double degree_per_exposure(const inq_conflict_model *model)
{
    double degrees = 0, exposure = 0;
    for (uint32_t item = 0; item < model->rules->items; item++) {
        if (!inq_bits_has(model->hubs, item)) {
            degrees += model->degree[item];
            exposure += model->exposure[item];
        }
    }
    return exposure > 0 ? degrees / exposure : 0;
}

double inq_conflict_model_hub_rate(const inq_conflict_model *model, uint32_t hub)
{
    const double degree = model->degree[hub];
    return (degree - 1) / ((double)model->rules->order.size - model->partners[hub] - degree / 2);
}

void inq_conflict_model_refresh(inq_conflict_model *model)
{
    const inq_constraints *rules = model->rules;
    const double items = (double)rules->order.size, scale = degree_per_exposure(model);
    memset(model->sums, 0, rules->words * sizeof *model->sums);
    estimate_rate(&model->single, 0.5, items);
    estimate_rate(&model->pair, 1, all_pairs(rules));
    if (model->pairs && model->found[1] >= model->refit_at)
        fit_shape(model, scale);
    for (uint32_t item = 0; item < rules->items; item++) {
        const double degree = model->degree[item];
        const double own_rate = degree > 0 ? inq_conflict_model_hub_rate(model, item) : 0;
        if (degree >= inq_conflicts_tuning.hub_degree &&
            own_rate > inq_conflicts_tuning.hub_rate * model->pair.rate) {
            inq_bits_add(model->hubs, item);
            model->propensity[item] = own_rate / model->pair.rate;
        } else {
            inq_bits_remove(model->hubs, item);
            model->propensity[item] =
                (degree + model->shape) / (model->exposure[item] * scale + model->shape);
        }
    }
}

double inq_conflict_model_progress(const inq_conflict_model *model)
{
    return model->open_pairs ? 1 - (double)model->open_pairs / all_pairs(model->rules) : -1;
}
