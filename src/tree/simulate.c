/* A known tree as a black box. */
#include "tree/distance.h"
#include "tree/layout.h"

typedef struct {
    inq_distances distances;
    inq_layout layout;
    double *depth;      /* of each place */
    uint32_t *place_of; /* each item */
} known_tree;

static double measure(const void *self, uint32_t a, uint32_t b)
{
    const known_tree *known = self;
    const uint32_t from = known->place_of[a], to = known->place_of[b];
    const double fork = known->depth[inq_layout_meet(&known->layout, from, to)];
    return (known->depth[from] - fork) + (known->depth[to] - fork);
}

static void known_tree_free(void *self)
{
    known_tree *known = self;
    inq_layout_clear(&known->layout);
    INQ_FREE(known->depth, known->place_of, known);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(known_tree, known_tree_free)

static inq_status find_items(known_tree *known, const inq_tree *tree, const inq_names *names)
{
    g_autoptr(inq_names) leaves = NULL;
    INQ_AUTO inq_indices places = {0}; /* of the leaves */
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    for (uint32_t node = 0; node < inq_tree_size(tree); node++)
        if (inq_tree_is_leaf(tree, node))
            INQ_TRY(INQ_PUSH(places, known->layout.place_of[node]));
    INQ_TRY(INQ_NEW(known->place_of, inq_names_size(names)));
    for (uint32_t item = 0; item < inq_names_size(names); item++) {
        const char *name = inq_names_at(names, item);
        const uint32_t leaf = inq_names_find(leaves, name);
        if (leaf >= places.size)
            return INQ_FAIL(INQ_BAD_INPUT, "the item '%s' is not a leaf of the tree", name);
        known->place_of[item] = places.at[leaf];
    }
    return INQ_OK;
}

inq_status inq_oracle_from_tree(const inq_tree *tree, const inq_names *names, inq_oracle **oracle)
{
    *oracle = NULL;
    g_autoptr(known_tree) known = NULL;
    INQ_TRY(INQ_NEW(known, 1));
    known->distances = (inq_distances){inq_names_size(names), measure, known_tree_free};
    INQ_TRY(inq_layout_set(&known->layout, tree->nodes.at, tree->nodes.size));
    INQ_TRY(INQ_NEW(known->depth, tree->nodes.size));
    for (uint32_t place = 1; place < known->layout.size; place++) {
        const inq_place *at = &known->layout.at[place];
        const double length = inq_tree_length(tree, at->node);
        known->depth[place] = known->depth[at->parent] + INQ_MAX(length, 0);
    }
    INQ_TRY(find_items(known, tree, names));
    return inq_oracle_from_distances((inq_distances *)g_steal_pointer(&known), oracle);
}
