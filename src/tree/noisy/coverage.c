/* How much stands behind each distance, where that differs: fragments, supermatrices, missing loci.
 *
 * Coverage is a weight, as inq_facts has it, over that of a full item. The fullest items join the
 * tree first and are preferred to stand for their clades, so that a fragment is mostly compared
 * with items that cover all of it. Unless some pairs fall well short, all have a coverage of 1. */
#include "tree/noisy/median.h"
#include "tree/noisy/residuals.h"
#include "tree/noisy/steps.h"

#include <stdlib.h>

typedef struct {
    uint32_t item, rank, grade;
    float coverage;
} graded_item;

static uint32_t grade_of(float coverage)
{
    uint32_t grade = 0;
    while ((coverage /= inq_noisy_tuning.even_coverage) < 1)
        grade++;
    return grade;
}

/* Within a grade the order stays random. */
static int fullest_first(const void *left, const void *right)
{
    const graded_item *x = left, *y = right;
    if (x->grade != y->grade)
        return x->grade < y->grade ? -1 : 1;
    return x->rank < y->rank ? -1 : 1;
}

/* Not the greatest, which may be that of one sequence with a long insertion. */
static inq_status find_full_weight(inq_distance_cache *cache)
{
    INQ_AUTO float *weights = NULL;
    INQ_TRY(INQ_NEW(weights, cache->size));
    for (uint32_t item = 0; item < cache->size; item++)
        weights[item] = (float)inq_cache_weight(cache, item, item);
    const size_t above = (size_t)(inq_noisy_tuning.overfull_share * cache->size);
    cache->full_weight = inq_select(weights, cache->size, cache->size - 1 - above);
    return INQ_OK;
}

/* Items of equal length may still cover different parts, so this goes by pairs. */
static bool is_uneven(const inq_distance_cache *cache)
{
    for (uint32_t item = 1; item < cache->size; item++)
        if (inq_cache_weight(cache, item - 1, item) <
            inq_noisy_tuning.even_coverage * cache->full_weight)
            return true;
    return false;
}

inq_status inq_noisy_rank_by_coverage(inq_noisy_learner *learner)
{
    inq_distance_cache *cache = &learner->cache;
    const uint32_t given = learner->tree.given;
    if (!cache->facts.weight)
        return INQ_OK;
    INQ_TRY(find_full_weight(cache));
    if (!(cache->full_weight > 0) || !is_uneven(cache))
        return INQ_OK;

    INQ_AUTO graded_item *graded = NULL;
    INQ_TRY(INQ_NEW(graded, cache->size));
    INQ_TRY(INQ_NEW(cache->coverage, cache->size));
    for (uint32_t rank = 0; rank < cache->size; rank++) {
        graded[rank] = (graded_item){cache->items[rank], rank};
        graded[rank].coverage = inq_cache_coverage(cache, rank, rank);
        graded[rank].grade = grade_of(graded[rank].coverage);
    }
    qsort(graded + given, cache->size - given, sizeof *graded, fullest_first);
    for (uint32_t rank = 0; rank < cache->size; rank++) {
        cache->items[rank] = graded[rank].item;
        cache->coverage[rank] = graded[rank].coverage;
    }
    learner->tree.coverage = cache->coverage;
    return INQ_OK;
}

/* ---- Support ---- */

typedef struct {
    inq_clade clade;
    float distance; /* from where the fragment hangs to the clade's edge */
} clade_ahead;

/* Breadth first, so that the nearest edges are reached even in a large polytomy. */
static void doubt_around(inq_binary_tree *tree, uint32_t leaf, double range)
{
    clade_ahead queue[INQ_DOUBTED_EDGES + 1] = {{inq_clade_above(leaf), -tree->nodes[leaf].length}};
    for (size_t next = 0, size = 1; next < size; next++) {
        inq_binary_node *n = &tree->nodes[queue[next].clade / 2];
        const float distance = queue[next].distance + n->length;
        const double chance = inq_noisy_tuning.stray_chance * exp(-distance / range);
        if (next > 2) /* the two edges beside the leaf have been weighed with it */
            n->support *= (float)(1 - chance);
        inq_clade halves[2];
        if (chance > inq_noisy_tuning.least_stray_chance && size < INQ_DOUBTED_EDGES &&
            inq_clade_fork(tree, queue[next].clade, halves)) {
            queue[size++] = (clade_ahead){halves[0], distance};
            queue[size++] = (clade_ahead){halves[1], distance};
        }
    }
}

/* A fragment does not see an edge on which none of its sites changed. Its own edge blurs its place
 * further, by the deviation of its length. */
void inq_noisy_doubt_fragments(inq_noisy_learner *learner)
{
    inq_binary_tree *tree = &learner->tree;
    for (uint32_t node = 2; tree->coverage && node < tree->size; node++) {
        const inq_binary_node *n = &tree->nodes[node];
        if (n->item == INQ_NONE || tree->coverage[n->item] >= inq_noisy_tuning.even_coverage)
            continue;
        const double one_change = (1 / tree->coverage[n->item] - 1) / learner->cache.full_weight;
        doubt_around(tree, node,
                     inq_noisy_tuning.stray_changes * one_change + sqrt(one_change * n->length));
    }
}

/* ---- Lengths ---- */

/* The splits are settled, so no length may become 0 or cease to be. */
inq_status inq_noisy_refit_lengths(inq_noisy_learner *learner)
{
    inq_binary_tree *tree = &learner->tree;
    if (!tree->coverage || tree->size < 4)
        return INQ_OK;
    INQ_AUTO inq_residuals residuals = {0};
    INQ_AUTO float *least = NULL;
    INQ_TRY(INQ_NEW(least, tree->size));
    for (uint32_t node = 1; node < tree->size; node++)
        least[node] = inq_noisy_tuning.kept_length * tree->nodes[node].length;
    INQ_TRY(inq_residuals_list(&residuals, learner));
    INQ_TRY(inq_residuals_fit_lengths(&residuals, learner));
    for (uint32_t node = 1; node < tree->size; node++)
        tree->nodes[node].length =
            least[node] > 0 ? fmaxf(tree->nodes[node].length, least[node]) : 0;
    inq_binary_arrange(tree);
    return INQ_OK;
}
