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
    inq_free(known->depth);
    inq_free(known->place_of);
    inq_free(known);
}

static inq_status find_items(known_tree *known, const inq_tree *tree, const inq_names *names)
{
    inq_status status;
    inq_names *leaves = NULL;
    inq_indices places = {0}; /* of the leaves */
    INQ_CHECK(inq_tree_leaves(tree, &leaves));
    for (uint32_t node = 0; node < inq_tree_size(tree); node++)
        if (inq_tree_is_leaf(tree, node))
            INQ_CHECK(INQ_PUSH(places, known->layout.place_of[node]));
    for (uint32_t item = 0; item < inq_names_size(names); item++) {
        const char *name = inq_names_at(names, item);
        const uint32_t leaf = inq_names_find(leaves, name);
        if (leaf >= places.size)
            INQ_CHECK(INQ_FAIL(INQ_BAD_INPUT, "the item '%s' is not a leaf of the tree", name));
        known->place_of[item] = places.at[leaf];
    }
done:
    inq_names_free(leaves);
    inq_free(places.at);
    return status;
}

static inq_status prepare(known_tree *known, const inq_tree *tree, const inq_names *names)
{
    INQ_TRY(inq_layout_set(&known->layout, tree->nodes.at, tree->nodes.size));
    INQ_TRY(INQ_NEW(known->depth, tree->nodes.size));
    INQ_TRY(INQ_NEW(known->place_of, inq_names_size(names)));
    for (uint32_t place = 1; place < known->layout.size; place++) {
        const inq_place *at = &known->layout.at[place];
        const double length = inq_tree_length(tree, at->node);
        known->depth[place] = known->depth[at->parent] + INQ_MAX(length, 0);
    }
    return find_items(known, tree, names);
}

inq_status inq_oracle_from_tree(const inq_tree *tree, const inq_names *names, inq_oracle **oracle)
{
    *oracle = NULL;
    known_tree *known;
    INQ_TRY(INQ_NEW(known, 1));
    known->distances = (inq_distances){inq_names_size(names), measure, known_tree_free};
    const inq_status status = prepare(known, tree, names);
    if (status == INQ_OK)
        return inq_oracle_from_distances(&known->distances, oracle);
    known_tree_free(known);
    return status;
}
