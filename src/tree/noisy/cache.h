/* Every distance asked so far, and the way to ask more.
 *
 * Items go by their rank, the order in which they join the tree. A pair is kept in a small hash
 * table that belongs to its later item, so the early items, which everyone is compared with, hold
 * no more than the rest, and an item's own table tells what is known of it when its turn comes.
 *
 * A re-entrant oracle is asked directly, from all threads. Any other is asked through the query
 * layer, which numbers the attempts, counts the votes and the errors, and decides whether "cannot
 * tell" is worth another attempt. */
#pragma once

#include "base/pool.h"
#include "tree/noisy/spread.h"
#include "tree/noisy/tuning.h"

/* An answer is a distance, INFINITY, NAN for "cannot tell", or this. */
#define INQ_UNASKED (-1.0F)

typedef struct {
    uint32_t a, b;
    float answer;
} inq_ranked_pair;

typedef INQ_ARRAY(inq_ranked_pair) inq_ranked_pairs;

typedef struct {
    uint32_t partner; /* the earlier item plus one, so that 0 is an empty slot */
    float answer;
} inq_cache_slot;

typedef struct {
    inq_cache_slot *slots;
    uint32_t size, capacity;
} inq_cache_row;

typedef struct {
    inq_oracle *oracle;
    const inq_names *names;
    double similarity; /* the greatest, or 0 if answers are distances */
    uint32_t *items;   /* by rank; at first in random order */
    inq_pool *pool;

    uint32_t size;
    inq_facts facts;
    inq_cache_row *rows;
    inq_ranked_pairs fresh; /* the pairs that the last inq_cache_fetch() asked */
    inq_plan plan;          /* of `queries`; `reliable` also if the oracle is re-entrant */
    inq_queries queries;
    inq_repeat_spread spread;

    /* Set by inq_noisy_rank_by_coverage(). */
    float *coverage; /* of each item; null if all items and pairs have 1 */
    double full_weight;

    uint64_t asked;       /* attempts of every kind */
    uint64_t allowed;     /* nothing more is asked when `asked` gets here */
    uint64_t corrections; /* answers that a vote replaced */
    bool budget_limited;  /* the budget has kept something from being asked */

    float largest, second_largest; /* of the distinct finite answers */
    uint64_t at_largest, infinite; /* how many answers are the largest, and how many INFINITY */

    /* Set by inq_noisy_calibrate(). */
    float ceiling;          /* answers from here up are saturated: "too far to measure" */
    float largest_measured; /* the largest answer below the ceiling */
    float imputed;          /* what a saturated answer is read as */
    double saturated;       /* their share of all answers */
    bool near_pairs_fail;   /* they come from near pairs too, and so are not usable */
} inq_distance_cache;

/* The first three members must be set, and all others zero. */
INQ_MUST_CHECK inq_status inq_cache_open(inq_distance_cache *cache, const inq_plan *plan);
void inq_cache_close(inq_distance_cache *cache);

/* Fills in each pair's answer, from memory or else in one round. Past the allowance, pairs are left
 * INQ_UNASKED. */
INQ_MUST_CHECK inq_status inq_cache_fetch(inq_distance_cache *cache, inq_ranked_pair *pairs,
                                          size_t size);

/* Repeats these distinct known pairs until each vote has this lead, and corrects the answers. The
 * first pairs are served first if the allowance is short. Not for a re-entrant oracle. */
INQ_MUST_CHECK inq_status inq_cache_vote(inq_distance_cache *cache, const inq_ranked_pair *pairs,
                                         size_t size, uint32_t lead);

/* Whether a known pair's vote has this lead, or has been given up. */
bool inq_cache_has_lead(const inq_distance_cache *cache, uint32_t a, uint32_t b, uint32_t lead);

/* Brings the largest answers up to date after corrections. */
void inq_cache_recount(inq_distance_cache *cache);

/* The allowance that would let this share of the remaining budget be spent. */
uint64_t inq_cache_allowance(const inq_distance_cache *cache, double share);

/* Some of the items whose distance to one item is known, the latest first. */
typedef struct {
    uint32_t size;
    uint32_t item[INQ_MOST_PARTNERS];
} inq_partners;

/* One list an item. Release the array with inq_free(). */
INQ_MUST_CHECK inq_status inq_cache_list_partners(const inq_distance_cache *cache,
                                                  inq_partners **partners);

/* The oracle's weight for a pair. It must have one. */
static inline double inq_cache_weight(const inq_distance_cache *cache, uint32_t a, uint32_t b)
{
    return cache->facts.weight(cache->facts.context, cache->items[a], cache->items[b]);
}

/* The share of a full item's data that stands behind a distance. Never 0. */
static inline float inq_cache_coverage(const inq_distance_cache *cache, uint32_t a, uint32_t b)
{
    if (!cache->coverage)
        return 1;
    const float share = (float)(inq_cache_weight(cache, a, b) / cache->full_weight);
    return INQ_MIN(1, share > inq_noisy_tuning.least_coverage ? share
                                                              : inq_noisy_tuning.least_coverage);
}

/* Is it worth time and memory to save a question? */
static inline bool inq_cache_is_costly(const inq_distance_cache *cache)
{
    return !cache->facts.cheap || cache->facts.budget;
}

static inline uint32_t inq_cache_row_home(const inq_cache_row *row, uint32_t earlier)
{
    const uint32_t hash = earlier * 0x9e3779b9U;
    return (uint32_t)((uint64_t)hash * row->capacity >> 32);
}

/* The partner's slot, or the empty one where it belongs. */
static inline inq_cache_slot *inq_cache_row_find(const inq_cache_row *row, uint32_t earlier)
{
    uint32_t at = inq_cache_row_home(row, earlier);
    while (row->slots[at].partner != earlier + 1 && row->slots[at].partner)
        at = at + 1 == row->capacity ? 0 : at + 1;
    return &row->slots[at];
}

static inline float inq_cache_recall(const inq_distance_cache *cache, uint32_t a, uint32_t b)
{
    const inq_cache_row *row = &cache->rows[INQ_MAX(a, b)];
    if (!row->capacity)
        return INQ_UNASKED;
    const inq_cache_slot *slot = inq_cache_row_find(row, INQ_MIN(a, b));
    return slot->partner ? slot->answer : INQ_UNASKED;
}

/* A large tree's answers lie far outside the processor's caches. Calling this for several pairs
 * before they are recalled makes the waits overlap. */
static inline void inq_cache_prefetch(const inq_distance_cache *cache, uint32_t a, uint32_t b)
{
    const inq_cache_row *row = &cache->rows[INQ_MAX(a, b)];
    if (row->capacity)
        __builtin_prefetch(&row->slots[inq_cache_row_home(row, INQ_MIN(a, b))]);
}

/* All zeros stands before the first answer. */
typedef struct {
    inq_ranked_pair pair; /* `a` is the earlier item */
    uint32_t slot;
} inq_cache_walk;

/* Steps to the next answer of `pair.b` with an earlier item, or with itself. False at the end. */
static inline bool inq_cache_next_in_row(const inq_distance_cache *cache, inq_cache_walk *walk)
{
    const inq_cache_row *row = &cache->rows[walk->pair.b];
    while (walk->slot < row->capacity) {
        const inq_cache_slot slot = row->slots[walk->slot++];
        if (slot.partner) {
            walk->pair = (inq_ranked_pair){slot.partner - 1, walk->pair.b, slot.answer};
            return true;
        }
    }
    return false;
}

/* Steps to the next answer between two different items. False at the end. */
static inline bool inq_cache_next(const inq_distance_cache *cache, inq_cache_walk *walk)
{
    for (; walk->pair.b < cache->size; walk->pair.b++, walk->slot = 0)
        while (inq_cache_next_in_row(cache, walk))
            if (walk->pair.a != walk->pair.b)
                return true;
    return false;
}

/* False for INQ_UNASKED and for "cannot tell". */
static inline bool inq_is_answered(float answer)
{
    return answer >= 0;
}

/* Whether it is a distance, and not saturated. */
static inline bool inq_cache_is_measured(const inq_distance_cache *cache, float answer)
{
    return inq_is_answered(answer) && answer < cache->ceiling;
}

/* Whether it says something of the distance. A saturated answer does, unless near pairs fail. */
static inline bool inq_cache_is_usable(const inq_distance_cache *cache, float answer)
{
    return cache->near_pairs_fail ? inq_cache_is_measured(cache, answer) : inq_is_answered(answer);
}

static inline float inq_cache_distance(const inq_distance_cache *cache, float answer)
{
    return answer < cache->ceiling ? answer : cache->imputed;
}
