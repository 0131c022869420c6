/* A model of where conflicts lie, fitted as the answers come.
 *
 * An open pair (u, v) weighs rate * p(u) * p(v), as in Chung and Lu's random graphs. Proneness p
 * has a gamma prior with mean 1 and shape `evenness`, so its posterior mean is
 *
 *     (conflicts of u + evenness) / (conflicts expected of u + evenness).
 *
 * The shape is fitted by likelihood. The rate is conflicts found over weight searched. A poor model
 * costs questions, and never correctness. */
#include "conflicts/odds.h"

#include <math.h>

/* Each conflict discounts the earlier ones, since likely pairs are searched first. */
#define MEMORY 0.99

/* The range of `evenness`, from a few hubs to no difference between items. */
#define MOST_EVEN 64.0
enum {
    EVENNESS_STEPS = 11
};

/* The log-likelihood that each halving of `evenness` must gain, lest chance look like hubs. */
#define HALVING_COST 0.5

/* An item with so many conflicts, and so many times those expected, is past the reach of the prior.
 */
#define HUB_DEGREE 3
#define HUB_EXCESS 40

static double all_pairs(const inq_constraints *rules)
{
    return (double)rules->order.size * ((double)rules->order.size - 1) / 2;
}

static inq_status open_pairs(inq_odds *odds)
{
    const inq_constraints *rules = odds->rules;
    INQ_TRY(INQ_NEW(odds->pairs, rules->items * rules->words));
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        uint64_t *partners = odds->pairs + item * rules->words;
        for (size_t word = 0; word < rules->words; word++)
            partners[word] = odds->singles[word];
        inq_bits_remove(partners, item);
        odds->partners[item] = (uint32_t)rules->order.size - 1;
    }
    odds->open_pairs = (uint64_t)all_pairs(rules);
    return INQ_OK;
}

inq_status inq_odds_init(inq_odds *odds, const inq_constraints *rules, bool singles, bool pairs)
{
    *odds = (inq_odds){rules, .evenness = MOST_EVEN, .refit_at = 2};
    INQ_TRY(INQ_NEW(odds->singles, rules->words));
    INQ_TRY(INQ_NEW(odds->partners, rules->items));
    INQ_TRY(INQ_NEW(odds->proneness, rules->items));
    INQ_TRY(INQ_NEW(odds->exposure, rules->items));
    INQ_TRY(INQ_NEW(odds->degree, rules->items));
    INQ_TRY(INQ_NEW(odds->hubs, rules->words));
    inq_constraints_close(rules, rules->order.at, rules->order.size, odds->singles);
    if (pairs)
        INQ_TRY(open_pairs(odds));
    if (!singles)
        inq_bits_clear(odds->singles, rules->words);
    inq_odds_refresh(odds);
    return INQ_OK;
}

void inq_odds_clear(inq_odds *odds)
{
    inq_free(odds->singles);
    inq_free(odds->pairs);
    inq_free(odds->partners);
    inq_free(odds->proneness);
    inq_free(odds->exposure);
    inq_free(odds->degree);
    inq_free(odds->hubs);
}

double inq_odds_single(const inq_odds *odds, uint32_t item)
{
    return inq_bits_has(odds->singles, item) ? odds->single.rate : 0;
}

static double proneness_of(const inq_odds *odds, size_t word, uint64_t bits)
{
    double sum = 0;
    for (; bits; bits &= bits - 1)
        sum += odds->proneness[word * 64 + (size_t)__builtin_ctzll(bits)];
    return sum;
}

double inq_odds_pairs(const inq_odds *odds, uint32_t item, const uint64_t *set)
{
    if (odds->partners[item] == 0)
        return 0;
    const uint64_t *partners = inq_odds_partners(odds, item);
    double sum = 0;
    for (size_t word = 0; word < odds->rules->words; word++)
        sum += proneness_of(odds, word, partners[word] & set[word]);
    return odds->pair.rate * odds->proneness[item] * sum;
}

/* Clears the item's half of its pairs with `set`, and returns their number. */
static uint32_t clear_partners(inq_odds *odds, uint32_t item, const uint64_t *set)
{
    uint64_t *partners = odds->pairs + item * odds->rules->words;
    uint32_t cleared = 0;
    double ordinary = 0, hubs = 0;
    for (size_t word = 0; word < odds->rules->words; word++) {
        const uint64_t bits = partners[word] & set[word];
        if (!bits)
            continue;
        partners[word] ^= bits;
        cleared += (uint32_t)__builtin_popcountll(bits);
        ordinary += proneness_of(odds, word, bits & ~odds->hubs[word]);
        hubs += proneness_of(odds, word, bits & odds->hubs[word]);
    }
    odds->partners[item] -= cleared;
    odds->exposure[item] += odds->pair.rate * ordinary + fmin(odds->pair.rate * hubs, cleared);
    if (!inq_bits_has(odds->hubs, item))
        odds->pair.searched += odds->proneness[item] * ordinary / 2;
    return cleared;
}

void inq_odds_pass(inq_odds *odds, const uint64_t *set)
{
    const size_t words = odds->rules->words;
    uint64_t halves = 0;
    for (uint32_t item = 0; (item = inq_bits_next(set, words, item)) != INQ_NONE; item++) {
        odds->single.searched += inq_bits_has(odds->singles, item);
        inq_bits_remove(odds->singles, item);
        if (odds->partners[item] > 0)
            halves += clear_partners(odds, item, set);
    }
    odds->open_pairs -= halves / 2;
}

static void close_pair(inq_odds *odds, uint32_t a, uint32_t b)
{
    if (!inq_odds_is_open(odds, a, b))
        return;
    inq_bits_remove(odds->pairs + a * odds->rules->words, b);
    inq_bits_remove(odds->pairs + b * odds->rules->words, a);
    odds->partners[a]--;
    odds->partners[b]--;
    odds->open_pairs--;
}

void inq_odds_close(inq_odds *odds, const uint32_t *items, size_t size)
{
    if (size == 2)
        close_pair(odds, items[0], items[1]);
    if (size != 1)
        return;
    inq_bits_remove(odds->singles, *items);
    for (uint32_t other = 0; odds->partners[*items] > 0; other++)
        close_pair(odds, *items, other);
}

/* On average, a search meets a conflict half-way through the weight of its combination. */
static void count_find(inq_yield *yield, double weight)
{
    yield->found = yield->found * MEMORY + 1;
    yield->searched = yield->searched * MEMORY + weight / 2;
}

void inq_odds_conflict(inq_odds *odds, const uint32_t *items, size_t size)
{
    odds->found[INQ_MIN(size, 3) - 1]++;
    if (size == 1)
        count_find(&odds->single, 1);
    if (size == 2) {
        if (!inq_bits_has(odds->hubs, items[0]) && !inq_bits_has(odds->hubs, items[1]))
            count_find(&odds->pair, odds->proneness[items[0]] * odds->proneness[items[1]]);
        for (int end = 0; end < 2; end++) {
            odds->degree[items[end]]++;
            odds->exposure[items[end]] +=
                fmin(odds->pair.rate * odds->proneness[items[!end]], 1) / 2;
        }
    }
    inq_odds_close(odds, items, size);
}

/* Of the degrees, which are negative binomial, up to a constant. */
static double likelihood(const inq_odds *odds, double evenness, double scale)
{
    double sum = 0;
    for (uint32_t item = 0; item < odds->rules->items; item++) {
        if (inq_bits_has(odds->hubs, item))
            continue;
        const double expected = odds->exposure[item] * scale;
        sum -= evenness * log1p(expected / evenness);
        for (uint32_t k = 0; k < odds->degree[item]; k++)
            sum += log((evenness + k) / (evenness + expected));
    }
    return sum;
}

static void fit_evenness(inq_odds *odds, double scale)
{
    double best = -INFINITY;
    for (int step = 0; step < EVENNESS_STEPS; step++) {
        const double evenness = ldexp(MOST_EVEN, -step);
        const double score = likelihood(odds, evenness, scale) - step * HALVING_COST;
        if (score > best) {
            best = score;
            odds->evenness = evenness;
        }
    }
    odds->refit_at = odds->found[1] + 1 + odds->found[1] / 16;
}

/* Expects `guess` conflicts among `all` at first, and soon forgets that once there are some. */
static void estimate_rate(inq_yield *yield, double guess, double all)
{
    const double prior = 0.5, doubt = 1 + yield->found;
    yield->rate = (yield->found + prior) /
                  (yield->searched + prior * (all + 1) / guess / (doubt * doubt * doubt));
}

static double per_exposure(const inq_odds *odds)
{
    double degrees = 0, exposure = 0;
    for (uint32_t item = 0; item < odds->rules->items; item++) {
        if (!inq_bits_has(odds->hubs, item)) {
            degrees += odds->degree[item];
            exposure += odds->exposure[item];
        }
    }
    return exposure > 0 ? degrees / exposure : 0;
}

void inq_odds_refresh(inq_odds *odds)
{
    const inq_constraints *rules = odds->rules;
    const double items = (double)rules->order.size, scale = per_exposure(odds);
    estimate_rate(&odds->single, 0.5, items);
    estimate_rate(&odds->pair, 1, all_pairs(rules));
    if (odds->pairs && odds->found[1] >= odds->refit_at)
        fit_evenness(odds, scale);
    for (uint32_t item = 0; item < rules->items; item++) {
        const double degree = odds->degree[item];
        const double record = (degree - 1) / (items - odds->partners[item] - degree / 2);
        if (degree >= HUB_DEGREE && record > HUB_EXCESS * odds->pair.rate) {
            inq_bits_add(odds->hubs, item);
            odds->proneness[item] = record / odds->pair.rate;
        } else {
            inq_bits_remove(odds->hubs, item);
            odds->proneness[item] =
                (degree + odds->evenness) / (odds->exposure[item] * scale + odds->evenness);
        }
    }
}

double inq_odds_progress(const inq_odds *odds)
{
    return odds->open_pairs ? 1 - (double)odds->open_pairs / all_pairs(odds->rules) : -1;
}
