/* A tree from distances that only estimate path lengths, in O(n log n) questions.
 *
 * Items join in random order, in batches that are a fixed share of the tree so far. Each finds its
 * edge by a search that weighs all its answers together (search.c), so no single one can mislead
 * it. Whenever the tree has grown by half, minimum evolution corrects what the searches got nearly
 * right (refine.c). At the end every subtree searches once more, for what they got quite wrong.
 * Where answers are costly, the tree is also fitted to all of them after each batch
 * (least_squares.c). Grossly wrong answers show against the tree, and are repeated and outvoted
 * (outliers.c). Control questions show a black box that has changed (controls.c). Where some
 * distances rest on less data than others, they count for less throughout (coverage.c).
 *
 * Inserting by a search of the tree is Hein's idea (1989). The rest is our own; Reyzin treats only
 * exact distances. */
#include "tree/learn.h"
#include "tree/noisy/steps.h"

#include <inttypes.h>

/* Takes a first look at the answers, fills the queue, and readies the given tree. */
static inq_status begin(inq_noisy_learner *learner, bool has_lengths)
{
    if (learner->cache.size > 1) {
        INQ_TRY(inq_noisy_survey_first(learner));
        INQ_TRY(inq_noisy_find_duplicates(learner));
    }
    INQ_TRY(inq_noisy_calibrate(learner));
    learner->effort = 1;
    learner->pendant = learner->typical / inq_noisy_tuning.pendant_divisor;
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

static void learner_clear(inq_noisy_learner *learner)
{
    learner->cache.queries.errors =
        inq_noisy_is_scattered(learner) ? (inq_error_rate){0} : inq_noisy_errors(learner);
    inq_cache_close(&learner->cache);
    inq_binary_close(&learner->tree);
    inq_table_clear(&learner->given_splits);
    INQ_FREE(learner->traits.of_items, learner->traits.holders.at);
    INQ_FREE(learner->duplicate_of, learner->guessed, learner->queue.at, learner->postponed.at);
}

inq_status inq_tree_learn_noisy(inq_oracle *oracle, const inq_names *names,
                                const inq_tree_options *options, const inq_plan *plan,
                                inq_tree **tree, inq_tree_summary *summary)
{
    INQ_AUTO_CLEAR(learner_clear)
    inq_noisy_learner learner = {
        .options = options,
        .plan = plan,
        .cache = {.oracle = oracle, .names = names, .similarity = options->similarity},
        .controls = {.cache = &learner.cache, .round = plan->round},
    };
    const uint32_t size = inq_names_size(names);
    INQ_TRY(inq_cache_open(&learner.cache, plan));
    INQ_TRY(inq_binary_open(&learner.tree, size));
    INQ_TRY(INQ_NEW(learner.duplicate_of, size));
    INQ_TRY(INQ_NEW(learner.guessed, size));
    for (uint32_t item = 0; item < size; item++)
        learner.duplicate_of[item] = INQ_NONE;
    if (options->add_to)
        INQ_TRY(inq_noisy_import(&learner, options->add_to));
    INQ_TRY(inq_noisy_rank_by_coverage(&learner));

    INQ_TRY(begin(&learner, options->add_to && options->add_to->digits));
    INQ_TRY(inq_noisy_complete(&learner, options->support));
    if (options->support)
        inq_noisy_doubt_fragments(&learner);
    INQ_TRY(inq_noisy_refit_lengths(&learner));
    INQ_TRY(inq_noisy_merge_duplicates(&learner));
    INQ_TRY(inq_noisy_assess(&learner, summary));
    INQ_TRY(inq_noisy_measure_fit(&learner, &summary->fit));
    INQ_TRY(inq_distance_controls_ask(&learner.controls, inq_noisy_tuning.closing_controls));
    INQ_TRY(inq_noisy_survey_all(&learner));
    INQ_TRY(inq_noisy_export(&learner, options->support, tree));
    if (learner.cache.budget_limited)
        return INQ_FAIL(INQ_BUDGET_SPENT,
                        "the budget of %" PRIu64 " answer%s allowed only a rougher tree",
                        learner.cache.facts.budget, inq_plural(learner.cache.facts.budget));
    return INQ_OK;
}
