#include "tree/tree.h"

void inq_tree_free(inq_tree *tree)
{
    if (!tree)
        return;
    inq_free(tree->nodes.at);
    inq_names_free(tree->names);
    inq_free(tree->guessed);
    inq_free(tree);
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

static inq_status add_leaf(inq_names *names, const char *name)
{
    const uint32_t before = inq_names_size(names);
    if (!name)
        return INQ_FAIL(INQ_BAD_INPUT, "leaf %u of the tree has no name; give each leaf one",
                        before + 1);
    uint32_t index;
    INQ_TRY(inq_names_add(names, name, &index));
    if (index < before)
        return INQ_FAIL(INQ_BAD_INPUT, "two leaves of the tree are named '%s'; rename one", name);
    return INQ_OK;
}

inq_status inq_tree_leaves(const inq_tree *tree, inq_names **names)
{
    inq_status status = inq_names_new(names);
    for (uint32_t node = 0; status == INQ_OK && node < tree->nodes.size; node++)
        if (inq_tree_is_leaf(tree, node))
            status = add_leaf(*names, inq_tree_name(tree, node));
    if (status != INQ_OK) {
        inq_names_free(*names);
        *names = NULL;
    }
    return status;
}

inq_status inq_tree_match(const inq_tree *tree, const inq_names *names, uint32_t **items)
{
    *items = NULL;
    inq_names *leaves;
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    inq_names_free(leaves);

    INQ_TRY(INQ_NEW(*items, tree->nodes.size));
    for (uint32_t node = 0; node < tree->nodes.size; node++) {
        const char *name = inq_tree_is_leaf(tree, node) ? inq_tree_name(tree, node) : NULL;
        (*items)[node] = name ? inq_names_find(names, name) : INQ_NONE;
        if (name && (*items)[node] == INQ_NONE) {
            inq_free(*items);
            *items = NULL;
            return INQ_FAIL(INQ_BAD_INPUT,
                            "the tree's leaf '%s' is not in the input, which must hold the old "
                            "items as well as the new, spelled alike; its names look like '%s'",
                            name, inq_names_at(names, 0));
        }
    }
    return INQ_OK;
}
