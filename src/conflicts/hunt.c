/* The hunt: sets that hold no known finding and have an even chance of failing, until no item or
 * pair is open. Each answer is then worth a whole bit, which is what the information bound asks.
 *
 * A set grows by the item that brings the most open weight and still fits. */
#include "conflicts/sleuth.h"

#include "oracle/oracle.h"

#include <math.h>

#define EVEN_CHANCE 0.6931 /* ln 2 */
#define NEAR_ENOUGH 0.98   /* of the weight aimed at */

enum {
    PATIENCE = 5,      /* passes in a row, after which each doubles the weight aimed at */
    NARROW_CHASE = 12, /* cuts left, below which a chase's pairs are too likely to share a set */
};

typedef struct {
    inq_sleuth *s;
    double *gain;        /* by item: the weight that it would bring */
    double *luck;        /* by item: a factor just above 1, so that the seed breaks ties */
    uint64_t *available; /* the items that may yet be added */
    uint64_t *claimed;   /* scratch: what other chases are about */
    uint64_t *barren;    /* items that have no open pair with an available one */
    double weight;
} hunt;

/* Leaves in h->claimed the items with which `item` is in another chase, or with INQ_NONE all. */
static void find_claims(hunt *h, uint32_t item, bool narrow_only)
{
    const inq_sleuth *s = h->s;
    inq_bits_clear(h->claimed, s->rules.words);
    for (size_t i = 0; i < s->chases.size; i++) {
        const inq_chase *chase = &s->chases.at[i];
        const bool narrow =
            chase->core > 0 ||
            (chase->cuts.size ? chase->high - chase->low : chase->items.size) < NARROW_CHASE;
        if ((item == INQ_NONE || inq_bits_has(chase->set, item)) && (narrow || !narrow_only))
            inq_bits_unite(h->claimed, chase->set, s->rules.words);
    }
}

static void take(hunt *h, uint32_t item)
{
    const inq_odds *odds = &h->s->odds;
    const size_t words = h->s->rules.words;
    h->weight += h->gain[item];
    inq_bits_remove(h->available, item);
    if (odds->partners[item] == 0)
        return;
    const uint64_t *partners = inq_odds_partners(odds, item);
    find_claims(h, item, true);
    for (size_t word = 0; word < words; word++)
        h->available[word] &= ~(partners[word] & h->claimed[word]);
    find_claims(h, item, false);
    const double factor = odds->pair.rate * odds->proneness[item];
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = partners[word] & h->available[word] & ~h->claimed[word]; bits;
             bits &= bits - 1) {
            const size_t partner = word * 64 + (size_t)__builtin_ctzll(bits);
            h->gain[partner] += factor * odds->proneness[partner];
        }
    }
}

/* An item that does not fit alone, or beside one other, never will: that is resolved too. */
static void try_item(hunt *h, uint32_t item, uint32_t only_other)
{
    inq_blend *blend = &h->s->blend;
    const size_t before = blend->items.size;
    inq_bits_remove(h->available, item);
    if (inq_blend_add(blend, &item, 1) != INQ_BLEND_FITS) {
        if (before == 0 || only_other != INQ_NONE)
            inq_odds_close(&h->s->odds, (uint32_t[]){item, only_other}, before ? 2 : 1);
        return;
    }
    for (size_t i = before; i < blend->items.size; i++)
        take(h, blend->items.at[i]);
    for (size_t word = 0; word < h->s->rules.words; word++)
        h->available[word] &= ~blend->barred[word];
}

static bool has_available_partner(hunt *h, uint32_t item)
{
    const uint64_t *partners = inq_odds_partners(&h->s->odds, item);
    find_claims(h, item, false);
    for (size_t word = 0; word < h->s->rules.words; word++)
        if (partners[word] & h->available[word] & ~h->claimed[word])
            return true;
    return false;
}

/* An item that brings nothing yet, but the most in prospect. */
static uint32_t choose_seed(hunt *h)
{
    const inq_odds *odds = &h->s->odds;
    uint32_t seed = INQ_NONE;
    double best = 0;
    for (size_t word = 0; word < h->s->rules.words; word++) {
        for (uint64_t bits = h->available[word] & ~h->barren[word]; bits; bits &= bits - 1) {
            const uint32_t item = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
            const double prospect = odds->partners[item] * odds->proneness[item] * h->luck[item];
            if (prospect <= best)
                continue;
            if (has_available_partner(h, item)) {
                seed = item;
                best = prospect;
            } else {
                inq_bits_add(h->barren, item);
            }
        }
    }
    return seed;
}

/* The best item whose gain fits into `room`, or else the least if that is nearer than none. Sets
 * *spent if there are gains, but all too large. */
static uint32_t choose_gain(const hunt *h, double room, bool *spent)
{
    uint32_t fitting = INQ_NONE, least = INQ_NONE;
    double best = 0, least_gain = INFINITY;
    for (size_t word = 0; word < h->s->rules.words; word++) {
        for (uint64_t bits = h->available[word]; bits; bits &= bits - 1) {
            const uint32_t item = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
            const double gain = h->gain[item];
            if (gain <= room && gain * h->luck[item] > best) {
                fitting = item;
                best = gain * h->luck[item];
            } else if (gain > room && gain < least_gain) {
                least = item;
                least_gain = gain;
            }
        }
    }
    if (fitting != INQ_NONE || least == INQ_NONE)
        return fitting;
    *spent = least_gain > 2 * room && h->weight > 0;
    return *spent ? INQ_NONE : least;
}

static void prepare(hunt *h)
{
    inq_sleuth *s = h->s;
    inq_blend_restart(&s->blend);
    inq_bits_clear(h->available, s->rules.words);
    inq_bits_clear(h->barren, s->rules.words);
    find_claims(h, INQ_NONE, false);
    h->weight = 0;
    for (uint32_t item = 0; item < s->rules.items; item++) {
        const double alone = inq_odds_single(&s->odds, item);
        h->gain[item] = inq_bits_has(h->claimed, item) ? 0 : alone;
        if (alone > 0 || s->odds.partners[item] > 0)
            inq_bits_add(h->available, item);
    }
}

static void grow_set(hunt *h, double target)
{
    const inq_blend *blend = &h->s->blend;
    prepare(h);
    uint32_t first = INQ_NONE;
    size_t first_size = 0;
    for (bool spent = false; h->weight < target * NEAR_ENOUGH && blend->room > 0;) {
        uint32_t item = choose_gain(h, target - h->weight, &spent);
        if (item == INQ_NONE && !spent)
            item = choose_seed(h);
        if (item == INQ_NONE)
            return;
        try_item(h, item, blend->items.size == first_size ? first : INQ_NONE);
        if (first_size == 0) {
            first = item;
            first_size = blend->items.size;
        }
    }
    /* The first item fills a question, so it has no pairs but with what it needs. */
    if (h->weight == 0 && first_size > 0 && blend->items.size == first_size)
        inq_odds_close(&h->s->odds, &first, 1);
}

static inq_status open_hunt(inq_sleuth *s, void *context, inq_chase *chase)
{
    hunt *h = context;
    inq_odds_refresh(&s->odds);
    const int doublings = s->streak > PATIENCE ? (int)INQ_MIN(s->streak - PATIENCE, 64) : 0;
    uint64_t open;
    do {
        open = s->odds.open_pairs;
        INQ_TRY(inq_plan_report(s->plan, inq_odds_progress(&s->odds)));
        grow_set(h, ldexp(EVEN_CHANCE, doublings));
    } while (h->weight == 0 && s->odds.open_pairs < open);
    return INQ_APPEND(chase->items, s->blend.items.at, h->weight > 0 ? s->blend.items.size : 0);
}

inq_status inq_sleuth_hunt(inq_sleuth *s)
{
    inq_status status;
    hunt h = {s};
    INQ_CHECK(INQ_NEW(h.gain, s->rules.items));
    INQ_CHECK(INQ_NEW(h.luck, s->rules.items));
    INQ_CHECK(INQ_NEW(h.available, s->rules.words));
    INQ_CHECK(INQ_NEW(h.claimed, s->rules.words));
    INQ_CHECK(INQ_NEW(h.barren, s->rules.words));
    for (size_t i = 0; i < s->rules.order.size; i++)
        h.luck[s->rules.order.at[i]] = 1 + 1e-12 * (double)i;
    status = inq_chase_all(s, open_hunt, &h);
done:
    inq_free(h.gain);
    inq_free(h.luck);
    inq_free(h.available);
    inq_free(h.claimed);
    inq_free(h.barren);
    return status;
}
