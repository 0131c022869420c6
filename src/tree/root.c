/* Choosing a root: by an outgroup, at the midpoint, or as another tree has it. */
#include "tree/root.h"

#include "tree/build.h"

/* Puts the root on the edge above `node`, this far from it. */
static inq_status move_root(inq_tree *tree, uint32_t node, double offset)
{
    inq_status status;
    inq_tree_nodes nodes = {0};
    inq_tree_node root = tree->nodes.at[node];
    root.name = INQ_NONE;
    root.length -= offset;
    INQ_CHECK(INQ_APPEND(nodes, tree->nodes.at, tree->nodes.size));
    INQ_CHECK(INQ_PUSH(nodes, root));
    nodes.at[node].parent = inq_tree_size(tree);
    nodes.at[node].length = offset;
    inq_tree_nodes_reroot(nodes.at, inq_tree_size(tree));
    INQ_CHECK(inq_tree_nodes_tidy(&nodes));

    const inq_tree_nodes old = tree->nodes;
    tree->nodes = nodes;
    nodes = old;
done:
    inq_free(nodes.at);
    return status;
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
} sides;

static bool is_mixed(sides leaves)
{
    return leaves.outside && leaves.inside;
}

/* A node each of whose branches holds leaves of one side only, or else INQ_NONE. Nodes with both
 * sides below them must then form one path down from the root, which ends at it. */
static uint32_t find_junction(const inq_tree *tree, const sides *below)
{
    uint32_t last = 0;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        if (!is_mixed(below[node]))
            continue;
        if (inq_tree_parent(tree, node) != last)
            return INQ_NONE;
        last = node;
    }
    const sides above = {below->outside - below[last].outside, below->inside - below[last].inside};
    return is_mixed(above) ? INQ_NONE : last;
}

/* Parts the sides at the node where they meet by an edge of length 0, and puts the root on it. */
static inq_status root_at_junction(inq_tree *tree, const sides *below, uint32_t junction)
{
    inq_status status;
    inq_tree_nodes nodes = {0};
    const uint32_t group = inq_tree_size(tree);
    const bool outside_is_above = below[junction].outside < below->outside;
    INQ_CHECK(INQ_APPEND(nodes, tree->nodes.at, tree->nodes.size));
    INQ_CHECK(INQ_PUSH(nodes, inq_tree_node_of(junction, INQ_NONE, 0)));
    for (uint32_t node = 1; node < group; node++)
        if (nodes.at[node].parent == junction &&
            (outside_is_above ? below[node].inside : below[node].outside))
            nodes.at[node].parent = group;

    inq_tree parted = {.nodes = nodes};
    INQ_CHECK(move_root(&parted, group, 0));
    nodes = tree->nodes;
    tree->nodes = parted.nodes;
done:
    inq_free(nodes.at);
    return status;
}

/* Arrives with each leaf's side, and leaves with each subtree's sums. Of edges that part the sides
 * equally well, the longest is taken, and the outside gets `share` of it. */
static inq_status root_between(inq_tree *tree, sides *below, double share, uint32_t *strays)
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
    return offset > length && other != INQ_NONE ? move_root(tree, other, length + rest - offset)
                                                : move_root(tree, best, offset);
}

/* Marks as outside the leaves whose index in `names` is below `outgroup_size`. Leaves that are not
 * among the names take the side `others`. */
static inq_status root_by_names(inq_tree *tree, const inq_names *names, uint32_t outgroup_size,
                                sides others, double share, uint32_t *strays)
{
    sides *below;
    INQ_TRY(INQ_NEW(below, inq_tree_size(tree)));
    for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
        if (!inq_tree_is_leaf(tree, node))
            continue;
        const uint32_t index = inq_names_find(names, inq_tree_name(tree, node));
        below[node] =
            index == INQ_NONE ? others : (sides){index < outgroup_size, index >= outgroup_size};
    }
    const inq_status status = root_between(tree, below, share, strays);
    inq_free(below);
    return status;
}

static inq_status check_outgroup(const inq_names *leaves, const inq_names *outgroup)
{
    for (uint32_t i = 0; i < inq_names_size(outgroup); i++)
        if (inq_names_find(leaves, inq_names_at(outgroup, i)) == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT, "the outgroup '%s' is not a leaf of the tree",
                            inq_names_at(outgroup, i));
    if (inq_names_size(outgroup) == 0 || inq_names_size(outgroup) == inq_names_size(leaves))
        return INQ_FAIL(INQ_BAD_INPUT, "an outgroup must hold some of the leaves, and not all");
    return INQ_OK;
}

inq_status inq_tree_root_on_outgroup(inq_tree *tree, const inq_names *outgroup, uint32_t *strays)
{
    inq_names *leaves;
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    const inq_status status = check_outgroup(leaves, outgroup);
    inq_names_free(leaves);
    INQ_TRY(status);
    return root_by_names(tree, outgroup, inq_names_size(outgroup), (sides){.inside = 1}, 0.5,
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

    inq_names *leaves;
    INQ_TRY(inq_tree_leaves(model, &leaves));
    const inq_status status = root_by_names(tree, leaves, first_leaves, (sides){0},
                                            a + b > 0 ? a / (a + b) : 0.5, &strays);
    inq_names_free(leaves);
    return status;
}

/* The longest way down from a node, and the child that it takes. */
typedef struct {
    double length;
    uint32_t child;
} way_down;

inq_status inq_tree_root_at_midpoint(inq_tree *tree)
{
    inq_names *leaves; /* nameless ones would be lost */
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    inq_names_free(leaves);
    way_down *ways;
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
    inq_status status = INQ_OK;
    if (node != INQ_NONE) {
        do
            node = ways[node].child;
        while (ways[node].length > longest / 2);
        const double offset = fmin(longest / 2 - ways[node].length, inq_tree_length(tree, node));
        status = move_root(tree, node, offset);
    }
    inq_free(ways);
    return status;
}
