/* Finding the critical measurements: those that no other would contradict if they were wrong.
 *
 * An item's height is its answer with the root. Any other answer gives the depth of the node where
 * its two items fork, and a wrong one would make a node that no true answer lands on. So an answer
 * is checked if a second one forks at its node. A wrong height shifts all the forks of its item
 * alike, so a height is checked if its item forks at some node where a pair without it does too.
 *
 * Two leaves on one node are always critical, since no other pair depends on where they part. */
#include "tree/exact/steps.h"

/* The items that belong to every pair that forks at a node. */
typedef struct {
    uint32_t item[2]; /* INQ_NONE for one that some pair lacks */
    bool has_pair;
} common_items;

static bool is_common(const common_items *common, uint32_t item)
{
    return common->item[0] == item || common->item[1] == item;
}

static void add_pair(common_items *common, const uint32_t *pair)
{
    for (int i = 0; i < 2; i++)
        if (!common->has_pair)
            common->item[i] = pair[i];
        else if (common->item[i] != pair[0] && common->item[i] != pair[1])
            common->item[i] = INQ_NONE;
    common->has_pair = true;
}

/* The item whose height this pair measures, or INQ_NONE. */
static uint32_t height_of(const inq_partial_tree *tree, const uint32_t *pair)
{
    const uint32_t other = pair[pair[0] == tree->root];
    const bool has_root = pair[0] == tree->root || pair[1] == tree->root;
    return has_root && tree->items[other].order ? other : INQ_NONE;
}

/* An inferred height rests on the depth of a node, so its item's pairs cannot check such depths. */
static bool has_inferred_height(const inq_partial_tree *tree, const uint32_t *pair)
{
    return tree->items[pair[0]].measured || tree->items[pair[1]].measured;
}

/* Whether the item's height was inferred from its distance to `other`, among others. */
static bool gave_height(const inq_partial_tree *tree, uint32_t item, uint32_t other)
{
    return tree->items[item].measured && tree->items[other].order <= tree->items[item].tried;
}

static bool is_critical(const inq_partial_tree *tree, const uint32_t *pair, const common_items *at)
{
    if (!has_inferred_height(tree, pair))
        return is_common(at, pair[0]) && is_common(at, pair[1]);
    return !at->has_pair || gave_height(tree, pair[0], pair[1]) ||
           gave_height(tree, pair[1], pair[0]);
}

/* The node where a measured pair forks; INQ_NONE for a missing distance or a height. */
static uint32_t fork_of(const inq_partial_tree *tree, uint32_t number)
{
    const uint32_t *pair = inq_pair_items(tree->metric->queries, number);
    if (isnan(tree->metric->pairs.at[number].distance) || height_of(tree, pair) != INQ_NONE)
        return INQ_NONE;
    return inq_partial_meet(tree, tree->items[pair[0]].node, tree->items[pair[1]].node);
}

inq_status inq_partial_find_critical(const inq_partial_tree *tree, inq_indices *critical)
{
    assert(tree->placed.size == tree->size && tree->layout.size == tree->nodes.size);
    INQ_AUTO common_items *common = NULL;
    INQ_AUTO bool *height_is_checked = NULL;
    INQ_TRY(INQ_NEW(common, tree->nodes.size));
    INQ_TRY(INQ_NEW(height_is_checked, tree->size));
    critical->size = 0;

    const inq_queries *queries = tree->metric->queries;
    const uint32_t size = (uint32_t)tree->metric->pairs.size;
    for (size_t node = 0; node < tree->given_nodes; node++)
        common[node] = (common_items){{INQ_NONE, INQ_NONE}, true};
    for (uint32_t number = 0; number < size; number++) {
        const uint32_t *pair = inq_pair_items(queries, number), fork = fork_of(tree, number);
        if (fork != INQ_NONE && !has_inferred_height(tree, pair))
            add_pair(&common[fork], pair);
    }
    for (uint32_t number = 0; number < size; number++) {
        const uint32_t *pair = inq_pair_items(queries, number), fork = fork_of(tree, number);
        if (fork == INQ_NONE)
            continue;
        if (is_critical(tree, pair, &common[fork]))
            INQ_TRY(INQ_PUSH(*critical, number));
        for (int i = 0; i < 2 && !has_inferred_height(tree, pair); i++)
            height_is_checked[pair[i]] |= !is_common(&common[fork], pair[i]);
    }
    for (uint32_t number = 0; number < size; number++) {
        const uint32_t item = height_of(tree, inq_pair_items(queries, number));
        if (item != INQ_NONE && !height_is_checked[item] &&
            !isnan(tree->metric->pairs.at[number].distance))
            INQ_TRY(INQ_PUSH(*critical, number));
    }
    return INQ_OK;
}
