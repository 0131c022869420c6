/* When to search, refine, fit and repeat, and how a budget is shared among them. */
#include "tree/noisy/steps.h"

static const inq_refinement_effort *choose_effort(const inq_noisy_learner *learner)
{
    const inq_distance_cache *cache = &learner->cache;
    if (learner->options->ml)
        return &inq_starting_effort;
    if (inq_cache_is_costly(cache))
        return &inq_costly_effort;
    const inq_refinement_effort *effort = inq_cheap_efforts;
    while (cache->size > effort->most_items)
        effort++;
    return effort;
}

static uint32_t leaves(const inq_noisy_learner *learner)
{
    return learner->tree.size / 2 + 1;
}

static size_t waiting(const inq_noisy_learner *learner)
{
    return learner->queue.size + learner->postponed.size;
}

static double budget_left(const inq_distance_cache *cache)
{
    return (double)(inq_cache_allowance(cache, 1) - cache->asked);
}

/* Marks the open edges as stale, or all of them. */
static void mark_stale(inq_binary_tree *tree, bool all)
{
    for (uint32_t node = 1; node < tree->size; node++)
        tree->nodes[node].stale |= all || inq_binary_is_open(tree, node);
}

/* A fit to all answers takes several times as long as all else. Cheap answers need one only if some
 * are wrong or many saturated, since a sample of those says little. */
static inq_status fit_all(inq_noisy_learner *learner, double least_lead)
{
    const inq_distance_cache *cache = &learner->cache;
    if (!inq_cache_is_costly(cache) && !inq_noisy_has_errors(learner) &&
        cache->saturated < inq_noisy_tuning.many_saturated)
        return INQ_OK;
    return inq_noisy_fit_all(learner, least_lead);
}

inq_status inq_noisy_remeasure(inq_noisy_learner *learner)
{
    mark_stale(&learner->tree, true);
    return inq_noisy_refine(learner, choose_effort(learner)->interim);
}

/* Steers the cost of a search towards what the budget can pay for each item that is left. Cutting
 * searches off instead would misplace some badly, and each of those misleads more. */
static void adjust_effort(inq_noisy_learner *learner, double for_searches, double cost)
{
    if (!learner->cache.facts.budget || !waiting(learner))
        return;
    const double savings = inq_noisy_tuning.search_savings * learner->effort * learner->effort;
    const double affordable = (1 - savings) * fmax(for_searches, 0) / (double)waiting(learner);
    const double step = inq_noisy_tuning.effort_step;
    const double change = fmin(fmax(affordable / cost, 1 - step), 1 + step);
    learner->effort = fmin(fmax(learner->effort * change, inq_noisy_tuning.least_effort), 1);
    learner->tree.short_searches = learner->effort < 1;
    learner->cache.budget_limited |= learner->tree.short_searches;
}

static size_t batch_size(const inq_noisy_learner *learner)
{
    const size_t to_fill_a_round = learner->cache.facts.cheap ? 0 : learner->plan->round;
    const size_t size = INQ_MAX(leaves(learner) / inq_noisy_tuning.batch_divisor,
                                INQ_MIN(to_fill_a_round, leaves(learner) / 2));
    return INQ_MIN(INQ_MAX(size, 1), learner->queue.size);
}

/* Refines with a share of what is left beyond the `reserve`. */
static inq_status refine_meanwhile(inq_noisy_learner *learner, double share, double reserve)
{
    inq_distance_cache *cache = &learner->cache;
    INQ_TRY(inq_noisy_calibrate(learner));

    /* A search that is short, or in a very large tree, can miss an item's relatives. The item then
     * starts a second branch for them, which misleads more searches. Such branches hang by long
     * edges, and are cheap to move while they are few. */
    uint32_t moves;
    if (learner->tree.short_searches || choose_effort(learner)->regrafts_meanwhile)
        INQ_TRY(inq_noisy_regraft(learner, 1 + leaves(learner) / inq_noisy_tuning.regraft_divisor,
                                  &moves));

    mark_stale(&learner->tree, false);
    const double spare = 1 - fmin(fmax(reserve, 0) / fmax(budget_left(cache), 1), 1);
    cache->allowed = inq_cache_allowance(cache, share * spare);
    INQ_TRY(inq_noisy_refine(learner, choose_effort(learner)->interim));
    cache->allowed = inq_cache_allowance(cache, 1);
    return fit_all(learner, inq_noisy_tuning.interim_lead);
}

static inq_status requeue_postponed(inq_noisy_learner *learner, inq_search_stage stage)
{
    learner->stage = stage;
    INQ_TRY(INQ_APPEND(learner->queue, learner->postponed.at, learner->postponed.size));
    learner->postponed.size = 0;
    return INQ_OK;
}

/* Places items until none is left, or nothing of the budget. */
static inq_status grow(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    const double items = (double)waiting(learner);
    double for_searches = inq_noisy_tuning.search_share * budget_left(cache), cost = 1;
    uint32_t refined = leaves(learner), fitted = refined;
    while (waiting(learner) && budget_left(cache) > 0) {
        if (!learner->queue.size)
            INQ_TRY(requeue_postponed(learner, INQ_SECOND_TRY));

        /* Searches that the budget cannot see through would all be wasted. */
        const size_t size =
            (size_t)fmin((double)batch_size(learner), ceil(budget_left(cache) / cost));
        const uint64_t asked = cache->asked;
        const size_t queued = learner->queue.size;
        INQ_TRY(inq_noisy_place(learner, size));
        const double spent = (double)(cache->asked - asked);
        cost = fmax(spent / (double)(queued - learner->queue.size), 1);
        for_searches = fmin(for_searches - spent, budget_left(cache));
        adjust_effort(learner, for_searches, cost);
        const double joined = 1 - (double)waiting(learner) / items;
        learner->done = fmax(learner->done, inq_noisy_tuning.done_when_grown * joined);

        if (leaves(learner) > fitted + fitted / inq_noisy_tuning.fit_divisor) {
            fitted = leaves(learner);
            INQ_TRY(inq_noisy_repeat_outliers(learner, false));
            INQ_TRY(fit_all(learner, inq_noisy_tuning.interim_lead));
        }
        if (leaves(learner) >= refined + refined / 2 &&
            waiting(learner) > leaves(learner) / inq_noisy_tuning.batch_divisor) {
            refined = leaves(learner);
            const double needed = inq_noisy_tuning.search_margin * cost * (double)waiting(learner);
            INQ_TRY(refine_meanwhile(learner, inq_noisy_tuning.refine_share * sqrt(joined),
                                     fmin(needed, for_searches)));
        }
    }
    return INQ_OK;
}

static inq_status improve(inq_noisy_learner *learner, bool support)
{
    inq_distance_cache *cache = &learner->cache;
    const inq_refinement_effort *chosen = choose_effort(learner);
    INQ_TRY(refine_meanwhile(learner, 1, 0));
    for (uint32_t pass = 0; pass < chosen->regrafts; pass++) {
        uint32_t moves;
        learner->done += (1 - learner->done) / 4;
        cache->allowed = inq_cache_allowance(cache, inq_noisy_tuning.regraft_share);
        const size_t most = chosen->longest ? leaves(learner) / chosen->longest
                            : pass          ? inq_noisy_tuning.later_regrafts
                                            : SIZE_MAX;
        INQ_TRY(inq_noisy_regraft(learner, most, &moves));
        cache->allowed = inq_cache_allowance(cache, 1);
        if (moves <= leaves(learner) / inq_noisy_tuning.few_moves_divisor)
            break;
        INQ_TRY(inq_noisy_refine(learner, chosen->interim));
    }
    learner->done += (1 - learner->done) / 2;
    INQ_TRY(fit_all(learner, inq_noisy_tuning.interim_lead));
    mark_stale(&learner->tree, support);
    INQ_TRY(inq_noisy_refine(learner, chosen->final));
    return fit_all(learner, inq_noisy_tuning.final_lead);
}

/* Gives the tree its first two leaves, as far as there are items, and their edge its length. */
static inq_status start_tree(inq_noisy_learner *learner)
{
    inq_binary_tree *tree = &learner->tree;
    while (tree->size < 2 && learner->queue.size) {
        const uint32_t item = learner->queue.at[--learner->queue.size].item;
        tree->leaf_of[item] = inq_binary_add(tree, tree->size ? 0 : INQ_NONE, item, 0);
    }
    if (tree->size != 2 || tree->given)
        return INQ_OK;
    inq_distance_cache *cache = &learner->cache;
    inq_ranked_pair pair = {tree->nodes[0].item, tree->nodes[1].item};
    INQ_TRY(inq_cache_fetch(cache, &pair, 1));
    INQ_TRY(inq_noisy_calibrate(learner));
    const float answer = inq_cache_recall(cache, pair.a, pair.b);
    tree->nodes[1].length =
        inq_is_answered(answer) ? inq_cache_distance(cache, answer) : cache->imputed;
    inq_binary_arrange(tree);
    return INQ_OK;
}

/* The tree is not built anew after wrong answers. Its last improvements move what those misplaced,
 * and are run again while more are found or the misfit falls. */
inq_status inq_noisy_complete(inq_noisy_learner *learner, bool support)
{
    double misfit = INFINITY;
    for (uint32_t repairs = 0;; repairs++) {
        INQ_TRY(start_tree(learner));
        INQ_TRY(grow(learner));
        if (leaves(learner) > 2)
            INQ_TRY(improve(learner, support));
        if (repairs == inq_noisy_tuning.most_repairs)
            break;
        const uint64_t corrections = learner->cache.corrections;
        INQ_TRY(inq_noisy_repeat_outliers(learner, true));
        const bool is_corrected = learner->cache.corrections > corrections;
        const bool is_improving = learner->misfit < inq_noisy_tuning.repair_gain * misfit &&
                                  learner->misfit > inq_noisy_tuning.exact_noise;
        if (!is_corrected && !(is_improving && inq_noisy_has_errors(learner)))
            break;
        misfit = is_corrected ? INFINITY : learner->misfit;
        inq_noisy_forget_noise(learner); /* the wrong answers have inflated it */
    }

    /* Those that the budget left out join last, where they cannot mislead any other. */
    INQ_TRY(requeue_postponed(learner, INQ_GUESSING));
    while (learner->queue.size)
        INQ_TRY(inq_noisy_place(learner, batch_size(learner)));
    return INQ_OK;
}
