/* Acting on what searches find: new items are attached, and misplaced subtrees moved. */
#include "tree/noisy/median.h"
#include "tree/noisy/steps.h"

#include <stdlib.h>

/* Draws a running estimate towards the median of new values, the more so the more they are. */
static double blend(double estimate, float *values, size_t size)
{
    const double share = (double)size / ((double)size + inq_noisy_tuning.prior_values);
    return estimate + share * (inq_median(values, size) - estimate);
}

/* Learns from these searches what the next ones may expect. */
static inq_status update_estimates(inq_noisy_learner *learner, const inq_search_job *jobs,
                                   size_t count)
{
    const double least_noise = 1e-10 * learner->typical; /* since it is divided by */
    INQ_AUTO float *values = NULL;
    size_t size = 0;
    INQ_TRY(INQ_NEW(values, count));
    for (size_t i = 0; i < count; i++)
        if (!isnan(jobs[i].noise))
            values[size++] = jobs[i].noise;
    learner->search_noise = fmax(blend(learner->search_noise, values, size), least_noise);
    for (size_t i = 0; i < count; i++)
        values[i] = jobs[i].attachment.pendant;
    learner->pendant = blend(learner->pendant, values, count);
    return INQ_OK;
}

/* The earlier share weighs as much as a whole batch, and deferred items have been counted before.
 * It never falls, since items come in random order and a polytomy only grows. */
static void count_arbitrary(inq_noisy_learner *learner, const inq_waiting_item *items,
                            const inq_search_job *jobs, size_t count)
{
    double all = learner->tree.size / 2.0 / inq_noisy_tuning.batch_divisor;
    double arbitrary = all * learner->arbitrary;
    for (size_t i = 0; i < count; i++) {
        all += !items[i].deferrals;
        arbitrary += !items[i].deferrals && jobs[i].attachment.arbitrary;
    }
    learner->arbitrary = fmax(learner->arbitrary, arbitrary / all);
}

/* Finds the duplicates that were not set aside at the start, such as those of given items. A 0
 * counts only if both are equally far from a third item: the root, or the first leaf asked. */
static inq_status confirm_copies(inq_noisy_learner *learner, const inq_search_job *jobs,
                                 size_t count)
{
    const inq_binary_node *nodes = learner->tree.nodes;
    INQ_AUTO inq_ranked_pairs pairs = {0};
    for (const inq_search_job *job = jobs; job < jobs + count; job++) {
        if (job->copy == INQ_NONE)
            continue;
        const uint32_t third = nodes[job->copy == nodes[0].item ? nodes[1].tip : 0].item;
        INQ_TRY(INQ_PUSH(pairs, (inq_ranked_pair){job->item, third}));
        INQ_TRY(INQ_PUSH(pairs, (inq_ranked_pair){job->copy, third}));
    }
    INQ_TRY(inq_cache_fetch(&learner->cache, pairs.at, pairs.size));
    for (size_t i = 0; i < pairs.size; i += 2)
        if (inq_is_answered(pairs.at[i].answer) && pairs.at[i].answer == pairs.at[i + 1].answer)
            learner->duplicate_of[pairs.at[i].a] = pairs.at[i + 1].a;
    return INQ_OK;
}

/* Items that want the same edge know nothing of each other, so all but one search again. Those
 * deferred time after time are admitted in growing numbers, which bounds the repeats. In a large
 * polytomy they would hardly find each other, so those that join one need no admission. */
static bool is_admitted(const inq_waiting_item *item, uint32_t attached)
{
    const uint32_t excess =
        INQ_MAX(item->deferrals, inq_noisy_tuning.most_deferrals) - inq_noisy_tuning.most_deferrals;
    return (uint64_t)attached >> excess == 0;
}

inq_status inq_noisy_place(inq_noisy_learner *learner, size_t count)
{
    INQ_AUTO inq_search_job *jobs = NULL;
    INQ_AUTO uint32_t *admitted = NULL; /* to each edge */
    const inq_waiting_item *waiting = learner->queue.at + learner->queue.size - count;
    INQ_TRY(INQ_NEW(jobs, count));
    INQ_TRY(INQ_NEW(admitted, learner->tree.size));
    for (size_t i = 0; i < count; i++)
        jobs[i].item = waiting[i].item;
    INQ_TRY(inq_noisy_search_all(learner, jobs, count));
    INQ_TRY(update_estimates(learner, jobs, count));
    count_arbitrary(learner, waiting, jobs, count);
    INQ_TRY(confirm_copies(learner, jobs, count));

    learner->queue.size -= count;
    for (size_t i = 0; i < count; i++) {
        const inq_search_job *job = &jobs[i];
        if (learner->duplicate_of[job->item] != INQ_NONE)
            continue;
        learner->guessed[job->item] = job->cut_short;
        if (job->cut_short && learner->stage != INQ_GUESSING) {
            INQ_TRY(INQ_PUSH(learner->postponed, (inq_waiting_item){job->item}));
        } else if (job->attachment.arbitrary ||
                   is_admitted(&waiting[i], admitted[job->attachment.node])) {
            admitted[job->attachment.node]++;
            inq_binary_attach(&learner->tree, job->item, job->attachment);
        } else {
            learner->queue.at[learner->queue.size++] =
                (inq_waiting_item){job->item, waiting[i].deferrals + 1};
        }
    }
    inq_binary_arrange(&learner->tree);
    return INQ_OK;
}

static int greatest_gain_first(const void *left, const void *right)
{
    const inq_search_job *x = left, *y = right;
    if (x->gain != y->gain)
        return x->gain > y->gain ? -1 : 1;
    return x->node < y->node ? -1 : 1;
}

/* An earlier move may have changed either end of this one, or brought its goal into the subtree. */
static bool is_still_open(const inq_binary_tree *tree, const inq_search_job *move)
{
    const inq_binary_node *nodes = tree->nodes;
    const uint32_t joint = nodes[move->node].parent;
    if (nodes[move->node].stale || nodes[move->attachment.node].stale || nodes[joint].stale ||
        move->attachment.node == joint ||
        move->attachment.node == inq_binary_sibling(tree, move->node))
        return false;
    uint32_t above = move->attachment.node;
    while (above && above != move->node)
        above = nodes[above].parent;
    return above == 0;
}

/* The more items have joined a polytomy anywhere, the fewer of its branches search again. One on an
 * unusually long edge always does, as it may be a second branch for its group. */
static bool is_worth_searching(const inq_noisy_learner *learner, uint32_t node, inq_random *random)
{
    const inq_binary_node *n = &learner->tree.nodes[node];
    return !learner->tree.nodes[n->parent].arbitrary ||
           n->length > inq_noisy_tuning.most_ratio * learner->pendant ||
           inq_random_real(random) >= learner->arbitrary;
}

inq_status inq_noisy_regraft(inq_noisy_learner *learner, size_t most, uint32_t *moves)
{
    inq_binary_tree *tree = &learner->tree;
    INQ_AUTO inq_search_job *jobs = NULL;
    size_t size = 0, proposed = 0;
    inq_random random = inq_random_from(learner->cache.asked);
    INQ_TRY(INQ_NEW(jobs, tree->size));
    for (uint32_t node = 2; node < tree->size; node++) {
        tree->nodes[node].stale = false;
        if (!tree->nodes[node].given && is_worth_searching(learner, node, &random))
            jobs[size++] =
                (inq_search_job){.item = INQ_NONE, .node = node, .gain = tree->nodes[node].length};
    }
    if (size > most) { /* before the search, the length of its edge stands for the gain */
        qsort(jobs, size, sizeof *jobs, greatest_gain_first);
        size = most;
    }
    INQ_TRY(inq_noisy_search_all(learner, jobs, size));
    for (size_t i = 0; i < size; i++)
        if (jobs[i].gain >
            (jobs[i].cut_short ? inq_noisy_tuning.least_gain_if_cut : inq_noisy_tuning.least_gain))
            jobs[proposed++] = jobs[i];
    qsort(jobs, proposed, sizeof *jobs, greatest_gain_first);
    *moves = 0;
    for (size_t i = 0; i < proposed; i++) {
        if (is_still_open(tree, &jobs[i])) {
            inq_binary_move(tree, jobs[i].node, jobs[i].attachment);
            ++*moves;
        }
    }
    inq_binary_arrange(tree);
    return INQ_OK;
}
