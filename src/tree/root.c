/* Choosing a root: by an outgroup, at the midpoint, or as another tree has it. */
#include "tree/build.h"

static bool is_binary(const inq_tree *tree)
{
    uint32_t leaves = 0;
    for (uint32_t node = 0; node < inq_tree_size(tree); node++)
        leaves += inq_tree_is_leaf(tree, node);
    return inq_tree_size(tree) + 2 >= 2 * leaves;
}

/* Gives the tree these nodes, with the root on the edge above `node`, this far from it. */
static inq_status set_root(inq_tree *tree, const inq_tree_nodes *from, uint32_t node, double offset)
{
    INQ_AUTO inq_tree_nodes nodes = {0};
    inq_tree_node root = from->at[node];
    root.name = INQ_NONE;
    root.length -= offset;
    INQ_TRY(INQ_APPEND(nodes, from->at, from->size));
    INQ_TRY(INQ_PUSH(nodes, root));
    nodes.at[node].parent = (uint32_t)from->size;
    nodes.at[node].length = offset;
    inq_tree_nodes_reroot(nodes.at, (uint32_t)from->size);
    INQ_TRY(inq_tree_nodes_tidy(&nodes));
    if (is_binary(tree))
        INQ_TRY(inq_tree_nodes_resolve(&nodes));

    const inq_tree_nodes old = tree->nodes;
    tree->nodes = nodes;
    nodes = old;
    return INQ_OK;
}

/* The second child of a root that has just two, or else INQ_NONE. */
static uint32_t second_of_two(const inq_tree *tree)
{
    uint32_t children = 0, last = INQ_NONE;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        if (inq_tree_parent(tree, node) == 0) {
            children++;
            last = node;
        }
    }
    return children == 2 ? last : INQ_NONE;
}

/* Leaves that belong on one side of the root and on the other; some may belong on neither. */
typedef struct {
    uint32_t outside, inside;
} side_counts;

static bool is_mixed(side_counts leaves)
{
    return leaves.outside && leaves.inside;
}

/* The top of a junction, or else INQ_NONE. That is a node, with any that edges of length 0 join to
 * it, from which each branch leads to leaves of one side only. */
static uint32_t find_junction(const inq_tree *tree, const side_counts *below)
{
    uint32_t top = 0;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        if (!is_mixed(below[node]))
            continue;
        const side_counts above = {below->outside - below[node].outside,
                                   below->inside - below[node].inside};
        if (!is_mixed(above))
            top = node;
        else if (inq_tree_length(tree, node) != 0)
            return INQ_NONE;
    }
    return top;
}

/* Gathers the junction's branches of one side below a new edge of length 0, and puts the root on
 * it. */
static inq_status root_at_junction(inq_tree *tree, const side_counts *below, uint32_t top)
{
    INQ_AUTO inq_tree_nodes nodes = {0};
    const uint32_t group = inq_tree_size(tree);
    const bool outside_is_above = below[top].outside < below->outside;
    INQ_TRY(INQ_APPEND(nodes, tree->nodes.at, tree->nodes.size));
    INQ_TRY(INQ_PUSH(nodes, inq_tree_node_of(top, INQ_NONE, 0)));
    for (uint32_t node = top + 1; node < group; node++) {
        const uint32_t parent = nodes.at[node].parent;
        if (is_mixed(below[node]))
            nodes.at[node].support = NAN; /* its split changes */
        else if (parent >= top && is_mixed(below[parent]) &&
                 (outside_is_above ? below[node].inside : below[node].outside))
            nodes.at[node].parent = group;
    }
    return set_root(tree, &nodes, group, 0);
}

/* Arrives with each leaf's side, and leaves with each subtree's sums. Of edges that part the sides
 * equally well, the longest is taken, and the outside gets `share` of it. */
static inq_status root_between(inq_tree *tree, side_counts *below, double share, uint32_t *strays)
{
    for (uint32_t node = inq_tree_size(tree); node-- > 1;) {
        below[inq_tree_parent(tree, node)].outside += below[node].outside;
        below[inq_tree_parent(tree, node)].inside += below[node].inside;
    }
    const uint32_t all = below->outside + below->inside;
    uint32_t best = 0;
    bool outside_is_below = true;
    *strays = all;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        const uint32_t wrong = below->outside - below[node].outside + below[node].inside;
        const uint32_t fewer = INQ_MIN(wrong, all - wrong);
        if (fewer < *strays ||
            (fewer == *strays && inq_tree_length(tree, node) > inq_tree_length(tree, best))) {
            *strays = fewer;
            best = node;
            outside_is_below = fewer == wrong;
        }
    }
    const uint32_t junction = *strays ? find_junction(tree, below) : INQ_NONE;
    if (junction != INQ_NONE) {
        *strays = 0;
        return root_at_junction(tree, below, junction);
    }

    /* The two edges at an old root are one. */
    const uint32_t second = inq_tree_parent(tree, best) == 0 ? second_of_two(tree) : INQ_NONE;
    const uint32_t other = best == second ? 1 : second;
    const double length = inq_tree_length(tree, best);
    const double rest = other == INQ_NONE ? 0 : inq_tree_length(tree, other);
    const double offset = (length + rest) * (outside_is_below ? share : 1 - share);
    if (offset > length && other != INQ_NONE)
        return set_root(tree, &tree->nodes, other, length + rest - offset);
    return set_root(tree, &tree->nodes, best, offset);
}

/* Marks as outside the leaves whose index in `names` is below `outgroup_size`. Leaves that are not
 * among the names take the side `others`. */
static inq_status root_by_names(inq_tree *tree, const inq_names *names, uint32_t outgroup_size,
                                side_counts others, double share, uint32_t *strays)
{
    INQ_AUTO side_counts *below = NULL;
    INQ_TRY(INQ_NEW(below, inq_tree_size(tree)));
    for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
        if (!inq_tree_is_leaf(tree, node))
            continue;
        const uint32_t index = inq_names_find(names, inq_tree_name(tree, node));
        below[node] = index == INQ_NONE
                          ? others
                          : (side_counts){index < outgroup_size, index >= outgroup_size};
    }
    return root_between(tree, below, share, strays);
}

inq_status inq_tree_root_on_outgroup(inq_tree *tree, const inq_names *outgroup, uint32_t *strays)
{
    g_autoptr(inq_names) leaves = NULL;
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    for (uint32_t i = 0; i < inq_names_size(outgroup); i++)
        if (inq_names_find(leaves, inq_names_at(outgroup, i)) == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT, "the outgroup '%s' is not a leaf of the tree",
                            inq_names_at(outgroup, i));
    if (inq_names_size(outgroup) == 0 || inq_names_size(outgroup) == inq_names_size(leaves))
        return INQ_FAIL(INQ_BAD_INPUT, "an outgroup must hold some of the leaves, and not all");
    return root_by_names(tree, outgroup, inq_names_size(outgroup), (side_counts){.inside = 1}, 0.5,
                         strays);
}

inq_status inq_tree_root_like(inq_tree *tree, const inq_tree *model)
{
    const uint32_t second = second_of_two(model);
    if (second == INQ_NONE)
        return INQ_OK;
    uint32_t first_leaves = 0, strays;
    for (uint32_t node = 1; node < second; node++)
        first_leaves += inq_tree_is_leaf(model, node);
    const double a = fmax(inq_tree_length(model, 1), 0),
                 b = fmax(inq_tree_length(model, second), 0);

    g_autoptr(inq_names) leaves = NULL;
    INQ_TRY(inq_tree_leaves(model, &leaves));
    return root_by_names(tree, leaves, first_leaves, (side_counts){0},
                         a + b > 0 ? a / (a + b) : 0.5, &strays);
}

/* The longest way down from a node, and the child that it takes. */
typedef struct {
    double length;
    uint32_t child;
} way_down;

inq_status inq_tree_root_at_midpoint(inq_tree *tree)
{
    g_autoptr(inq_names) leaves = NULL; /* nameless ones would be lost */
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    INQ_AUTO way_down *ways = NULL;
    INQ_TRY(INQ_NEW(ways, inq_tree_size(tree)));

    double longest = -1;
    uint32_t node = INQ_NONE;
    for (uint32_t child = inq_tree_size(tree); child-- > 1;) {
        way_down *way = &ways[inq_tree_parent(tree, child)];
        const double length = ways[child].length + fmax(inq_tree_length(tree, child), 0);
        if (way->child && way->length + length > longest) {
            longest = way->length + length;
            node = inq_tree_parent(tree, child);
        }
        if (!way->child || length > way->length)
            *way = (way_down){length, child};
    }
    if (node == INQ_NONE)
        return INQ_OK;
    do
        node = ways[node].child;
    while (ways[node].length > longest / 2);
    const double offset = fmin(longest / 2 - ways[node].length, inq_tree_length(tree, node));
    return set_root(tree, &tree->nodes, node, offset);
}
