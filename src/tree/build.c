#include "tree/build.h"

void inq_tree_nodes_reroot(inq_tree_node *nodes, uint32_t root)
{
    inq_tree_node edge = {.parent = INQ_NONE, .support = NAN};
    for (uint32_t node = root; node != INQ_NONE;) {
        const inq_tree_node old = nodes[node];
        nodes[node] = edge;
        nodes[node].name = old.name;
        edge = old;
        edge.parent = node;
        node = old.parent;
    }
}

inq_status inq_tree_nodes_tidy(inq_tree_nodes *nodes)
{
    INQ_AUTO_CLEAR(inq_layout_clear) inq_layout layout = {0};
    INQ_AUTO inq_tree_nodes kept = {0};
    INQ_AUTO uint32_t *branches = NULL;  /* each place's children that lead to a named leaf */
    INQ_AUTO uint32_t *new_index = NULL; /* each place's index in `kept` */
    INQ_TRY(inq_layout_set(&layout, nodes->at, nodes->size));
    INQ_TRY(INQ_NEW(branches, nodes->size));
    INQ_TRY(INQ_NEW(new_index, nodes->size));
    INQ_TRY(INQ_RESERVE(kept, nodes->size));
    for (uint32_t place = layout.size; place-- > 0;) {
        const inq_place *at = &layout.at[place];
        if (at->bottom == place && nodes->at[at->node].name != INQ_NONE)
            branches[place] = 2; /* a named leaf stays, as a fork does */
        if (place > 0 && branches[place])
            branches[at->parent]++;
    }

    for (uint32_t place = 0; place < layout.size; place++) {
        if (!branches[place])
            continue;
        const uint32_t parent = layout.at[place].parent;
        inq_tree_node node = nodes->at[layout.at[place].node];
        if (place > 0 && branches[parent] == 1) { /* takes over its parent's slot and edge */
            const inq_tree_node above = kept.at[--kept.size];
            node.parent = above.parent;
            node.length += above.length;
            node.support = fmin(node.support, above.support);
        } else if (place > 0) {
            node.parent = new_index[parent];
        }
        if (node.parent == INQ_NONE)
            node.length = 0;
        if (node.parent == INQ_NONE || layout.at[place].bottom == place)
            node.support = NAN;
        new_index[place] = (uint32_t)kept.size;
        kept.at[kept.size++] = node;
    }
    inq_free(nodes->at);
    *nodes = kept;
    kept.at = NULL;
    return INQ_OK;
}

inq_status inq_tree_match(const inq_tree *tree, const inq_names *names, inq_tree_nodes *copy)
{
    g_autoptr(inq_names) leaves = NULL;
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    INQ_TRY(INQ_APPEND(*copy, tree->nodes.at, tree->nodes.size));
    for (uint32_t node = 0; node < tree->nodes.size; node++) {
        const char *name = inq_tree_is_leaf(tree, node) ? inq_tree_name(tree, node) : NULL;
        copy->at[node].name = name ? inq_names_find(names, name) : INQ_NONE;
        if (name && copy->at[node].name == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "the tree's leaf '%s' is not in the input, which must hold the old "
                            "items as well as the new, spelled alike; its names look like '%s'",
                            name, inq_names_at(names, 0));
    }
    return inq_tree_nodes_tidy(copy);
}

/* Copies the nodes, hanging the item of each inner node from it. */
static inq_status copy_with_leaves(inq_tree_nodes *copy, const inq_tree_node *nodes, size_t size)
{
    INQ_TRY(INQ_APPEND(*copy, nodes, size));
    for (size_t node = 0; node < size; node++) {
        const uint32_t parent = nodes[node].parent;
        copy->at[node].length = nodes[node].length > 0 ? nodes[node].length : 0;
        if (parent != INQ_NONE && copy->at[parent].name != INQ_NONE) {
            INQ_TRY(INQ_PUSH(*copy, inq_tree_node_of(parent, nodes[parent].name, 0)));
            copy->at[parent].name = INQ_NONE;
        }
    }
    return INQ_OK;
}

/* A root with two children would claim to know where the tree begins. */
static inq_status unroot(inq_tree_nodes *nodes)
{
    size_t children = 0;
    for (size_t node = 1; node < nodes->size; node++)
        children += nodes->at[node].parent == 0;
    if (children != 2 || nodes->size == 3)
        return INQ_OK;
    inq_tree_nodes_reroot(nodes->at, nodes->at[2].parent == 1 ? 1 : 2);
    return inq_tree_nodes_tidy(nodes);
}

inq_status inq_tree_build(const inq_tree_node *nodes, size_t size, const inq_names *names,
                          inq_tree **tree)
{
    *tree = NULL;
    g_autoptr(inq_tree) built = NULL;
    INQ_TRY(INQ_NEW(built, 1));
    built->digits = INQ_TREE_ALL_DIGITS;
    INQ_TRY(copy_with_leaves(&built->nodes, nodes, size));
    INQ_TRY(inq_tree_nodes_tidy(&built->nodes));
    INQ_TRY(unroot(&built->nodes));
    INQ_TRY(inq_names_copy(names, &built->names));
    INQ_TRY(INQ_NEW(built->guessed, inq_names_size(names)));
    *tree = g_steal_pointer(&built);
    return INQ_OK;
}
