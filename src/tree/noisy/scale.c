/* The scale of the answers: the typical distance, and which answers mean "too far to measure".
 *
 * mash, for one, answers up to about 0.3 and then 1. Taken at its word, that jump would outweigh
 * every real difference. NA says the same, but it also stands where a comparison merely failed. */
#include "tree/noisy/median.h"
#include "tree/noisy/steps.h"

/* Do lesser answers link two items whose own answer is the largest? As that is over twice any
 * other, some triangle is then impossible. */
static inq_status largest_spans_a_chain(const inq_distance_cache *cache, bool *spans)
{
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find linked = {0};
    INQ_TRY(inq_union_find_init(&linked, cache->size));
    for (inq_cache_walk w = {0}; inq_cache_next(cache, &w);)
        if (w.pair.answer < cache->largest)
            inq_union_find_join(&linked, w.pair.b, w.pair.a);
    for (inq_cache_walk w = {0}; !*spans && inq_cache_next(cache, &w);)
        *spans =
            w.pair.answer == cache->largest && linked.leader[w.pair.a] == linked.leader[w.pair.b];
    return INQ_OK;
}

/* Lists items at the largest answer from one other: the earliest that has enough, or else the one
 * with most. */
static inq_status find_far_items(const inq_distance_cache *cache, uint32_t *far, uint32_t *size)
{
    INQ_AUTO uint32_t *counts = NULL;
    uint32_t centre = 0;
    INQ_TRY(INQ_NEW(counts, cache->size));
    for (inq_cache_walk w = {0}; counts[centre] < INQ_CEILING_ITEMS && inq_cache_next(cache, &w);) {
        if (w.pair.answer != cache->largest)
            continue;
        centre = ++counts[w.pair.a] > counts[centre] ? w.pair.a : centre;
        centre = ++counts[w.pair.b] > counts[centre] ? w.pair.b : centre;
    }
    *size = 0;
    for (uint32_t item = 0; item < cache->size && *size < INQ_CEILING_ITEMS; item++)
        if (inq_cache_recall(cache, centre, item) == cache->largest)
            far[(*size)++] = item;
    return INQ_OK;
}

static bool has_longest_base(const inq_distance_cache *cache, uint32_t apex, uint32_t a, uint32_t b)
{
    const float rounding = 1.001F;
    const float base = inq_cache_recall(cache, a, b);
    const float left = inq_cache_recall(cache, apex, a);
    const float right = inq_cache_recall(cache, apex, b);
    return inq_is_answered(left) && inq_is_answered(right) && base < cache->largest &&
           base > rounding * fmaxf(left, right);
}

/* Is one item at the largest answer from three whose triangle has one longest side? In a tree, it
 * cannot be equally far from all three. A true outgroup under a strict clock passes this test. */
static inq_status largest_is_too_even(inq_distance_cache *cache, bool *too_even)
{
    uint32_t far[INQ_CEILING_ITEMS], size;
    inq_ranked_pair pairs[INQ_CEILING_ITEMS * INQ_CEILING_ITEMS / 2], *end = pairs;
    INQ_TRY(find_far_items(cache, far, &size));
    for (uint32_t j = 1; j < size; j++)
        for (uint32_t i = 0; i < j; i++)
            *end++ = (inq_ranked_pair){far[i], far[j]};
    INQ_TRY(inq_cache_fetch(cache, pairs, (size_t)(end - pairs)));
    for (const inq_ranked_pair *base = pairs; base < end; base++)
        for (uint32_t i = 0; i < size; i++)
            *too_even |= has_longest_base(cache, far[i], base->a, base->b);
    return INQ_OK;
}

static bool largest_stands_apart(const inq_distance_cache *cache)
{
    return cache->second_largest > 0 &&
           cache->largest > inq_noisy_tuning.ceiling_gap * cache->second_largest;
}

/* A pair with a short way round, by a third item, cannot be too far apart. Are more than a very few
 * such pairs saturated all the same? */
static bool near_pairs_saturate(const inq_distance_cache *cache)
{
    double near = 0, failed = 0;
    for (uint32_t item = 1; item < cache->size; item++) {
        inq_ranked_pair via = {.answer = INFINITY}; /* with the nearest of the earlier items */
        for (inq_cache_walk w = {.pair.b = item}; inq_cache_next_in_row(cache, &w);)
            if (w.pair.answer < via.answer)
                via = w.pair;
        for (inq_cache_walk w = {.pair.b = item}; inq_cache_next_in_row(cache, &w);) {
            const float rest = inq_cache_recall(cache, via.a, w.pair.a);
            if (w.pair.a != via.a && inq_is_answered(rest) &&
                via.answer + rest < inq_noisy_tuning.near_share * cache->largest_measured) {
                near++;
                failed += w.pair.answer >= cache->ceiling;
            }
        }
    }
    return failed > near * fmin(inq_noisy_tuning.harmless_share, cache->saturated / 5);
}

static inq_status find_ceiling(inq_distance_cache *cache)
{
    bool saturates = cache->ceiling == cache->largest;
    if (!saturates && largest_stands_apart(cache))
        INQ_TRY(largest_spans_a_chain(cache, &saturates));
    if (!saturates && largest_stands_apart(cache))
        INQ_TRY(largest_is_too_even(cache, &saturates));
    cache->ceiling = saturates ? cache->largest : INFINITY;
    cache->largest_measured = saturates ? cache->second_largest : cache->largest;
    cache->imputed =
        cache->largest_measured > 0 ? inq_noisy_tuning.imputed * cache->largest_measured : 1;

    const uint64_t saturated = cache->infinite + (saturates ? cache->at_largest : 0);
    cache->saturated = saturated ? (double)saturated / (double)cache->asked : 0;
    cache->near_pairs_fail = cache->infinite && near_pairs_saturate(cache);
    return INQ_OK;
}

/* Lists the positive answers among the first items, which are a random sample. */
static size_t sample_answers(const inq_distance_cache *cache, float *answers)
{
    size_t size = 0;
    for (uint32_t b = 1; b < INQ_MIN(cache->size, INQ_SCALE_ITEMS); b++)
        for (uint32_t a = 0; a < b; a++)
            if ((answers[size] = inq_cache_recall(cache, a, b)) > 0)
                size++;
    return size;
}

/* A few wrong answers near or above a ceiling would hide the gap below it. So if many answers are
 * equal and few others come near them, those few are confirmed. The value tried is the ceiling so
 * far, or else the upper quartile of the sample. */
static inq_status confirm_near_ceiling(inq_noisy_learner *learner, float *sample)
{
    inq_distance_cache *cache = &learner->cache;
    const size_t size = sample_answers(cache, sample);
    const float top =
        cache->ceiling < INFINITY ? cache->ceiling : inq_select(sample, size, size * 3 / 4);
    INQ_AUTO inq_ranked_pairs near = {0};
    size_t equal = 0;
    for (inq_cache_walk w = {0}; inq_cache_next(cache, &w);) {
        const float answer = w.pair.answer;
        equal += answer == top;
        if (answer != top && answer < INFINITY && inq_noisy_tuning.ceiling_gap * answer >= top)
            INQ_TRY(INQ_PUSH(near, w.pair));
    }
    if (near.size * inq_noisy_tuning.ceiling_majority > equal)
        return INQ_OK;
    return inq_cache_vote(cache, near.at, near.size, INQ_CONFIRMING_LEAD);
}

inq_status inq_noisy_calibrate(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    float sample[INQ_SCALE_ITEMS * INQ_SCALE_ITEMS / 2];
    if (!cache->plan.reliable)
        INQ_TRY(confirm_near_ceiling(learner, sample));
    if (cache->corrections)
        inq_cache_recount(cache);
    if (cache->corrections && cache->at_largest == 1)
        cache->ceiling = INFINITY; /* a wrong answer may have made it stand apart */
    INQ_TRY(find_ceiling(cache));

    const size_t size = sample_answers(cache, sample);
    for (size_t i = 0; i < size; i++)
        sample[i] = inq_cache_distance(cache, sample[i]);
    learner->typical = size ? inq_median(sample, size) : cache->imputed;
    cache->spread.typical = learner->typical;
    learner->tree.leaf_noise = (float)(inq_noisy_tuning.leaf_noise * learner->typical);
    return INQ_OK;
}

/* Among a few unrelated items no triangle or quartet shows the jump. But the measures that have one
 * end at a distance of 1, or a similarity of 0. Two items with copies may differ by one change. */
void inq_noisy_settle_ceiling(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    const float bound = cache->similarity > 0 ? (float)cache->similarity : 1;
    const bool is_alone = cache->second_largest == 0 && learner->tree.size > 2;
    if (cache->largest != bound || cache->ceiling == bound ||
        !(largest_stands_apart(cache) || is_alone))
        return;
    cache->ceiling = bound;
    cache->largest_measured = cache->second_largest;
    cache->imputed = inq_noisy_tuning.imputed * cache->largest_measured;
}

bool inq_noisy_agrees_with_given(const inq_noisy_learner *learner)
{
    const inq_binary_tree *tree = &learner->tree;
    float ratios[INQ_SCALE_ITEMS];
    size_t size = 0;
    for (uint32_t item = 1; item < INQ_MIN(tree->given, INQ_SCALE_ITEMS); item++) {
        const float answer = inq_cache_recall(&learner->cache, 0, item);
        if (answer > 0 && answer < learner->cache.ceiling)
            ratios[size++] = tree->nodes[tree->leaf_of[item]].depth / answer;
    }
    return size == 0 || fabsf(inq_median(ratios, size) - 1) <= inq_noisy_tuning.given_slack;
}
