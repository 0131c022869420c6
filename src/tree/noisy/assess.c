/* Which items have no known place, and which groups have nothing measured between them. */
#include "tree/noisy/residuals.h"
#include "tree/noisy/steps.h"

/* What the answers say of one item and its duplicates, beside all others. */
typedef struct {
    uint32_t answered;
    bool measured; /* some other item is near enough */
} item_evidence;

static void weigh_evidence(inq_noisy_learner *learner, uint32_t item, item_evidence known,
                           size_t originals)
{
    inq_binary_tree *tree = &learner->tree;

    /* It takes two distances to fix a point, once there is more than one edge to choose from. */
    learner->guessed[item] |= !known.measured || known.answered < INQ_MIN(originals - 1, 2);

    /* An item that is too far from all others must not look like a close relative of one. */
    if (!known.measured && known.answered > 0) {
        inq_binary_node *pendant = &tree->nodes[INQ_MAX(tree->leaf_of[item], 1)];
        pendant->length = fmaxf(pendant->length, learner->cache.imputed);
    }
}

static inq_status find_guesses(inq_noisy_learner *learner)
{
    const uint32_t size = learner->cache.size;
    INQ_AUTO item_evidence *known = NULL;
    INQ_TRY(INQ_NEW(known, size));
    for (inq_cache_walk w = {0}; inq_cache_next(&learner->cache, &w);) {
        item_evidence *ends[] = {&known[inq_noisy_original(learner, w.pair.a)],
                                 &known[inq_noisy_original(learner, w.pair.b)]};
        for (int end = 0; end < 2 && ends[0] != ends[1]; end++) {
            ends[end]->answered += inq_is_answered(w.pair.answer);
            ends[end]->measured |= inq_cache_is_measured(&learner->cache, w.pair.answer);
        }
    }
    size_t originals = 0;
    for (uint32_t item = 0; item < size; item++)
        originals += learner->duplicate_of[item] == INQ_NONE;
    for (uint32_t item = learner->tree.given; originals > 1 && item < size; item++)
        if (learner->duplicate_of[item] == INQ_NONE)
            weigh_evidence(learner, item, known[item], originals);
    for (uint32_t item = 0; item < size; item++)
        learner->guessed[item] = learner->guessed[inq_noisy_original(learner, item)];
    return INQ_OK;
}

/* Counts of the answers whose paths take the edge above a node. */
typedef struct {
    int64_t measured, saturated;
} edge_crossings;

static inq_status count_crossings(const inq_noisy_learner *learner, edge_crossings *at)
{
    INQ_AUTO inq_residuals residuals = {0};
    INQ_TRY(inq_residuals_list(&residuals, learner));
    for (const inq_tree_residual *r = residuals.at; r < residuals.at + residuals.size; r++) {
        const uint32_t nodes[] = {r->a, r->b, r->fork};
        for (int i = 0; i < 3; i++)
            *(r->answer < learner->cache.ceiling ? &at[nodes[i]].measured
                                                 : &at[nodes[i]].saturated) += i < 2 ? 1 : -2;
    }
    for (uint32_t node = learner->tree.size; --node > 0;) {
        at[learner->tree.nodes[node].parent].measured += at[node].measured;
        at[learner->tree.nodes[node].parent].saturated += at[node].saturated;
    }
    return INQ_OK;
}

/* Nor must a whole group. Its edge is the one that only saturated answers cross, beside one that
 * measured answers do. */
static inq_status set_groups_apart(inq_noisy_learner *learner)
{
    inq_binary_tree *tree = &learner->tree;
    INQ_AUTO edge_crossings *at = NULL;
    INQ_TRY(INQ_NEW(at, tree->size));
    INQ_TRY(count_crossings(learner, at));
    for (uint32_t node = 1; node < tree->size; node++) {
        inq_binary_node *n = &tree->nodes[node];
        const bool is_beside = (n->item == INQ_NONE && at[n->child[0]].measured) ||
                               (node > 1 && at[n->parent].measured);
        if (!at[node].measured && at[node].saturated && is_beside && inq_binary_is_open(tree, node))
            n->length = fmaxf(n->length, learner->cache.imputed);
    }
    return INQ_OK;
}

inq_status inq_noisy_assess(inq_noisy_learner *learner, inq_tree_summary *summary)
{
    const inq_distance_cache *cache = &learner->cache;
    inq_noisy_settle_ceiling(learner);
    INQ_TRY(find_guesses(learner));

    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find linked = {0};
    INQ_TRY(inq_union_find_init(&linked, cache->size));
    for (uint32_t item = 1; item < learner->tree.given; item++)
        inq_union_find_join(&linked, item, 0);
    for (inq_cache_walk w = {0}; inq_cache_next(cache, &w);) {
        summary->saturated += w.pair.answer >= cache->ceiling;
        summary->unmeasurable += isnan(w.pair.answer) != 0;
        if (inq_cache_is_measured(cache, w.pair.answer))
            inq_union_find_join(&linked, w.pair.b, w.pair.a);
    }
    summary->groups = inq_union_find_count_without(&linked, learner->guessed);
    return summary->groups > 1 ? set_groups_apart(learner) : INQ_OK;
}
