/* Choosing the answers to repeat.
 *
 * The tree rests on ten or more answers for each of its lengths, so a grossly wrong one stands out
 * by its residual. Residuals are measured against their median, which outliers do not move.
 *
 * The exception is a critical answer, which alone fixes the place of a node and so always fits, as
 * that between two leaves of one node does. Three edges meet at a node, so paths cross it in three
 * ways. An answer is critical if no other that fits the tree crosses some node in its way. Once the
 * black box has erred, several answers may be wrong alike, and it takes several others. */
#include "tree/noisy/median.h"
#include "tree/noisy/residuals.h"
#include "tree/noisy/steps.h"

#include <stdlib.h>
#include <string.h>

/* Counts of the answers that fit the tree, by their paths. */
typedef struct {
    int64_t leaving;     /* by the edge above the node */
    int64_t forking;     /* at the node */
    uint32_t weak_above; /* the lowest ancestor that few paths from here pass upwards, or 0 */
} node_paths;

typedef struct {
    inq_noisy_learner *learner;
    uint32_t lead; /* that a vote needs */
    inq_residuals residuals;
    float *deviations; /* of each answer, in robust standard deviations; INFINITY if critical */
    inq_ranked_pairs chosen; /* `answer` holds the deviations */
} outlier_search;

/* As a share of the answer's extent. A saturated answer fits any path that is long enough, but a
 * ceiling that only one answer has reached may be an error itself. */
static float relative_residual(const inq_noisy_learner *learner, const inq_tree_residual *r)
{
    const inq_distance_cache *cache = &learner->cache;
    if (r->answer == cache->ceiling && cache->ceiling < INFINITY && cache->at_largest == 1)
        return INFINITY;
    const float misfit = r->answer < cache->ceiling ? fabsf(r->residual) : fmaxf(r->residual, 0);
    return (float)(misfit / inq_residual_extent(learner, r));
}

/* Lengths from a sample spread one error over many residuals, and a robust fit to all answers does
 * not. The tree gets its own lengths back, so that the check changes no result. */
static inq_status refit_residuals(outlier_search *o)
{
    inq_binary_tree *tree = &o->learner->tree;
    memcpy(tree->spare, tree->nodes, tree->size * sizeof *tree->nodes);
    INQ_TRY(inq_residuals_fit_lengths(&o->residuals, o->learner));
    memcpy(tree->nodes, tree->spare, tree->size * sizeof *tree->nodes);
    return INQ_OK;
}

static void standardize(const outlier_search *o)
{
    const float deviation_to_median = 1.48F; /* of a normal distribution's absolute values */
    const inq_tree_residual *all = o->residuals.at;
    size_t measured = 0;
    double sum = 0;
    for (size_t i = 0; i < o->residuals.size; i++)
        if (all[i].answer < o->learner->cache.ceiling)
            sum += o->deviations[measured++] = relative_residual(o->learner, &all[i]);
    o->learner->misfit = sum / (double)INQ_MAX(measured, 1);
    const float rounding = (float)inq_noisy_tuning.least_difference;
    const float deviation =
        fmaxf(deviation_to_median * inq_median(o->deviations, measured), rounding);
    for (size_t i = 0; i < o->residuals.size; i++) {
        const float residual = relative_residual(o->learner, &all[i]);
        o->deviations[i] = residual > rounding ? residual / deviation : 0;
    }
}

static bool fits(const outlier_search *o, size_t index)
{
    return o->residuals.at[index].answer < o->learner->cache.ceiling &&
           o->deviations[index] <= inq_noisy_tuning.deviations;
}

static void count_paths(const outlier_search *o, node_paths *at)
{
    const inq_binary_tree *tree = &o->learner->tree;
    for (size_t i = 0; i < o->residuals.size; i++) {
        const inq_tree_residual *r = &o->residuals.at[i];
        at[r->a].leaving += fits(o, i);
        at[r->b].leaving += fits(o, i);
        at[r->fork].forking += fits(o, i);
    }
    for (uint32_t node = tree->size; --node > 0;) {
        at[node].leaving -= 2 * at[node].forking;
        at[tree->nodes[node].parent].leaving += at[node].leaving;
    }
    for (uint32_t node = 2; node < tree->size; node++) {
        const uint32_t parent = tree->nodes[node].parent;
        const int64_t upwards = at[node].leaving - at[parent].forking;
        assert(upwards >= 0);
        const bool is_weak = upwards < o->lead && inq_binary_is_open(tree, parent);
        at[node].weak_above = is_weak ? parent : at[parent].weak_above;
    }
}

static inq_status mark_critical(const outlier_search *o)
{
    const inq_binary_tree *tree = &o->learner->tree;
    INQ_AUTO node_paths *at = NULL;
    INQ_TRY(INQ_NEW(at, tree->size));
    count_paths(o, at);
    for (size_t i = 0; i < o->residuals.size; i++) {
        const inq_tree_residual *r = &o->residuals.at[i];
        const bool few_fork =
            r->fork ? at[r->fork].forking < o->lead && inq_binary_is_open(tree, r->fork)
                    : tree->size == 2;
        if (fits(o, i) && (few_fork || INQ_MAX(at[r->a].weak_above, at[r->b].weak_above) > r->fork))
            o->deviations[i] = INFINITY;
    }
    return INQ_OK;
}

static inq_status choose(outlier_search *o, uint32_t a, uint32_t b, float deviations)
{
    return inq_cache_has_lead(&o->learner->cache, a, b, o->lead)
               ? INQ_OK
               : INQ_PUSH(o->chosen, (inq_ranked_pair){a, b, deviations});
}

static int worst_first(const void *left, const void *right)
{
    const inq_ranked_pair *x = left, *y = right;
    if (x->answer != y->answer)
        return x->answer > y->answer ? -1 : 1;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

/* Lists the undecided answers that are at least so far out, worst first. The tree cannot check the
 * 0 that made an item a duplicate, so that ranks as the least of outliers. */
static inq_status list_candidates(outlier_search *o, float least)
{
    const inq_noisy_learner *learner = o->learner;
    const inq_binary_node *nodes = learner->tree.nodes;
    for (size_t i = 0; i < o->residuals.size; i++) {
        const inq_tree_residual *r = &o->residuals.at[i];
        if (o->deviations[i] > least)
            INQ_TRY(choose(o, nodes[r->a].item, nodes[r->b].item, o->deviations[i]));
    }
    const float outlying = inq_noisy_tuning.deviations;
    for (uint32_t item = 0; item < learner->cache.size && least < outlying; item++)
        if (learner->duplicate_of[item] != INQ_NONE)
            INQ_TRY(choose(o, item, learner->duplicate_of[item], outlying));
    if (o->chosen.size)
        qsort(o->chosen.at, o->chosen.size, sizeof *o->chosen.at, worst_first);
    return INQ_OK;
}

/* How many of the chosen are at least so far out. */
static size_t count_beyond(const outlier_search *o, float deviations)
{
    size_t count = 0;
    while (count < o->chosen.size && o->chosen.at[count].answer >= deviations)
        count++;
    return count;
}

static inq_status repeat_while_growing(outlier_search *o, bool has_erred)
{
    INQ_TRY(list_candidates(o, has_erred ? inq_noisy_tuning.deviations
                                         : inq_noisy_tuning.gross_deviations));
    const size_t size =
        has_erred ? o->chosen.size : INQ_MIN(o->chosen.size, inq_noisy_tuning.very_worst);
    return inq_cache_vote(&o->learner->cache, o->chosen.at, size, o->lead);
}

/* A true black box pays for the critical answers and a small share of the worst others. A wrong
 * answer that has misplaced a subtree may fit better than the true ones around it, so a gross
 * outlier has all outliers repeated, as a known error does. */
static inq_status repeat_at_end(outlier_search *o, bool has_erred)
{
    inq_distance_cache *cache = &o->learner->cache;
    INQ_TRY(mark_critical(o));
    INQ_TRY(list_candidates(o, 0));
    const size_t critical = count_beyond(o, INFINITY);
    const bool has_gross = count_beyond(o, inq_noisy_tuning.gross_deviations) > critical;
    const size_t sure =
        has_erred || has_gross ? count_beyond(o, inq_noisy_tuning.deviations) : critical;
    const size_t share = (size_t)(inq_noisy_tuning.worst_share * (double)cache->asked);
    const size_t fewest =
        has_erred ? inq_noisy_tuning.fewest_if_erring : inq_noisy_tuning.fewest_worst;
    const size_t size = INQ_MIN(o->chosen.size, sure + INQ_MAX(share, fewest));
    const uint64_t corrections = cache->corrections;
    INQ_TRY(inq_cache_vote(cache, o->chosen.at, size, INQ_CONFIRMING_LEAD));
    if (cache->corrections > corrections)
        return INQ_OK; /* most of the outliers will fit once the tree is repaired */
    INQ_TRY(inq_cache_vote(cache, o->chosen.at, INQ_MIN(size, sure), o->lead));

    /* The second answer may have been the same error again. */
    const size_t worst = INQ_MIN(size - critical, inq_noisy_tuning.very_worst);
    return worst ? inq_cache_vote(cache, o->chosen.at + critical, worst, INQ_PROVING_LEAD) : INQ_OK;
}

static inq_status requeue_false_duplicates(inq_noisy_learner *learner)
{
    for (uint32_t item = 0; item < learner->cache.size; item++) {
        const uint32_t original = learner->duplicate_of[item];
        if (original == INQ_NONE || inq_cache_recall(&learner->cache, item, original) == 0)
            continue;
        assert(learner->tree.leaf_of[item] == INQ_NONE);
        learner->duplicate_of[item] = INQ_NONE;
        INQ_TRY(INQ_PUSH(learner->queue, (inq_waiting_item){item}));
    }
    return INQ_OK;
}

static void outlier_search_clear(outlier_search *o)
{
    INQ_FREE(o->residuals.at, o->deviations, o->chosen.at);
}

inq_status inq_noisy_repeat_outliers(inq_noisy_learner *learner, bool is_whole)
{
    const bool is_small = learner->tree.size < 2 * inq_noisy_tuning.fewest_leaves;
    if (learner->cache.plan.reliable || (is_small && !is_whole))
        return INQ_OK;
    INQ_AUTO_CLEAR(outlier_search_clear) outlier_search o = {.learner = learner};
    o.lead = is_whole ? inq_noisy_safe_lead(learner) : INQ_CONFIRMING_LEAD;
    INQ_TRY(inq_residuals_list(&o.residuals, learner));
    INQ_TRY(INQ_NEW(o.deviations, o.residuals.size));
    if (is_whole && !inq_cache_is_costly(&learner->cache))
        INQ_TRY(refit_residuals(&o));
    standardize(&o);
    const bool has_erred = inq_noisy_has_errors(learner);
    INQ_TRY(is_whole ? repeat_at_end(&o, has_erred) : repeat_while_growing(&o, has_erred));
    INQ_TRY(inq_noisy_refuse_coin(learner));
    return requeue_false_duplicates(learner);
}
