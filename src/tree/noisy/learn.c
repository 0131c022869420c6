/* A tree from distances that only estimate path lengths, in O(n log n) questions.
 *
 * Items join in random order, in batches that are a fixed share of the tree so far. Each finds its
 * edge by a search that weighs all its answers together (search.c), so no single one can mislead
 * it. Whenever the tree has grown by half, minimum evolution corrects what the searches got nearly
 * right (refine.c). At the end every subtree searches once more, for what they got quite wrong.
 * Where answers are costly, the tree is also fitted to all of them after each batch
 * (least_squares.c). Grossly wrong answers show against the tree, and are repeated and outvoted
 * (outliers.c).
 *
 * Inserting by a search of the tree is Hein's idea (1989). The rest is our own; Reyzin treats only
 * exact distances. */
#include "tree/noisy/learn.h"

#include "tree/noisy/assess.h"
#include "tree/noisy/convert.h"
#include "tree/noisy/duplicates.h"
#include "tree/noisy/scale.h"
#include "tree/noisy/schedule.h"
#include "tree/noisy/similarity.h"

#include <inttypes.h>

/* Takes a first look at the answers, fills the queue, and readies the given tree. */
static inq_status begin(inq_noisy_learner *learner, bool has_lengths)
{
    if (learner->cache.size > 1) {
        INQ_TRY(inq_noisy_refuse_similarities(learner));
        INQ_TRY(inq_noisy_find_duplicates(learner));
    }
    INQ_TRY(inq_noisy_calibrate(learner));
    learner->effort = 1;
    learner->pendant = learner->typical / inq_noisy_tuning.scale.pendant_divisor;
    inq_noisy_forget_noise(learner);
    for (uint32_t item = learner->cache.size; item-- > learner->tree.given;)
        if (learner->duplicate_of[item] == INQ_NONE)
            INQ_TRY(INQ_PUSH(learner->queue, (inq_waiting_item){item}));
    if (!learner->tree.given)
        return INQ_OK;

    inq_binary_arrange(&learner->tree);
    if (has_lengths && inq_noisy_agrees_with_given(learner))
        return INQ_OK;
    return inq_noisy_remeasure(learner);
}

/* Lists the items in random order, but those of the given tree first, and takes that tree in. */
static inq_status rank_items(inq_noisy_learner *learner, const inq_tree *given, uint32_t *items)
{
    inq_status status;
    const uint32_t size = learner->cache.size;
    inq_random random = inq_random_from(learner->plan->seed);
    inq_random_order(&random, items, size);
    if (!given)
        return INQ_OK;
    uint32_t *ranks = NULL, *node_of = NULL;
    INQ_CHECK(inq_tree_match(given, learner->cache.names, &ranks));
    INQ_CHECK(INQ_NEW(node_of, size));
    for (uint32_t node = 1; node < given->nodes.size; node++)
        if (ranks[node] != INQ_NONE)
            node_of[ranks[node]] = node;
    uint32_t ranked = 0;
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t item = items[i];
        if (node_of[item]) {
            ranks[node_of[item]] = ranked;
            items[i] = items[ranked];
            items[ranked++] = item;
        }
    }
    if (ranked > 1) { /* a single leaf has no shape to keep */
        learner->tree.given = ranked;
        INQ_CHECK(inq_noisy_import(learner, given, ranks));
    }
done:
    inq_free(ranks);
    inq_free(node_of);
    return status;
}

static inq_status learn(inq_noisy_learner *learner, const inq_tree_options *options,
                        uint32_t *items, inq_tree **result, inq_tree_summary *summary)
{
    INQ_TRY(inq_cache_open(&learner->cache, learner->plan));
    const uint32_t size = learner->cache.size;
    INQ_TRY(inq_binary_open(&learner->tree, size));
    INQ_TRY(INQ_NEW(learner->duplicate_of, size));
    INQ_TRY(INQ_NEW(learner->guessed, size));
    for (uint32_t item = 0; item < size; item++)
        learner->duplicate_of[item] = INQ_NONE;
    INQ_TRY(rank_items(learner, options->add_to, items));
    INQ_TRY(begin(learner, options->add_to && options->add_to->digits));
    INQ_TRY(inq_noisy_complete(learner, options->support));
    INQ_TRY(inq_noisy_merge_duplicates(learner));
    INQ_TRY(inq_noisy_assess(learner, summary));
    INQ_TRY(inq_noisy_export(learner, options->support, result));
    if (learner->cache.budget_limited)
        return INQ_FAIL(INQ_BUDGET_SPENT,
                        "the budget of %" PRIu64 " answer%s allowed only a rougher tree",
                        learner->cache.facts.budget, inq_plural(learner->cache.facts.budget));
    return INQ_OK;
}

inq_status inq_tree_learn_noisy(inq_oracle *oracle, const inq_names *names,
                                const inq_tree_options *options, const inq_plan *plan,
                                inq_tree **result, inq_tree_summary *summary)
{
    inq_status status;
    inq_noisy_learner learner = {.plan = plan, .votes.cache = &learner.cache};
    uint32_t *items = NULL;
    INQ_CHECK(inq_pool_new(inq_oracle_facts(oracle).reentrant ? plan->threads : 1, &learner.pool));
    INQ_CHECK(INQ_NEW(items, inq_names_size(names)));
    learner.cache = (inq_distance_cache){
        .oracle = oracle,
        .names = names,
        .items = items,
        .pool = learner.pool,
        .similarity = options->similarity,
    };
    status = learn(&learner, options, items, result, summary);
    if (!learner.cache.plan.reliable) /* the layer's own count takes all noise for errors */
        learner.cache.queries.errors = inq_votes_errors(&learner.votes);
done:
    inq_votes_clear(&learner.votes);
    inq_cache_close(&learner.cache);
    inq_binary_close(&learner.tree);
    inq_pool_free(learner.pool);
    inq_table_clear(&learner.given_splits);
    inq_free(learner.duplicate_of);
    inq_free(learner.guessed);
    inq_free(learner.queue.at);
    inq_free(learner.postponed.at);
    inq_free(items);
    return status;
}
