#include "tree/tree.h"

void inq_tree_free(inq_tree *tree)
{
    if (!tree)
        return;
    inq_names_free(tree->names);
    INQ_FREE(tree->nodes.at, tree->guessed, tree);
}

uint32_t inq_tree_size(const inq_tree *tree)
{
    return (uint32_t)tree->nodes.size;
}

uint32_t inq_tree_parent(const inq_tree *tree, uint32_t node)
{
    return tree->nodes.at[node].parent;
}

bool inq_tree_is_leaf(const inq_tree *tree, uint32_t node)
{
    return node + 1 == tree->nodes.size || tree->nodes.at[node + 1].parent != node;
}

const char *inq_tree_name(const inq_tree *tree, uint32_t node)
{
    const uint32_t name = tree->nodes.at[node].name;
    return name == INQ_NONE ? NULL : inq_names_at(tree->names, name);
}

double inq_tree_length(const inq_tree *tree, uint32_t node)
{
    return tree->nodes.at[node].length;
}

double inq_tree_support(const inq_tree *tree, uint32_t node)
{
    return tree->nodes.at[node].support;
}

bool inq_tree_is_guessed(const inq_tree *tree, uint32_t node)
{
    const uint32_t name = tree->nodes.at[node].name;
    return tree->guessed && name != INQ_NONE && tree->guessed[name];
}

uint32_t inq_tree_followers(const inq_tree *tree)
{
    return tree->followers;
}

inq_status inq_tree_leaves(const inq_tree *tree, inq_names **names)
{
    *names = NULL;
    g_autoptr(inq_names) leaves = NULL;
    INQ_TRY(inq_names_new(&leaves));
    for (uint32_t node = 0; node < tree->nodes.size; node++) {
        if (!inq_tree_is_leaf(tree, node))
            continue;
        const char *name = inq_tree_name(tree, node);
        const uint32_t before = inq_names_size(leaves);
        if (!name)
            return INQ_FAIL(INQ_BAD_INPUT, "leaf %u of the tree has no name; give each leaf one",
                            before + 1);
        uint32_t index;
        INQ_TRY(inq_names_add(leaves, name, &index));
        if (index < before)
            return INQ_FAIL(INQ_BAD_INPUT, "two leaves of the tree are named '%s'; rename one",
                            name);
    }
    *names = g_steal_pointer(&leaves);
    return INQ_OK;
}
