/* How well the finished tree fits: the cophenetic correlation (Sokal and Rohlf, 1962) between its
 * path lengths and the distances.
 *
 * The pairs that set the lengths flatter the tree, so it is held against new ones, drawn at random.
 * If too few of those can be had, the known pairs serve, less a degree of freedom for each length.
 */
#include "tree/noisy/residuals.h"
#include "tree/noisy/steps.h"

/* Of the measured answers and their paths. Sums of squares and products are about the means. */
typedef struct {
    double size, answer, path;
    double answer_squares, path_squares, products;
    double miss_squares;
} moments;

/* By Welford's updates, since the answers may differ far less than they are long. */
static moments moments_of(const inq_residuals *residuals, const inq_distance_cache *cache)
{
    moments m = {0};
    for (const inq_tree_residual *r = residuals->at; r < residuals->at + residuals->size; r++) {
        if (r->answer >= cache->ceiling)
            continue;
        const double path = (double)r->answer - r->residual;
        const double answer_step = r->answer - m.answer, path_step = path - m.path;
        m.size++;
        m.answer += answer_step / m.size;
        m.path += path_step / m.size;
        m.answer_squares += answer_step * (r->answer - m.answer);
        m.path_squares += path_step * (path - m.path);
        m.products += answer_step * (path - m.path);
        m.miss_squares += (double)r->residual * r->residual;
    }
    return m;
}

/* The sum of squares that is left of the answers about their best rising line on the paths. */
static double scatter_of(moments m)
{
    const double slope = m.products > 0 ? m.products / m.path_squares : 0;
    return fmax(m.answer_squares - slope * m.products, 0);
}

/* `tested` gives the scatter, on so many degrees of freedom, and `all` the answers' variance. */
static inq_tree_fit fit_of(moments tested, double freedom, moments all)
{
    inq_tree_fit fit = {.pairs = (uint64_t)tested.size, .correlation = 1};
    const double miss = sqrt(tested.miss_squares / freedom);
    if (miss <= inq_noisy_tuning.least_difference * all.answer)
        return fit;
    const double scatter = fmax(scatter_of(tested) / freedom * (all.size - 1), scatter_of(all));
    fit.correlation = scatter < all.answer_squares ? sqrt(1 - scatter / all.answer_squares) : 0;
    fit.deviation = miss / fmax(all.answer, miss);
    fit.is_poor = fit.correlation < inq_noisy_tuning.poor_fit;
    return fit;
}

/* ---- On new pairs ---- */

static uint32_t draw_item(const inq_binary_tree *tree, inq_random *random)
{
    for (;;) {
        const uint32_t item = tree->nodes[inq_random_below(random, tree->size)].item;
        if (item != INQ_NONE)
            return item;
    }
}

static inq_status draw_pairs(const inq_noisy_learner *learner, inq_ranked_pairs *pairs)
{
    const inq_distance_cache *cache = &learner->cache;
    const uint64_t leaves = learner->tree.size / 2 + 1;
    const uint64_t wanted = inq_cache_is_costly(cache) ? INQ_MIN(inq_noisy_tuning.costly_fit_pairs,
                                                                 2 * (leaves - learner->tree.given))
                                                       : inq_noisy_tuning.cheap_fit_pairs;
    if (wanted < inq_noisy_tuning.fewest_fit_pairs || 4 * cache->asked >= leaves * (leaves - 1) ||
        cache->asked + wanted > cache->allowed)
        return INQ_OK;
    inq_random random = inq_random_from(~learner->plan->seed);
    while (pairs->size < wanted) {
        const uint32_t a = draw_item(&learner->tree, &random);
        const uint32_t b = draw_item(&learner->tree, &random);
        if (a != b)
            INQ_TRY(INQ_PUSH(*pairs, (inq_ranked_pair){a, b}));
    }
    return INQ_OK;
}

/* One grossly wrong answer would outweigh all others, so the worst is repeated. If any answer has
 * been wrong, all are. */
static inq_status confirm(inq_noisy_learner *learner, const inq_ranked_pairs *pairs,
                          inq_residuals *residuals)
{
    INQ_TRY(inq_residuals_list_pairs(residuals, learner, pairs));
    if (learner->cache.plan.reliable || !residuals->size)
        return INQ_OK;
    const inq_tree_residual *worst = residuals->at;
    for (const inq_tree_residual *r = worst; r < residuals->at + residuals->size; r++)
        if (r->answer < learner->cache.ceiling && (worst->answer >= learner->cache.ceiling ||
                                                   fabsf(r->residual) > fabsf(worst->residual)))
            worst = r;
    const inq_binary_node *nodes = learner->tree.nodes;
    const inq_ranked_pair pair = {nodes[worst->a].item, nodes[worst->b].item};
    INQ_TRY(inq_cache_vote(&learner->cache, &pair, 1, INQ_CONFIRMING_LEAD));
    if (inq_noisy_has_errors(learner))
        INQ_TRY(inq_cache_vote(&learner->cache, pairs->at, pairs->size, INQ_CONFIRMING_LEAD));
    return inq_residuals_list_pairs(residuals, learner, pairs);
}

/* The variance is that of all pairs drawn, since the new ones are mostly far apart. */
static inq_status fit_new_pairs(inq_noisy_learner *learner, inq_tree_fit *fit)
{
    inq_distance_cache *cache = &learner->cache;
    INQ_AUTO inq_ranked_pairs drawn = {0};
    INQ_AUTO inq_ranked_pairs fresh = {0};
    INQ_AUTO inq_residuals residuals = {0};
    INQ_TRY(draw_pairs(learner, &drawn));
    INQ_TRY(inq_cache_fetch(cache, drawn.at, drawn.size));
    INQ_TRY(INQ_APPEND(fresh, cache->fresh.at, cache->fresh.size));
    INQ_TRY(confirm(learner, &fresh, &residuals));
    const moments new = moments_of(&residuals, cache);
    if (new.size < inq_noisy_tuning.fewest_fit_pairs)
        return INQ_OK;
    INQ_TRY(inq_residuals_list_pairs(&residuals, learner, &drawn));
    *fit = fit_of(new, new.size - 2, moments_of(&residuals, cache));
    fit->is_held_out = true;
    return INQ_OK;
}

/* ---- On known pairs ---- */

/* A group of k leaves has 2k - 3 lengths. Those of a given tree are not counted. */
static inq_status count_lengths(const inq_noisy_learner *learner, const inq_residuals *residuals,
                                double *lengths)
{
    const inq_binary_tree *tree = &learner->tree;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find linked = {0};
    INQ_AUTO uint32_t *members = NULL;
    INQ_TRY(inq_union_find_init(&linked, tree->size));
    INQ_TRY(INQ_NEW(members, tree->size));
    for (size_t i = 0; i < residuals->size; i++)
        if (residuals->at[i].answer < learner->cache.ceiling)
            inq_union_find_join(&linked, residuals->at[i].a, residuals->at[i].b);
    for (uint32_t node = 0; node < tree->size; node++) {
        const uint32_t before = members[linked.leader[node]]++;
        if (tree->nodes[node].item >= tree->given)
            *lengths += INQ_MIN(before, 2);
    }
    return INQ_OK;
}

static inq_status fit_known_pairs(const inq_noisy_learner *learner, inq_tree_fit *fit)
{
    INQ_AUTO inq_residuals residuals = {0};
    double lengths = 0;
    INQ_TRY(inq_residuals_list(&residuals, learner));
    INQ_TRY(count_lengths(learner, &residuals, &lengths));
    const moments all = moments_of(&residuals, &learner->cache);
    if (all.size > fmax(lengths, 1))
        *fit = fit_of(all, all.size - lengths, all);
    return INQ_OK;
}

inq_status inq_noisy_measure_fit(inq_noisy_learner *learner, inq_tree_fit *fit)
{
    INQ_TRY(fit_new_pairs(learner, fit));
    return fit->pairs ? INQ_OK : fit_known_pairs(learner, fit);
}
