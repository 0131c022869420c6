#include "tree/exact/partial.h"

#include <stdlib.h>

static inq_status add_node(inq_partial_tree *t, uint32_t parent, double depth, uint32_t *node)
{
    assert(parent == INQ_NONE || depth > t->depth.at[parent]);
    *node = (uint32_t)t->nodes.size;
    INQ_TRY(INQ_PUSH(t->depth, depth));
    return INQ_PUSH(t->nodes, inq_tree_node_of(parent, INQ_NONE, 0));
}

static void place_item(inq_partial_tree *t, uint32_t item, uint32_t node)
{
    inq_placement *it = &t->items[item];
    assert(!inq_partial_has(t, item));
    t->placed.at[t->placed.size++] = item;
    it->node = node;
    it->order = (uint32_t)t->placed.size;
    it->previous = t->nodes.at[node].name;
    it->guessed |= it->previous != INQ_NONE && t->items[it->previous].guessed;
    t->nodes.at[node].name = item;
}

/* Where distances are missing, no clash may ever show the rounding, so nodes count as near under
 * the coarsest. */
static void set_tolerances(inq_partial_tree *t)
{
    const double units = inq_exact_tuning.tolerance_units;
    const inq_rounding worst = t->metric->has_gaps ? INQ_ROUNDED_TO_FLOAT : t->rounding;
    t->tolerance = fmax(t->tolerance, units * inq_metric_unit(t->metric, t->rounding));
    t->near = inq_exact_tuning.near_tolerances *
              fmax(t->tolerance, units * inq_metric_unit(t->metric, worst));
}

inq_status inq_partial_start(inq_partial_tree *t, uint32_t root)
{
    uint32_t node;
    INQ_TRY(INQ_RESERVE(t->placed, t->size));
    INQ_TRY(INQ_NEW(t->items, t->size));
    for (uint32_t item = 0; item < t->size; item++)
        t->items[item] = (inq_placement){.height = item == root ? 0 : NAN, .node = INQ_NONE};
    INQ_TRY(add_node(t, INQ_NONE, 0, &node));
    place_item(t, t->root = root, node);
    t->given_nodes = 1;
    set_tolerances(t);
    return INQ_OK;
}

/* Copies nodes that are laid out from a leaf, turning their lengths into depths on the way. */
static inq_status copy_nodes(inq_partial_tree *t, inq_tree_node *nodes)
{
    INQ_AUTO uint32_t *copy = NULL; /* of each place */
    INQ_TRY(INQ_NEW(copy, t->layout.size));
    const inq_place *at = t->layout.at;
    for (uint32_t place = 1; place < t->layout.size; place++)
        nodes[at[place].node].length =
            nodes[at[at[place].parent].node].length + fmax(nodes[at[place].node].length, 0);
    for (uint32_t place = 0; place < t->layout.size; place++)
        t->metric->largest = fmax(t->metric->largest, nodes[at[place].node].length);
    set_tolerances(t);

    for (uint32_t place = 0; place < t->layout.size; place++) {
        const uint32_t item = nodes[at[place].node].name;
        const double depth = nodes[at[place].node].length;
        copy[place] = place ? copy[at[place].parent] : 0;
        if (depth > t->depth.at[copy[place]] + t->tolerance)
            INQ_TRY(add_node(t, copy[place], depth, &copy[place]));
        if (item != INQ_NONE && place > 0)
            place_item(t, item, copy[place]);
        if (item != INQ_NONE) {
            t->items[item].height = depth;
            t->items[item].order = 0;
        }
    }
    t->given_nodes = t->nodes.size;
    return INQ_OK;
}

inq_status inq_partial_import(inq_partial_tree *t, const inq_tree *given)
{
    if (!given->digits && inq_tree_size(given) > 2)
        return INQ_FAIL(INQ_BAD_INPUT, "the tree to add to has no lengths, so exact distances "
                                       "cannot place new items on it");
    INQ_AUTO inq_tree_nodes old = {0};
    INQ_TRY(inq_tree_match(given, t->metric->queries->names, &old));
    const uint32_t last_leaf = (uint32_t)old.size - 1;
    inq_tree_nodes_reroot(old.at, last_leaf);
    INQ_TRY(inq_partial_start(t, old.at[last_leaf].name));
    INQ_TRY(inq_layout_set(&t->layout, old.at, old.size));
    return copy_nodes(t, old.at);
}

inq_status inq_partial_ask(inq_partial_tree *t)
{
    INQ_TRY(inq_metric_ask(t->metric));
    set_tolerances(t);
    return INQ_OK;
}

inq_status inq_partial_fork(inq_partial_tree *t, uint32_t a, uint32_t b, double *depth)
{
    double distance;
    INQ_TRY(inq_metric_use(t->metric, a, b, &distance));
    const double x = t->items[a].height, y = t->items[b].height;
    *depth = isnan(distance) ? NAN : INQ_MIN((x + y - distance) / 2, INQ_MIN(x, y));
    return INQ_OK;
}

static int by_position(const void *left, const void *right)
{
    const inq_tree_cursor *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return a->rank < b->rank ? -1 : 1;
}

static uint32_t top_of_group(const inq_partial_tree *t, uint32_t node)
{
    while (node > 0 && t->depth.at[node] - t->depth.at[t->nodes.at[node].parent] <= t->near)
        node = t->nodes.at[node].parent;
    return node;
}

static void sort_cursors(inq_partial_tree *t, bool in_groups)
{
    for (size_t i = 0; i < t->cursors.size; i++)
        t->cursors.at[i].group = in_groups ? top_of_group(t, t->cursors.at[i].node) : 0;
    if (t->cursors.size)
        qsort(t->cursors.at, t->cursors.size, sizeof *t->cursors.at, by_position);
}

/* The cursors of one edge must come from the top down, so that each finds the last one's hub as
 * the edge's upper end. */
static inq_status find_hub(inq_partial_tree *t, inq_tree_cursor *cursor)
{
    const uint32_t below = cursor->node, above = t->nodes.at[below].parent;
    const double to_below = t->depth.at[below] - cursor->depth;
    const double to_above = above == INQ_NONE ? INFINITY : cursor->depth - t->depth.at[above];
    if (INQ_MIN(to_below, to_above) > t->tolerance) {
        INQ_TRY(add_node(t, above, cursor->depth, &cursor->node));
        t->nodes.at[below].parent = cursor->node;
    } else if (to_above < to_below) {
        cursor->node = above;
    }
    cursor->depth = t->depth.at[cursor->node];
    return INQ_OK;
}

static void drop_finished_cursors(inq_partial_tree *t)
{
    size_t kept = 0;
    for (size_t i = 0; i < t->cursors.size; i++)
        if (!inq_partial_has(t, t->cursors.at[i].item) && !isnan(t->cursors.at[i].depth))
            t->cursors.at[kept++] = t->cursors.at[i];
    t->cursors.size = kept;
}

inq_status inq_partial_group(inq_partial_tree *t)
{
    drop_finished_cursors(t);
    sort_cursors(t, false);
    size_t kept = 0;
    for (size_t i = 0; i < t->cursors.size; i++) {
        inq_tree_cursor cursor = t->cursors.at[i];
        INQ_TRY(find_hub(t, &cursor));
        if (t->items[cursor.item].height <= cursor.depth + t->tolerance)
            place_item(t, cursor.item, cursor.node);
        else
            t->cursors.at[kept++] = cursor;
    }
    t->cursors.size = kept;
    sort_cursors(t, true);
    return INQ_OK;
}

size_t inq_partial_group_end(const inq_partial_tree *t, size_t first)
{
    size_t end = first + 1;
    while (end < t->cursors.size && t->cursors.at[end].group == t->cursors.at[first].group)
        end++;
    return end;
}

inq_status inq_partial_branch(inq_partial_tree *t, size_t first, size_t end, size_t pivot)
{
    assert(first <= pivot && pivot < end);
    const uint32_t item = t->cursors.at[pivot].item;
    uint32_t tip;
    INQ_TRY(add_node(t, t->cursors.at[pivot].node, t->items[item].height, &tip));
    place_item(t, item, tip);
    for (inq_tree_cursor *cursor = t->cursors.at + first; first < end; first++, cursor++) {
        double fork;
        INQ_TRY(inq_partial_fork(t, cursor->item, item, &fork));
        if (isnan(fork)) {
            cursor->depth = NAN;
        } else if (fork > cursor->depth + t->tolerance) {
            cursor->node = tip;
            cursor->depth = fork;
        }
    }
    return INQ_OK;
}

/* Rounds off the error that subtracting depths leaves in the last digits. */
static double round_off(double length, double largest)
{
    const double scale = pow(10, 13 - floor(log10(largest)));
    return isfinite(scale) ? round(length * scale) / scale : length;
}

inq_status inq_partial_export(const inq_partial_tree *t, inq_tree **result)
{
    /* Item i is node i, so that the order of the input settles ties in the output. */
    INQ_AUTO inq_tree_node *nodes = NULL;
    INQ_TRY(INQ_NEW(nodes, t->size + t->nodes.size));
    const double largest = t->metric->largest;
    for (uint32_t item = 0; item < t->size; item++) {
        const inq_placement *it = &t->items[item];
        nodes[item] = inq_partial_has(t, item)
                          ? inq_tree_node_of(t->size + it->node, item, 0)
                          : inq_tree_node_of(t->size, item, fmin(it->height, largest));
    }
    for (size_t i = 0; i < t->cursors.size; i++) {
        const inq_tree_cursor *at = &t->cursors.at[i];
        if (!inq_partial_has(t, at->item)) {
            nodes[at->item].parent = t->size + at->node;
            nodes[at->item].length = t->items[at->item].height - t->depth.at[at->node];
        }
    }
    nodes[t->size] = inq_tree_node_of(INQ_NONE, INQ_NONE, 0);
    for (size_t node = 1; node < t->nodes.size; node++) {
        const uint32_t parent = t->nodes.at[node].parent;
        const double length = round_off(t->depth.at[node] - t->depth.at[parent], largest);
        nodes[t->size + node] = inq_tree_node_of(t->size + parent, INQ_NONE, length);
    }
    INQ_TRY(inq_tree_build(nodes, t->size + t->nodes.size, t->metric->queries->names, result));
    for (uint32_t item = 0; item < t->size; item++)
        (*result)->guessed[item] = t->items[item].guessed || !inq_partial_has(t, item);
    return INQ_OK;
}

void inq_partial_clear(inq_partial_tree *t)
{
    inq_layout_clear(&t->layout);
    INQ_FREE(t->nodes.at, t->depth.at, t->items, t->placed.at, t->cursors.at);
}
