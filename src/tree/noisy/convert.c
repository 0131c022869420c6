/* Between the learner's binary tree and the trees that users see. */
#include "tree/noisy/steps.h"

/* Moves the items of these nodes to the first ranks, and names the nodes by rank. */
static inq_status rank_first(inq_distance_cache *cache, inq_tree_nodes *nodes, uint32_t *ranked)
{
    INQ_AUTO inq_tree_node **leaf_of = NULL;
    INQ_TRY(INQ_NEW(leaf_of, cache->size));
    for (inq_tree_node *node = nodes->at; node < nodes->at + nodes->size; node++)
        if (node->name != INQ_NONE)
            leaf_of[node->name] = node;
    for (uint32_t i = 0; i < cache->size; i++) {
        const uint32_t item = cache->items[i];
        if (leaf_of[item]) {
            leaf_of[item]->name = *ranked;
            cache->items[i] = cache->items[*ranked];
            cache->items[(*ranked)++] = item;
        }
    }
    return INQ_OK;
}

static inq_status note_splits(inq_noisy_learner *learner, const inq_tree_nodes *nodes)
{
    INQ_AUTO uint64_t *below = NULL;
    INQ_TRY(INQ_NEW(below, nodes->size));
    for (size_t node = nodes->size; node-- > 1;) {
        below[node] ^= inq_binary_fingerprint(&learner->tree, nodes->at[node].name);
        below[nodes->at[node].parent] ^= below[node];
    }
    for (size_t node = 1; node < nodes->size; node++) {
        const uint64_t above = below[0] ^ below[node];
        uint32_t number;
        INQ_TRY(inq_table_add(&learner->given_splits, &below[node], sizeof above, &number));
        INQ_TRY(inq_table_add(&learner->given_splits, &above, sizeof above, &number));
    }
    return INQ_OK;
}

/* Is this inner node the lower end of an edge of the user's tree? New items may divide it. */
static bool ends_given_edge(const inq_noisy_learner *learner, uint32_t node)
{
    const inq_binary_node *nodes = learner->tree.nodes, *n = &nodes[node];
    return nodes[n->child[0]].given && nodes[n->child[1]].given &&
           inq_table_find(&learner->given_splits, &n->given, sizeof n->given) != INQ_NONE;
}

bool inq_noisy_must_keep(const inq_noisy_learner *learner, uint32_t node)
{
    return learner->tree.nodes[inq_binary_sibling(&learner->tree, node)].given &&
           ends_given_edge(learner, node);
}

/* Where the next child of one of the user's nodes goes in the binary tree. */
typedef struct {
    uint32_t node;
    float length; /* of the edges on the way that had no fork */
} next_parent;

/* A node with more than two children becomes a chain of edges of length 0. */
static inq_status copy_binary(inq_binary_tree *tree, const inq_tree_nodes *nodes)
{
    INQ_AUTO_CLEAR(inq_layout_clear) inq_layout layout = {0};
    INQ_AUTO next_parent *next = NULL;
    INQ_TRY(inq_layout_set(&layout, nodes->at, nodes->size));
    INQ_TRY(INQ_NEW(next, nodes->size));
    const inq_place *at = layout.at;
    next[0].node = inq_binary_add(tree, INQ_NONE, nodes->at[at[0].node].name, 0);
    for (uint32_t place = 1; place < layout.size; place++) {
        const uint32_t parent = at[place].parent;
        const inq_tree_node *node = &nodes->at[at[place].node];
        if (place != parent + 1 && at[place].end != at[parent].end)
            next[parent].node = inq_binary_add(tree, next[parent].node, INQ_NONE, 0);
        const float length = next[parent].length + (float)fmax(node->length, 0);
        const bool has_one_child = node->name == INQ_NONE && at[place + 1].end == at[place].end;
        if (has_one_child)
            next[place] = (next_parent){next[parent].node, length};
        else
            next[place].node = inq_binary_add(tree, next[parent].node, node->name, length);
    }
    inq_binary_arrange(tree);
    return INQ_OK;
}

inq_status inq_noisy_import(inq_noisy_learner *learner, const inq_tree *given)
{
    INQ_AUTO inq_tree_nodes nodes = {0};
    uint32_t ranked = 0, root = 0;
    INQ_TRY(inq_tree_match(given, learner->cache.names, &nodes));
    if (given->nodes.size > 1)
        INQ_TRY(rank_first(&learner->cache, &nodes, &ranked));
    if (ranked < 2) /* a single leaf has no shape to keep */
        return INQ_OK;
    learner->tree.given = ranked;
    INQ_TRY(note_splits(learner, &nodes));
    while (nodes.at[root].name != 0)
        root++;
    inq_tree_nodes_reroot(nodes.at, root);
    return copy_binary(&learner->tree, &nodes);
}

/* An inner edge of length 0 is no evidence of a split. Its node is left childless, for
 * inq_tree_build() to drop. */
static void copy_nodes(const inq_noisy_learner *learner, bool support, inq_tree_node *nodes)
{
    const inq_binary_tree *tree = &learner->tree;
    for (uint32_t node = 0; node < tree->size; node++) {
        const inq_binary_node *n = &tree->nodes[node];
        uint32_t parent = n->parent;
        if (node > 1 && parent > 1 && nodes[parent].length == 0 &&
            !ends_given_edge(learner, parent))
            parent = nodes[parent].parent;
        const bool is_original = n->item != INQ_NONE && learner->duplicate_of[n->item] == INQ_NONE;
        const bool has_length = n->length > inq_noisy_rounding(learner);
        nodes[node] = (inq_tree_node){
            .parent = parent,
            .name = is_original ? learner->cache.items[n->item] : INQ_NONE,
            .length = has_length ? n->length : 0,
            .support = support && has_length && node > 1 ? n->support : NAN,
        };
    }
}

inq_status inq_noisy_export(const inq_noisy_learner *learner, bool support, inq_tree **result)
{
    const inq_binary_tree *tree = &learner->tree;
    const inq_distance_cache *cache = &learner->cache;
    INQ_AUTO inq_tree_node *nodes = NULL;
    size_t size = tree->size;
    INQ_TRY(INQ_NEW(nodes, size + cache->size));
    copy_nodes(learner, support, nodes);
    for (uint32_t item = 0; item < cache->size; item++) {
        const uint32_t duplicate = inq_noisy_original(learner, item);
        if (duplicate != item)
            nodes[size++] = inq_tree_node_of(tree->leaf_of[duplicate], cache->items[item], 0);
    }
    INQ_TRY(inq_tree_build(nodes, size, cache->names, result));
    for (uint32_t item = 0; item < cache->size; item++)
        (*result)->guessed[cache->items[item]] = learner->guessed[item];
    return INQ_OK;
}
