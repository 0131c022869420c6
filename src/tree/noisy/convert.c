/* Between the learner's binary tree and the trees that users see. */
#include "tree/noisy/convert.h"

#include "tree/build.h"
#include "tree/layout.h"

static inq_status note_splits(inq_noisy_learner *learner, const inq_tree *given,
                              const uint32_t *ranks)
{
    inq_status status = INQ_OK;
    uint64_t *below;
    INQ_TRY(INQ_NEW(below, given->nodes.size));
    for (size_t node = given->nodes.size; node-- > 1;) {
        if (ranks[node] != INQ_NONE)
            below[node] = inq_binary_fingerprint(&learner->tree, ranks[node]);
        below[given->nodes.at[node].parent] ^= below[node];
    }
    for (size_t node = 1; node < given->nodes.size; node++) {
        const uint64_t above = below[0] ^ below[node];
        uint32_t number;
        INQ_CHECK(inq_table_add(&learner->given_splits, &below[node], sizeof above, &number));
        INQ_CHECK(inq_table_add(&learner->given_splits, &above, sizeof above, &number));
    }
done:
    inq_free(below);
    return status;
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
static void copy_binary(inq_binary_tree *tree, const inq_layout *layout, const inq_tree_node *nodes,
                        next_parent *next)
{
    const inq_place *at = layout->at;
    next[0].node = inq_binary_add(tree, INQ_NONE, nodes[at[0].node].name, 0);
    for (uint32_t place = 1; place < layout->size; place++) {
        const uint32_t parent = at[place].parent;
        const inq_tree_node *node = &nodes[at[place].node];
        if (place != parent + 1 && at[place].end != at[parent].end)
            next[parent].node = inq_binary_add(tree, next[parent].node, INQ_NONE, 0);
        const float length = next[parent].length + (float)fmax(node->length, 0);
        const bool has_one_child = node->name == INQ_NONE && at[place + 1].end == at[place].end;
        if (has_one_child)
            next[place] = (next_parent){next[parent].node, length};
        else
            next[place].node = inq_binary_add(tree, next[parent].node, node->name, length);
    }
}

inq_status inq_noisy_import(inq_noisy_learner *learner, const inq_tree *given,
                            const uint32_t *ranks)
{
    inq_status status;
    inq_tree_nodes nodes = {0};
    inq_layout layout = {0};
    next_parent *next = NULL;
    INQ_CHECK(note_splits(learner, given, ranks));
    INQ_CHECK(inq_tree_nodes_rename(given, ranks, &nodes));
    uint32_t root = 0;
    while (nodes.at[root].name != 0)
        root++;
    inq_tree_nodes_reroot(nodes.at, root);
    INQ_CHECK(inq_layout_set(&layout, nodes.at, nodes.size));
    INQ_CHECK(INQ_NEW(next, nodes.size));
    copy_binary(&learner->tree, &layout, nodes.at, next);
    inq_binary_arrange(&learner->tree);
done:
    inq_free(nodes.at);
    inq_layout_clear(&layout);
    inq_free(next);
    return status;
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
        nodes[node] = (inq_tree_node){
            .parent = parent,
            .name = is_original ? learner->cache.items[n->item] : INQ_NONE,
            .length = n->length > inq_noisy_rounding(learner) ? n->length : 0,
            .support = support ? n->support : NAN,
        };
    }
}

inq_status inq_noisy_export(const inq_noisy_learner *learner, bool support, inq_tree **result)
{
    const inq_binary_tree *tree = &learner->tree;
    const inq_distance_cache *cache = &learner->cache;
    inq_tree_node *nodes;
    size_t size = tree->size;
    INQ_TRY(INQ_NEW(nodes, size + cache->size));
    copy_nodes(learner, support, nodes);
    for (uint32_t item = 0; item < cache->size; item++) {
        const uint32_t duplicate = inq_noisy_original(learner, item);
        if (duplicate != item)
            nodes[size++] = inq_tree_node_of(tree->leaf_of[duplicate], cache->items[item], 0);
    }
    const inq_status status = inq_tree_build(nodes, size, cache->names, result);
    inq_free(nodes);
    for (uint32_t item = 0; status == INQ_OK && item < cache->size; item++)
        (*result)->guessed[cache->items[item]] = learner->guessed[item];
    return status;
}
