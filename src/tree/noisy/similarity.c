/* Noticing similarities that were given as distances. They would yield a tree all the same, and
 * nothing in it would be right. */
#include "tree/noisy/steps.h"

/* Nothing is nearer to an item than itself, and nothing more similar. */
static bool self_is_farthest(const inq_distance_cache *cache, uint32_t size)
{
    const float own = inq_cache_recall(cache, 0, 0);
    size_t lesser = 0, greater = 0;
    for (uint32_t item = 1; item < size; item++) {
        const float answer = inq_cache_recall(cache, 0, item);
        lesser += inq_is_answered(answer) && answer <= own;
        greater += answer > own && answer < INFINITY;
    }
    return own > 0 && lesser >= greater;
}

static inq_status judge_by_self(inq_noisy_learner *learner, uint32_t size)
{
    inq_distance_cache *cache = &learner->cache;
    if (self_is_farthest(cache, size) && !cache->plan.reliable)
        INQ_TRY(inq_votes_take(&learner->votes, &(inq_ranked_pair){0, 0}, 1, INQ_PROVING_LEAD));
    if (!self_is_farthest(cache, size))
        return INQ_OK;
    if (learner->votes.spread > inq_noisy_tuning.coin_spread)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: the distance from '%s' to "
                        "itself is large, and another each time",
                        inq_names_at(cache->names, cache->items[0]));
    const float own = inq_cache_recall(cache, 0, 0);
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                           "the distance from '%s' to itself is given as %g, no less than to "
                           "others; if the answers are similarities, give %g as the greatest",
                           inq_names_at(cache->names, cache->items[0]), own, own);
}

typedef struct {
    size_t distance, similarity;
} quartet_votes;

/* Distances make the two greatest of a quartet's three sums equal, and similarities the least. */
static void vote(float x, float y, float z, quartet_votes *votes)
{
    if (isnan(x + y + z))
        return;
    const float middle = fmaxf(fminf(x, y), fminf(fmaxf(x, y), z));
    const float below = middle - fminf(fminf(x, y), z), above = fmaxf(fmaxf(x, y), z) - middle;
    votes->distance += below > inq_noisy_tuning.gap_ratio * above;
    votes->similarity += above > inq_noisy_tuning.gap_ratio * below;
}

static inq_status judge_by_quartets(inq_distance_cache *cache, uint32_t size)
{
    inq_ranked_pair pairs[INQ_SIMILARITY_ITEMS * INQ_SIMILARITY_ITEMS / 2];
    size_t count = 0;
    for (uint32_t b = 1; b < size; b++)
        for (uint32_t a = 0; a < b; a++)
            pairs[count++] = (inq_ranked_pair){a, b};
    INQ_TRY(inq_cache_fetch(cache, pairs, count));

    /* The largest answer is left out, since it may stand for all that are too far to measure. */
    float known[INQ_SIMILARITY_ITEMS][INQ_SIMILARITY_ITEMS] = {0};
    for (const inq_ranked_pair *p = pairs; p < pairs + count; p++)
        known[p->a][p->b] =
            inq_is_answered(p->answer) && p->answer < cache->largest ? p->answer : NAN;
    quartet_votes votes = {0};
    for (uint32_t a = 0; a < size; a++)
        for (uint32_t b = a + 1; b < size; b++)
            for (uint32_t c = b + 1; c < size; c++)
                for (uint32_t d = c + 1; d < size; d++)
                    vote(known[a][b] + known[c][d], known[a][c] + known[b][d],
                         known[a][d] + known[b][c], &votes);
    if (votes.similarity < inq_noisy_tuning.fewest_quartets ||
        votes.similarity <= inq_noisy_tuning.quartet_majority * votes.distance)
        return INQ_OK;
    return INQ_FAIL_OPTION(
        INQ_BAD_INPUT, "similarity",
        "the answers behave as similarities do. If they are distances, give 0 for "
        "each item and itself; if not, give the greatest possible, such as 100");
}

inq_status inq_noisy_refuse_similarities(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    inq_ranked_pair pairs[INQ_SCALE_ITEMS]; /* so that the same round gives the scale */
    for (uint32_t item = 0; item < INQ_SCALE_ITEMS; item++)
        pairs[item] = (inq_ranked_pair){0, item};
    INQ_TRY(inq_cache_fetch(cache, pairs, INQ_MIN(cache->size, INQ_SCALE_ITEMS)));

    const uint32_t size = INQ_MIN(cache->size, INQ_SIMILARITY_ITEMS);
    if (inq_is_answered(pairs[0].answer) && pairs[0].answer < INFINITY)
        return judge_by_self(learner, size);
    return judge_by_quartets(cache, size); /* as for a matrix without its diagonal */
}
