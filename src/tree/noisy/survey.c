/* Asking and handing over the answers that tree/survey.c judges. */
#include "tree/survey.h"
#include "tree/noisy/steps.h"

static bool has_own_distance(const inq_distance_cache *cache)
{
    const float own = inq_cache_recall(cache, 0, 0);
    return inq_is_answered(own) && own < INFINITY;
}

static inq_status judge(const inq_noisy_learner *learner, bool is_whole)
{
    const inq_distance_cache *cache = &learner->cache;
    inq_distance_survey survey = {
        .names = cache->names,
        .options = learner->options,
        .is_outside = !cache->facts.cheap,
        .is_trusted = learner->plan->reliable,
        .item = cache->items[0],
        .own = has_own_distance(cache) ? inq_cache_recall(cache, 0, 0) : NAN,
    };
    for (inq_cache_walk w = {0}; inq_cache_next(cache, &w);)
        inq_survey_add(&survey, cache->items[w.pair.a], cache->items[w.pair.b], w.pair.answer);
    return inq_survey_judge(&survey, is_whole);
}

/* Asks the distances from item 0 to the first items, itself among them. */
static inq_status ask_row(inq_distance_cache *cache, uint32_t most)
{
    INQ_AUTO inq_ranked_pairs pairs = {0};
    for (uint32_t item = 0; item < INQ_MIN(cache->size, most); item++)
        INQ_TRY(INQ_PUSH(pairs, (inq_ranked_pair){0, item}));
    return inq_cache_fetch(cache, pairs.at, pairs.size);
}

static inq_status ask_quartets(inq_distance_cache *cache)
{
    INQ_AUTO inq_ranked_pairs pairs = {0};
    for (uint32_t b = 1; b < INQ_MIN(cache->size, INQ_SURVEY_ITEMS); b++)
        for (uint32_t a = 0; a < b; a++)
            INQ_TRY(INQ_PUSH(pairs, (inq_ranked_pair){a, b}));
    return inq_cache_fetch(cache, pairs.at, pairs.size);
}

/* If a black box ignores one argument, the answer for two items is that for one of them and itself.
 * The item tried is the one whose answer differs most from item 0's own. */
static inq_status refuse_one_sided(inq_distance_cache *cache)
{
    const float own = inq_cache_recall(cache, 0, 0);
    inq_ranked_pair far = {.answer = own};
    for (uint32_t item = 1; item < INQ_MIN(cache->size, INQ_SCALE_ITEMS); item++) {
        const float answer = inq_cache_recall(cache, 0, item);
        if (inq_is_answered(answer) && answer < INFINITY &&
            fabsf(answer - own) > fabsf(far.answer - own))
            far = (inq_ranked_pair){item, item, answer};
    }
    if (cache->plan.reliable || cache->facts.cheap || !has_own_distance(cache) || !far.a)
        return INQ_OK;
    const uint32_t item = cache->items[far.a];
    for (uint32_t lead = 1; lead <= INQ_PROVING_LEAD; lead++) {
        INQ_TRY(inq_cache_vote(cache, &far, 1, lead));
        const inq_vote *vote =
            inq_queries_votes(&cache->queries, inq_pair_find(&cache->queries, item, item));
        if (vote->lead < lead || (float)vote->value != far.answer)
            return INQ_OK;
    }
    return INQ_FAIL(INQ_BOX_BROKE,
                    "'%s' is as far from itself as from '%s'; the black box seems to ignore one of "
                    "its arguments",
                    inq_names_at(cache->names, item), inq_names_at(cache->names, cache->items[0]));
}

inq_status inq_noisy_survey_first(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    INQ_TRY(ask_row(cache, INQ_SCALE_ITEMS)); /* so that the same round gives the scale */
    INQ_TRY(inq_distance_controls_ask(&learner->controls, 0));
    INQ_TRY(inq_noisy_refuse_coin(learner));
    if (!has_own_distance(cache))
        INQ_TRY(ask_quartets(cache));
    INQ_TRY(refuse_one_sided(cache));
    const inq_status status = judge(learner, false);
    if (status == INQ_OK)
        return INQ_OK;

    /* The answer for item 0 may have been a slip, and the first few items may be identical. */
    if (!cache->plan.reliable)
        INQ_TRY(inq_cache_vote(&learner->cache, &(inq_ranked_pair){0, 0}, 1, INQ_PROVING_LEAD));
    if (cache->queries.errors.wrong > INQ_CONTROL_PAIRS)
        return INQ_FAIL(INQ_BOX_BROKE, "the first answers do not repeat, and an item is far from "
                                       "itself; the black box seems to keep state");
    if (status == INQ_BOX_BROKE)
        INQ_TRY(ask_row(cache, inq_noisy_tuning.second_look));
    return judge(learner, false);
}

inq_status inq_noisy_survey_all(const inq_noisy_learner *learner)
{
    const inq_distance_cache *cache = &learner->cache;
    if (cache->facts.cheap && has_own_distance(cache))
        return INQ_OK;
    return judge(learner, !cache->budget_limited);
}
