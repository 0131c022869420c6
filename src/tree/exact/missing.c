/* Placing an item although some of its distances are missing, perhaps all but the short ones.
 *
 * The tree so far knows the distances among its own items, so any of them that can be measured may
 * replace one that cannot. Where none will do, the item waits for the tree to grow towards it.
 * Only when no item at all can be placed is one of them guessed, at a point that fits its answers.
 */
#include "tree/exact/steps.h"

/* The distance from x to y, less the height of y, is the height of x less twice their fork. So if
 * two items differ in that excess, x leaves the path to one of them where the other does. */
static inq_status infer_height(inq_partial_tree *t, uint32_t item)
{
    inq_placement *it = &t->items[item];
    while (isnan(it->height) && it->tried < t->placed.size) {
        const uint32_t other = t->placed.at[it->tried++];
        double distance;
        INQ_TRY(inq_metric_use(t->metric, item, other, &distance));
        if (isnan(distance))
            continue;
        const inq_placement *known = &t->items[other];
        const double excess = distance - known->height;
        it->hub = it->measured ? inq_partial_meet(t, it->hub, known->node) : known->node;
        if (it->measured && fabs(excess - it->excess) > 2 * t->near)
            it->height = fmax(excess, it->excess) + 2 * t->depth.at[it->hub];
        it->excess = excess;
        it->measured++;
    }
    return INQ_OK;
}

inq_status inq_partial_find_heights(inq_partial_tree *t, const uint32_t *items, size_t size)
{
    for (size_t i = 0; i < size; i++)
        INQ_TRY(inq_metric_want(t->metric, t->root, items[i]));
    INQ_TRY(inq_partial_ask(t));
    for (uint32_t i = 0; i < size; i++) {
        double *height = &t->items[items[i]].height;
        if (isnan(*height))
            INQ_TRY(inq_metric_use(t->metric, t->root, items[i], height));
        INQ_TRY(infer_height(t, items[i]));
        if (!isnan(*height))
            INQ_TRY(INQ_PUSH(t->cursors, (inq_tree_cursor){.item = items[i], .rank = i}));
    }
    return INQ_OK;
}

/* Finds a place under `top` with an item that has a distance to this one, and their fork; or else
 * leaves that NAN. Near relatives fail together, so the places are tried in a scattered order. */
static inq_status find_measurable(inq_partial_tree *t, uint32_t item, uint32_t top, uint32_t *place,
                                  double *fork)
{
    const uint32_t size = t->layout.at[top].end - top;
    const uint64_t period = (uint64_t)2 << (31 - __builtin_clz(size));
    const uint64_t stride = (uint64_t)(0.618 * (double)period) | 1; /* by the golden ratio */
    *fork = NAN;
    for (uint64_t step = 0; step < period && isnan(*fork); step++) {
        const uint32_t offset = (uint32_t)(step * stride % period);
        *place = top + offset;
        uint32_t other = offset < size ? t->nodes.at[t->layout.at[*place].node].name : INQ_NONE;
        for (; other != INQ_NONE && isnan(*fork); other = t->items[other].previous)
            INQ_TRY(inq_partial_fork(t, item, other, fork));
    }
    return INQ_OK;
}

/* Any item that turns off the path shows the fork, unless that lies at the very turn. */
inq_status inq_partial_infer_fork(inq_partial_tree *t, const inq_tree_cursor *cursor, uint32_t path,
                                  double *depth, bool *is_sure)
{
    const uint32_t bottom = t->layout.at[path].bottom;
    *depth = cursor->depth;
    *is_sure = false;
    while (!*is_sure) {
        uint32_t place = path;
        double fork;
        INQ_TRY(find_measurable(t, cursor->item, path, &place, &fork));
        if (isnan(fork))
            break;
        const uint32_t turn = inq_layout_meet(&t->layout, place, bottom);
        const double turn_depth = t->depth.at[t->layout.at[turn].node];
        *depth = fmin(fork, turn_depth);
        *is_sure = turn == bottom || fabs(fork - turn_depth) > t->near;
        path = turn + 1;
    }
    return INQ_OK;
}

/* A root with no distance to any item must itself be guessed, so a waiting item replaces it. */
static void replace_root(inq_partial_tree *t, inq_indices *waiting, size_t successor)
{
    const uint32_t former = t->root;
    t->root = t->placed.at[0] = t->nodes.at[0].name = waiting->at[successor];
    t->items[t->root] = t->items[former];
    t->items[former] = (inq_placement){.height = NAN, .node = INQ_NONE, .guessed = true};
    waiting->at[successor] = former;
    for (size_t i = 0; i < waiting->size; i++)
        t->items[waiting->at[i]].tried = 0;
}

/* The depth down to which the path of a waiting item is known, if it has a height. */
static double known_depth(const inq_placement *item)
{
    return (item->height - item->excess) / 2;
}

/* A guess binds all later ones, so the item of which most is known goes first. */
static bool is_better_known(const inq_placement *one, const inq_placement *other)
{
    if (one->guessed != other->guessed)
        return other->guessed;
    if (isnan(one->height) != isnan(other->height))
        return isnan(other->height);
    return isnan(one->height) ? one->measured > other->measured
                              : known_depth(one) > known_depth(other);
}

inq_status inq_partial_guess(inq_partial_tree *t, inq_indices *waiting)
{
    size_t best = 0;
    for (size_t i = 1; i < waiting->size; i++)
        best = is_better_known(&t->items[waiting->at[i]], &t->items[waiting->at[best]]) ? i : best;
    const uint32_t item = waiting->at[best];
    inq_placement *it = &t->items[item];
    if (t->placed.size == 1 && !it->guessed) {
        replace_root(t, waiting, best);
        return INQ_OK;
    }
    it->guessed = true;
    if (!isnan(it->height))
        return INQ_PUSH(t->cursors,
                        (inq_tree_cursor){.item = item, .node = it->hub, .depth = known_depth(it)});

    /* Its answers fit any point on the edge above its hub. Without any, it is merely far away. */
    const double far = t->metric->largest > 0 ? 2 * t->metric->largest : 1;
    const uint32_t hub = it->measured ? it->hub : t->nodes.size > 1;
    const double depth = t->depth.at[hub], to_hub = it->measured ? it->excess + depth : far;
    const double edge = hub ? depth - t->depth.at[t->nodes.at[hub].parent] : 0;
    const double rise = fmax(fmin(to_hub, edge), 0) / 2;
    it->height = depth + to_hub - 2 * rise;
    return INQ_PUSH(t->cursors,
                    (inq_tree_cursor){.item = item, .node = hub, .depth = depth - rise});
}
