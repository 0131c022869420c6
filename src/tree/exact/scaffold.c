#include "tree/exact/scaffold.h"

#include <math.h>
#include <stdlib.h>

static inq_status add_node(inq_scaffold *s, uint32_t parent, double depth, uint32_t *node)
{
    *node = (uint32_t)s->nodes.size;
    INQ_TRY(INQ_PUSH(s->depth, depth));
    return INQ_PUSH(s->nodes, (inq_tree_node){parent, INQ_NONE, 0, NAN});
}

static void settle(inq_scaffold *s, uint32_t item, uint32_t node)
{
    inq_settler *it = &s->items[item];
    s->settled.at[s->settled.size++] = item;
    it->home = node;
    it->birth = (uint32_t)s->settled.size;
    it->mate = s->nodes.at[node].name;
    it->guessed |= it->mate != INQ_NONE && s->items[it->mate].guessed;
    s->nodes.at[node].name = item;
}

/* Two forks rest on six answers, each off by up to half a unit and then halved. Where distances are
 * missing, rounding may never betray itself, so the blur allows for the coarsest. */
static void set_tie(inq_scaffold *s)
{
    const double units = 1.51;
    const inq_rounding feared = s->ledger->has_gaps ? INQ_ROUNDED_TO_FLOAT : s->rounding;
    s->tie = fmax(s->tie, units * inq_ledger_unit(s->ledger, s->rounding));
    s->blur = 4 * fmax(s->tie, units * inq_ledger_unit(s->ledger, feared));
}

inq_status inq_scaffold_plant(inq_scaffold *s, uint32_t root)
{
    uint32_t node;
    INQ_TRY(INQ_RESERVE(s->settled, s->size));
    INQ_TRY(INQ_NEW(s->items, s->size));
    for (uint32_t item = 0; item < s->size; item++)
        s->items[item] = (inq_settler){item == root ? 0 : NAN, INQ_NONE};
    INQ_TRY(add_node(s, INQ_NONE, 0, &node));
    settle(s, s->root = root, node);
    return INQ_OK;
}

/* Copies nodes that are laid out from a leaf, turning their lengths into depths on the way. */
static inq_status copy_nodes(inq_scaffold *s, inq_tree_node *nodes, uint32_t *copy)
{
    const inq_place *at = s->layout.at;
    for (uint32_t place = 1; place < s->layout.size; place++)
        nodes[at[place].node].length =
            nodes[at[at[place].parent].node].length + fmax(nodes[at[place].node].length, 0);
    for (uint32_t place = 0; place < s->layout.size; place++)
        s->ledger->largest = fmax(s->ledger->largest, nodes[at[place].node].length);
    set_tie(s);

    for (uint32_t place = 0; place < s->layout.size; place++) {
        const uint32_t item = nodes[at[place].node].name;
        const double depth = nodes[at[place].node].length;
        copy[place] = place ? copy[at[place].parent] : 0;
        if (depth > s->depth.at[copy[place]] + s->tie)
            INQ_TRY(add_node(s, copy[place], depth, &copy[place]));
        if (item != INQ_NONE && place > 0)
            settle(s, item, copy[place]);
        if (item != INQ_NONE) {
            s->items[item].height = depth;
            s->items[item].birth = 0;
        }
    }
    return INQ_OK;
}

inq_status inq_scaffold_adopt(inq_scaffold *s, const inq_tree *tree)
{
    if (!tree->digits && inq_tree_size(tree) > 2)
        return INQ_FAIL(INQ_BAD_INPUT, "the tree to add to has no lengths, so exact distances "
                                       "cannot place new items on it");
    inq_status status;
    inq_tree_nodes old = {0};
    uint32_t *scratch = NULL;
    INQ_CHECK(inq_tree_match(tree, s->ledger->names, &scratch));
    INQ_CHECK(INQ_APPEND(old, tree->nodes.at, tree->nodes.size));
    for (size_t node = 0; node < old.size; node++)
        old.at[node].name = scratch[node];
    INQ_CHECK(inq_tree_nodes_tidy(&old));

    const uint32_t last_leaf = (uint32_t)old.size - 1;
    inq_tree_nodes_reroot(old.at, last_leaf);
    INQ_CHECK(inq_scaffold_plant(s, old.at[last_leaf].name));
    INQ_CHECK(inq_layout_set(&s->layout, old.at, old.size));
    INQ_CHECK(copy_nodes(s, old.at, scratch));
done:
    inq_free(old.at);
    inq_free(scratch);
    return status;
}

inq_status inq_scaffold_ask(inq_scaffold *s)
{
    INQ_TRY(inq_ledger_ask(s->ledger));
    set_tie(s);
    return INQ_OK;
}

inq_status inq_scaffold_enter(inq_scaffold *s, const uint32_t *items, size_t size)
{
    for (size_t i = 0; i < size; i++)
        INQ_TRY(inq_ledger_want(s->ledger, s->root, items[i]));
    INQ_TRY(inq_scaffold_ask(s));
    for (size_t i = 0; i < size; i++) {
        double *height = &s->items[items[i]].height;
        if (isnan(*height))
            INQ_TRY(inq_ledger_use(s->ledger, s->root, items[i], height));
        INQ_TRY(inq_scaffold_triangulate(s, items[i]));
        if (!isnan(*height))
            INQ_TRY(INQ_PUSH(s->seekers, (inq_seeker){items[i], .turn = (uint32_t)i}));
    }
    return INQ_OK;
}

inq_status inq_scaffold_fork(inq_scaffold *s, uint32_t a, uint32_t b, double *depth)
{
    double distance;
    INQ_TRY(inq_ledger_use(s->ledger, a, b, &distance));
    const double x = s->items[a].height, y = s->items[b].height;
    *depth = isnan(distance) ? NAN : INQ_MIN((x + y - distance) / 2, INQ_MIN(x, y));
    return INQ_OK;
}

static int by_position(const void *left, const void *right)
{
    const inq_seeker *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return a->turn < b->turn ? -1 : 1;
}

static uint32_t top_of_blur(const inq_scaffold *s, uint32_t node)
{
    while (node > 0 && s->depth.at[node] - s->depth.at[s->nodes.at[node].parent] <= s->blur)
        node = s->nodes.at[node].parent;
    return node;
}

static void sort_seekers(inq_scaffold *s, bool in_groups)
{
    for (size_t i = 0; i < s->seekers.size; i++)
        s->seekers.at[i].group = in_groups ? top_of_blur(s, s->seekers.at[i].node) : 0;
    if (s->seekers.size)
        qsort(s->seekers.at, s->seekers.size, sizeof *s->seekers.at, by_position);
}

/* The seekers of one edge must come from the top down, so that each finds the last one's hub as
 * the edge's upper end. */
static inq_status find_hub(inq_scaffold *s, inq_seeker *seeker)
{
    const uint32_t below = seeker->node, above = s->nodes.at[below].parent;
    const double to_below = s->depth.at[below] - seeker->depth;
    const double to_above = above == INQ_NONE ? INFINITY : seeker->depth - s->depth.at[above];
    if (INQ_MIN(to_below, to_above) > s->tie) {
        INQ_TRY(add_node(s, above, seeker->depth, &seeker->node));
        s->nodes.at[below].parent = seeker->node;
    } else if (to_above < to_below) {
        seeker->node = above;
    }
    seeker->depth = s->depth.at[seeker->node];
    return INQ_OK;
}

static void dismiss_seekers(inq_scaffold *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->seekers.size; i++)
        if (s->items[s->seekers.at[i].item].home == INQ_NONE && !isnan(s->seekers.at[i].depth))
            s->seekers.at[kept++] = s->seekers.at[i];
    s->seekers.size = kept;
}

inq_status inq_scaffold_gather(inq_scaffold *s)
{
    dismiss_seekers(s);
    sort_seekers(s, false);
    size_t kept = 0;
    for (size_t i = 0; i < s->seekers.size; i++) {
        inq_seeker seeker = s->seekers.at[i];
        INQ_TRY(find_hub(s, &seeker));
        if (s->items[seeker.item].height <= seeker.depth + s->tie)
            settle(s, seeker.item, seeker.node);
        else
            s->seekers.at[kept++] = seeker;
    }
    s->seekers.size = kept;
    sort_seekers(s, true);
    return INQ_OK;
}

size_t inq_scaffold_group_end(const inq_scaffold *s, size_t first)
{
    size_t end = first + 1;
    while (end < s->seekers.size && s->seekers.at[end].group == s->seekers.at[first].group)
        end++;
    return end;
}

inq_status inq_scaffold_branch(inq_scaffold *s, size_t first, size_t end, size_t leader)
{
    const uint32_t item = s->seekers.at[leader].item;
    uint32_t tip;
    INQ_TRY(add_node(s, s->seekers.at[leader].node, s->items[item].height, &tip));
    settle(s, item, tip);
    for (inq_seeker *seeker = s->seekers.at + first; first < end; first++, seeker++) {
        double fork;
        INQ_TRY(inq_scaffold_fork(s, seeker->item, item, &fork));
        if (isnan(fork)) {
            seeker->depth = NAN;
        } else if (fork > seeker->depth + s->tie) {
            seeker->node = tip;
            seeker->depth = fork;
        }
    }
    return INQ_OK;
}

/* Rounds off the dust that subtracting depths leaves in the last digits. */
static double clean(double length, double largest)
{
    const double scale = pow(10, 13 - floor(log10(largest)));
    return isfinite(scale) ? round(length * scale) / scale : length;
}

inq_status inq_scaffold_export(const inq_scaffold *s, inq_tree **tree)
{
    /* Item i is node i, so that the order of the input settles ties in the output. */
    inq_tree_node *nodes;
    INQ_TRY(INQ_NEW(nodes, s->size + s->nodes.size));
    const double largest = s->ledger->largest;
    for (uint32_t item = 0; item < s->size; item++) {
        const inq_settler *it = &s->items[item];
        nodes[item] = it->home != INQ_NONE
                          ? (inq_tree_node){s->size + it->home, item, 0, NAN}
                          : (inq_tree_node){s->size, item, fmin(it->height, largest), NAN};
    }
    for (size_t i = 0; i < s->seekers.size; i++) {
        const inq_seeker *at = &s->seekers.at[i];
        if (s->items[at->item].home == INQ_NONE) {
            nodes[at->item].parent = s->size + at->node;
            nodes[at->item].length = s->items[at->item].height - s->depth.at[at->node];
        }
    }
    nodes[s->size] = (inq_tree_node){INQ_NONE, INQ_NONE, 0, NAN};
    for (size_t node = 1; node < s->nodes.size; node++) {
        const uint32_t parent = s->nodes.at[node].parent;
        const double length = clean(s->depth.at[node] - s->depth.at[parent], largest);
        nodes[s->size + node] = (inq_tree_node){s->size + parent, INQ_NONE, length, NAN};
    }
    const inq_status status =
        inq_tree_build(nodes, s->size + s->nodes.size, s->ledger->names, tree);
    inq_free(nodes);
    for (uint32_t item = 0; status == INQ_OK && item < s->size; item++)
        (*tree)->guessed[item] = s->items[item].guessed || s->items[item].home == INQ_NONE;
    return status;
}

void inq_scaffold_clear(inq_scaffold *s)
{
    inq_free(s->nodes.at);
    inq_free(s->depth.at);
    inq_layout_clear(&s->layout);
    inq_free(s->items);
    inq_free(s->settled.at);
    inq_free(s->seekers.at);
    *s = (inq_scaffold){0};
}
