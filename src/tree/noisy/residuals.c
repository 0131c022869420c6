#include "tree/noisy/residuals.h"

/* `top` holds the upper end of each node's path of first children. */
static uint32_t meet(const inq_binary_node *nodes, const uint32_t *top, uint32_t a, uint32_t b)
{
    while (top[a] != top[b]) {
        if (top[a] > top[b])
            a = nodes[top[a]].parent;
        else
            b = nodes[top[b]].parent;
    }
    return INQ_MIN(a, b);
}

/* Empties the list, with room for so many, and finds the `top` that meet() needs. */
static inq_status begin_list(inq_residuals *residuals, const inq_binary_tree *tree, size_t room,
                             uint32_t **top)
{
    residuals->size = 0;
    INQ_TRY(INQ_RESERVE(*residuals, room + 1)); /* never null, for its loops */
    INQ_TRY(INQ_NEW(*top, tree->size));
    for (uint32_t node = 1; node < tree->size; node++)
        (*top)[node] = tree->nodes[node].parent == node - 1 ? (*top)[node - 1] : node;
    return INQ_OK;
}

static inline void add_pair(inq_residuals *residuals, const inq_noisy_learner *learner,
                            const uint32_t *top, inq_ranked_pair pair)
{
    const inq_binary_tree *tree = &learner->tree;
    const uint32_t a = tree->leaf_of[pair.a], b = tree->leaf_of[pair.b];
    if (a != INQ_NONE && b != INQ_NONE && inq_cache_is_usable(&learner->cache, pair.answer))
        residuals->at[residuals->size++] =
            (inq_tree_residual){.a = a,
                                .b = b,
                                .fork = meet(tree->nodes, top, a, b),
                                .answer = pair.answer,
                                .coverage = inq_cache_coverage(&learner->cache, pair.a, pair.b)};
}

inq_status inq_residuals_list(inq_residuals *residuals, const inq_noisy_learner *learner)
{
    INQ_AUTO uint32_t *top = NULL;
    INQ_TRY(begin_list(residuals, &learner->tree, learner->cache.asked, &top));
    for (inq_cache_walk w = {0}; inq_cache_next(&learner->cache, &w);)
        add_pair(residuals, learner, top, w.pair);
    inq_residuals_weigh(residuals, learner);
    return INQ_OK;
}

inq_status inq_residuals_list_pairs(inq_residuals *residuals, const inq_noisy_learner *learner,
                                    const inq_ranked_pairs *pairs)
{
    INQ_AUTO uint32_t *top = NULL;
    INQ_TRY(begin_list(residuals, &learner->tree, pairs->size, &top));
    for (size_t i = 0; i < pairs->size; i++) {
        inq_ranked_pair pair = pairs->at[i];
        pair.answer = inq_cache_recall(&learner->cache, pair.a, pair.b);
        add_pair(residuals, learner, top, pair);
    }
    inq_residuals_weigh(residuals, learner);
    return INQ_OK;
}

/* A saturated answer stands for the least that it can mean. */
static double distance_of(const inq_noisy_learner *learner, const inq_tree_residual *r)
{
    return r->answer < learner->cache.ceiling ? r->answer : learner->cache.largest_measured;
}

/* An error grows with the distance. Judged by the answer alone, those that came out too short would
 * get too much weight; judged by the path alone, so would those of a misplaced leaf. It also
 * grows as the data behind the answer shrink. */
double inq_residual_extent(const inq_noisy_learner *learner, const inq_tree_residual *r)
{
    const double distance = distance_of(learner, r), path = distance - r->residual;
    return (path + inq_noisy_tuning.of_answer * distance +
            inq_noisy_tuning.of_typical * learner->typical) /
           sqrtf(r->coverage);
}

/* Sets the residuals, and returns the standard deviation of a measured answer of extent 1. */
static double find_residuals(inq_residuals *residuals, const inq_noisy_learner *learner)
{
    const double deviation_to_mean = 1.25; /* of a normal distribution's absolute values */
    const inq_binary_node *nodes = learner->tree.nodes;
    double errors = 0, measured = 0;
    for (size_t i = 0; i < residuals->size; i++) {
        inq_tree_residual *r = &residuals->at[i];
        const double path =
            (double)nodes[r->a].depth + nodes[r->b].depth - 2 * nodes[r->fork].depth;
        r->residual = (float)(distance_of(learner, r) - path);
        if (r->answer < learner->cache.ceiling) {
            errors += fabsf(r->residual) / inq_residual_extent(learner, r);
            measured++;
        }
    }
    return deviation_to_mean * errors / fmax(measured, 1);
}

/* Errors are taken to follow Student's distribution, so that an outlier has next to no weight. */
void inq_residuals_weigh(inq_residuals *residuals, const inq_noisy_learner *learner)
{
    const double freedom = inq_noisy_tuning.freedom;
    const double noise = find_residuals(residuals, learner);
    for (size_t i = 0; i < residuals->size; i++) {
        inq_tree_residual *r = &residuals->at[i];
        /* A saturated answer fits any path that is long enough. */
        const bool fits = r->answer >= learner->cache.ceiling && r->residual <= 0;
        const double deviation = noise * inq_residual_extent(learner, r), residual = r->residual;
        const double variance =
            (freedom * deviation * deviation + residual * residual) / (freedom + 1);
        r->weight = fits || noise <= inq_noisy_tuning.exact_noise ? 0 : (float)(1 / variance);
    }
}
