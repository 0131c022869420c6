#include "tree/noisy/repeats.h"

#include <inttypes.h>

/* It holds even if all wrong answers are alike. */
uint32_t inq_noisy_safe_lead(const inq_noisy_learner *learner)
{
    const inq_error_rate errors = inq_noisy_errors(learner);
    const double wrong = (double)errors.wrong, all = (double)errors.checked;
    const inq_noise noise = {.erratic = errors.wrong > 0, .seen = {{wrong, wrong}, {all, all}}};
    const uint32_t lead = inq_noise_shortfall(&noise, true, 0, inq_noisy_tuning.risk / all);
    return INQ_MAX(lead, INQ_CONFIRMING_LEAD);
}

inq_status inq_noisy_fetch(inq_noisy_learner *learner, inq_ranked_pair *pairs, size_t size)
{
    inq_distance_cache *cache = &learner->cache;
    INQ_TRY(inq_distance_controls_tick(&learner->controls));
    INQ_TRY(inq_cache_fetch(cache, pairs, size));
    const inq_error_rate errors = inq_noisy_errors(learner);
    if (cache->budget_limited ||
        (double)errors.wrong <= inq_noisy_tuning.frequent_errors * (double)errors.checked)
        return INQ_OK;
    INQ_TRY(inq_cache_vote(cache, cache->fresh.at, cache->fresh.size, INQ_CONFIRMING_LEAD));
    for (size_t i = 0; i < size; i++)
        pairs[i].answer = inq_cache_recall(cache, pairs[i].a, pairs[i].b);
    return INQ_OK;
}

bool inq_noisy_is_scattered(const inq_noisy_learner *learner)
{
    return learner->cache.queries.errors.checked >= inq_noisy_tuning.coin_answers &&
           learner->cache.spread.share > inq_noisy_tuning.coin_spread;
}

inq_status inq_noisy_refuse_coin(const inq_noisy_learner *learner)
{
    const inq_error_rate repeated = learner->cache.queries.errors;
    if (repeated.checked < inq_noisy_tuning.coin_answers)
        return INQ_OK;
    if (inq_noisy_is_scattered(learner))
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: three repeats in four changed "
                        "a distance by more than %.0f%%",
                        100 * inq_noisy_tuning.coin_spread);
    if ((double)repeated.wrong > inq_noisy_tuning.coin_rate * (double)repeated.checked)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: of %" PRIu64 " repeated "
                        "answers, %" PRIu64 " went against the majority",
                        repeated.checked, repeated.wrong);
    return INQ_OK;
}
