/* What the errors seen so far call for. The query layer counts them, as it counts the votes. */
#pragma once

#include "tree/noisy/learner.h"

/* The wrong answers so far, of all that were asked. The layer checks only those that were repeated,
 * but the tree has checked the others. */
static inline inq_error_rate inq_noisy_errors(const inq_noisy_learner *learner)
{
    inq_error_rate errors = learner->cache.queries.errors;
    errors.checked = learner->cache.plan.reliable ? 0 : learner->cache.asked;
    return errors;
}

static inline bool inq_noisy_has_errors(const inq_noisy_learner *learner)
{
    return inq_noisy_errors(learner).wrong > 0;
}

/* The lead that makes it unlikely, given the errors seen so far, that any vote is wrong. */
uint32_t inq_noisy_safe_lead(const inq_noisy_learner *learner);

/* As inq_cache_fetch(), with a control question if one is due. While errors are frequent, each new
 * answer is confirmed at once. That costs less than the long searches and the repairs that the
 * errors would cause. */
INQ_MUST_CHECK inq_status inq_noisy_fetch(inq_noisy_learner *learner, inq_ranked_pair *pairs,
                                          size_t size);

/* Do repeats differ so widely that none can be called wrong? */
bool inq_noisy_is_scattered(const inq_noisy_learner *learner);

/* INQ_CONTRADICTION if repeats differ so often or so widely that they cannot help. */
INQ_MUST_CHECK inq_status inq_noisy_refuse_coin(const inq_noisy_learner *learner);
