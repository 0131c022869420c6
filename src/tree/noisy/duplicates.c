/* Identical items are set aside before the tree is built, so that they end at length 0 and cost a
 * question or two each, however many there are.
 *
 * They give the same answer to every question. So items are grouped by their distance to the first,
 * each group is divided by the distance to one of its members, and so on; whoever is at distance 0
 * from that member is its duplicate. The first division takes no 0 on trust, because a fragment of
 * a sequence can be at distance 0 from two that differ. */
#include "tree/noisy/steps.h"

#include <stdlib.h>

/* A candidate is a pair (pivot, item): those with the same pivot and answer form a group. */
static int compare_groups(const inq_ranked_pair *x, const inq_ranked_pair *y)
{
    if (x->a != y->a)
        return x->a < y->a ? -1 : 1;
    return (x->answer > y->answer) - (x->answer < y->answer);
}

/* Latest first, so that item 0 is no pivot for the second time. */
static int compare_candidates(const void *left, const void *right)
{
    const inq_ranked_pair *x = left, *y = right;
    const int order = compare_groups(x, y);
    return order ? order : (x->b < y->b) - (x->b > y->b);
}

/* Where items are ranked by coverage, a late one must not stand for those that have more. */
static int compare_by_coverage(const void *left, const void *right)
{
    const inq_ranked_pair *x = left, *y = right;
    if (compare_groups(x, y) || !x->b || !y->b)
        return compare_candidates(x, y);
    return compare_candidates(y, x);
}

/* Makes the first of each group the pivot of the others. Returns the number of those. */
static size_t choose_pivots(const inq_distance_cache *cache, inq_ranked_pair *candidates,
                            size_t size)
{
    qsort(candidates, size, sizeof *candidates,
          cache->coverage ? compare_by_coverage : compare_candidates);
    size_t kept = 0;
    inq_ranked_pair pivot = {INQ_NONE};
    for (size_t i = 0; i < size; i++) {
        if (compare_groups(&pivot, &candidates[i]) == 0)
            candidates[kept++] = (inq_ranked_pair){pivot.b, candidates[i].b};
        else
            pivot = candidates[i];
    }
    return kept;
}

/* Sorting needs an order, and NAN has none. */
static inq_ranked_pair as_candidate(inq_ranked_pair pair)
{
    return (inq_ranked_pair){pair.a, pair.b, isnan(pair.answer) ? INFINITY : pair.answer};
}

/* Saturated answers are all alike, and a budget is not spent on dividing such a group. The searches
 * find most of its duplicates anyway. */
static bool is_worth_dividing(const inq_distance_cache *cache, float answer)
{
    return answer != INQ_UNASKED && !(cache->facts.budget && answer >= cache->largest);
}

static inq_status divide_groups(inq_noisy_learner *learner, inq_ranked_pair *candidates,
                                size_t size)
{
    for (uint32_t division = 0; division < inq_noisy_tuning.most_divisions; division++) {
        size_t kept = 0;
        for (size_t i = 0; i < size; i++)
            if (is_worth_dividing(&learner->cache, candidates[i].answer) &&
                learner->duplicate_of[candidates[i].b] == INQ_NONE)
                candidates[kept++] = as_candidate(candidates[i]);
        size = choose_pivots(&learner->cache, candidates, kept);
        INQ_TRY(inq_cache_fetch(&learner->cache, candidates, size));
        for (size_t i = 0; i < size; i++) {
            const inq_ranked_pair pair = candidates[i];
            if (pair.answer == 0 && pair.b == 0 && learner->cache.coverage)
                learner->duplicate_of[pair.a] = 0;
            else if (pair.answer == 0)
                learner->duplicate_of[pair.b] = pair.a;
        }
    }
    return INQ_OK;
}

inq_status inq_noisy_find_duplicates(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    const uint32_t given = learner->tree.given, size = cache->size - given;
    INQ_AUTO inq_ranked_pair *pairs = NULL;
    INQ_TRY(INQ_NEW(pairs, size));
    for (uint32_t i = 0; i < size; i++)
        pairs[i] = (inq_ranked_pair){0, given + i};
    INQ_TRY(inq_cache_fetch(cache, pairs, size));
    if (!given)
        pairs[0].answer = 0; /* whatever the black box says of an item and itself */
    cache->allowed = inq_cache_allowance(cache, inq_noisy_tuning.dividing_share);
    INQ_TRY(divide_groups(learner, pairs, size));
    cache->allowed = inq_cache_allowance(cache, 1);
    return INQ_OK;
}

/* ---- Duplicates that missing distances have parted ---- */

typedef enum {
    SKIPPED,
    ALIKE,
    DIFFERENT
} item_comparison;

/* Compares two items by their own distance and those to third items. A 0 is not enough, since a
 * fragment of a sequence can be at distance 0 from two that differ. */
static item_comparison compare(const inq_distance_cache *cache, uint32_t a, uint32_t b)
{
    const uint32_t earlier = INQ_MIN(a, b);
    item_comparison found = SKIPPED;
    for (inq_cache_walk w = {.pair.b = INQ_MAX(a, b)}; inq_cache_next_in_row(cache, &w);) {
        if (!inq_cache_is_measured(cache, w.pair.answer))
            continue;
        const float other = w.pair.a == earlier ? 0 : inq_cache_recall(cache, earlier, w.pair.a);
        if (other == w.pair.answer)
            found = ALIKE;
        else if (inq_cache_is_measured(cache, other))
            return DIFFERENT;
    }
    return found;
}

/* Two items that look alike may lack just the distance that would show it. Then it is asked of
 * their duplicates. */
static inq_status ask_substitutes(inq_noisy_learner *learner, uint32_t turn)
{
    inq_distance_cache *cache = &learner->cache;
    INQ_AUTO inq_ranked_pairs pairs = {0};
    INQ_AUTO uint32_t *substitute = NULL; /* a random duplicate of each original, or itself */
    INQ_TRY(INQ_NEW(substitute, cache->size));
    for (uint32_t item = 0; item < cache->size; item++)
        substitute[item] = item;
    for (uint32_t item = 0; item < cache->size; item++) {
        const uint32_t original = inq_noisy_original(learner, item), rival = substitute[original];
        const uint64_t draw = (uint64_t)turn << 32;
        if (item != original && (rival == original || inq_mix(draw | item) < inq_mix(draw | rival)))
            substitute[original] = item;
    }
    for (inq_cache_walk w = {0}; inq_cache_next(cache, &w);) {
        if (inq_cache_is_measured(cache, w.pair.answer))
            continue;
        const uint32_t a = inq_noisy_original(learner, w.pair.a);
        const uint32_t b = inq_noisy_original(learner, w.pair.b);
        if (a == b || (substitute[a] == a && substitute[b] == b) || compare(cache, a, b) != ALIKE)
            continue;
        const inq_ranked_pair others[] = {
            {a, substitute[b]}, {substitute[a], b}, {substitute[a], substitute[b]}};
        INQ_TRY(INQ_APPEND(pairs, others, INQ_COUNT_OF(others)));
    }
    return inq_cache_fetch(cache, pairs.at, pairs.size);
}

/* Where their own distance is missing, two items that are alike show it by being equally far from
 * several others. Those distances must differ, since on a star or under a clock all are equal. */
static bool share_distances(const inq_noisy_learner *learner, uint32_t a, uint32_t b)
{
    const inq_distance_cache *cache = &learner->cache;
    float shared[INQ_SHARED_DISTANCES];
    size_t size = 0;
    for (inq_cache_walk w = {.pair.b = INQ_MAX(a, b)}; inq_cache_next_in_row(cache, &w);) {
        if (!inq_cache_is_measured(cache, w.pair.answer) ||
            learner->duplicate_of[w.pair.a] != INQ_NONE ||
            inq_cache_recall(cache, INQ_MIN(a, b), w.pair.a) != w.pair.answer)
            continue;
        for (size_t i = 0; i < size; i++)
            if (shared[i] == w.pair.answer)
                return false;
        if (size < INQ_SHARED_DISTANCES)
            shared[size++] = w.pair.answer;
    }
    return size >= inq_noisy_tuning.fewest_shared;
}

/* Merges items at distance 0 that no third item tells apart. A guessed one joins the other. */
static void merge_at_zero(inq_noisy_learner *learner)
{
    for (inq_cache_walk w = {0}; inq_cache_next(&learner->cache, &w);) {
        const bool has_failed = learner->cache.near_pairs_fail && w.pair.answer == INFINITY;
        if (w.pair.answer != 0 && !has_failed)
            continue;
        const uint32_t a = inq_noisy_original(learner, w.pair.a);
        const uint32_t b = inq_noisy_original(learner, w.pair.b);
        const uint32_t earlier = INQ_MIN(a, b), later = INQ_MAX(a, b);
        if (a == b || later < learner->tree.given || compare(&learner->cache, a, b) == DIFFERENT)
            continue;
        if (has_failed && !share_distances(learner, a, b))
            continue;
        if (learner->guessed[earlier])
            learner->duplicate_of[earlier] = later;
        else
            learner->duplicate_of[later] = earlier;
    }
}

inq_status inq_noisy_merge_duplicates(inq_noisy_learner *learner)
{
    for (uint32_t turn = 0; turn < inq_noisy_tuning.substitutes; turn++) {
        const uint64_t asked = learner->cache.asked;
        INQ_TRY(ask_substitutes(learner, turn));
        merge_at_zero(learner);
        if (learner->cache.asked == asked)
            break;
    }
    return INQ_OK;
}
