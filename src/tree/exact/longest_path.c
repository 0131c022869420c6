/* Culberson and Rudnicki's LongestPath (1989), as Reyzin (2007, chapter 1) states and analyses it.
 *
 * In a subtree, the item u farthest from its hub and the item v farthest from u end a longest path.
 * The distances of all its items to u and to v show where each leaves that path, and so split the
 * rest into the subtrees of the next phase. Ties go to the earlier item.
 *
 * Unlike the paper, we let hubs be nodes that hold no item, and also place the way from a subtree's
 * hub to its longest path, which the same answers show. */
#include "tree/exact/steps.h"

/* Makes the item farthest from the first the root, and gives the others cursors. */
static inq_status start(inq_partial_tree *t)
{
    for (uint32_t item = 1; item < t->size; item++)
        INQ_TRY(inq_metric_want(t->metric, 0, item));
    inq_status status = inq_partial_ask(t);
    uint32_t root = 0;
    double farthest = 0, distance;
    for (uint32_t item = 1; status == INQ_OK && t->size > 2 && item < t->size; item++) {
        status = inq_metric_use(t->metric, 0, item, &distance);
        if (status == INQ_OK && distance > farthest + t->tolerance) {
            farthest = distance;
            root = item;
        }
    }
    INQ_TRY(inq_partial_start(t, root)); /* even so, for a tree to show when the budget is spent */
    INQ_TRY(status);

    INQ_AUTO uint32_t *items = NULL;
    INQ_TRY(INQ_NEW(items, t->size));
    for (uint32_t item = 0; item < t->size; item++)
        items[item] = item;
    return inq_partial_find_heights(t, items, t->size);
}

/* Finds the group's item that is farthest from `from`, and wants its distances to the group.
 * INQ_NONE if none is as far as `least`. */
static inq_status find_end(inq_partial_tree *t, size_t first, size_t end, uint32_t from,
                           double least, uint32_t *found)
{
    *found = INQ_NONE;
    for (size_t i = first; i < end; i++) {
        const uint32_t item = t->cursors.at[i].item;
        double distance;
        INQ_TRY(inq_metric_use(t->metric, from, item, &distance));
        if (distance > least + t->tolerance ||
            (*found == INQ_NONE && distance >= least - t->tolerance)) {
            least = distance;
            *found = item;
        }
    }
    for (size_t i = first; *found != INQ_NONE && i < end; i++)
        INQ_TRY(inq_metric_want(t->metric, *found, t->cursors.at[i].item));
    return INQ_OK;
}

/* In each group, gives one end of a longest path its edge. */
static inq_status branch_to_ends(inq_partial_tree *t, const bool *is_end)
{
    for (size_t first = 0, end; first < t->cursors.size; first = end) {
        end = inq_partial_group_end(t, first);
        size_t pivot = first;
        while (pivot < end && !is_end[t->cursors.at[pivot].item])
            pivot++;
        if (pivot < end)
            INQ_TRY(inq_partial_branch(t, first, end, pivot));
    }
    return inq_partial_group(t);
}

static inq_status run_phase(inq_partial_tree *t, uint32_t *ends, bool *is_end)
{
    for (size_t first = 0, end; first < t->cursors.size; first = end) {
        end = inq_partial_group_end(t, first);
        INQ_TRY(find_end(t, first, end, t->root, -1, &ends[first]));
        assert(ends[first] != INQ_NONE); /* an item with a cursor has a distance to the root */
        is_end[ends[first]] = true;
    }
    INQ_TRY(inq_partial_ask(t));
    for (size_t first = 0, end; first < t->cursors.size; first = end) {
        end = inq_partial_group_end(t, first);
        const double to_hub = t->items[ends[first]].height - t->cursors.at[first].depth;
        uint32_t other;
        INQ_TRY(find_end(t, first, end, ends[first], to_hub, &other));
        if (other != INQ_NONE)
            is_end[other] = true;
    }
    INQ_TRY(inq_partial_ask(t));
    INQ_TRY(branch_to_ends(t, is_end));
    return branch_to_ends(t, is_end);
}

inq_status inq_partial_by_longest_paths(inq_partial_tree *t)
{
    INQ_AUTO uint32_t *ends =
        NULL; /* the first end of each group, at the index of its first cursor */
    INQ_AUTO bool *is_end = NULL;
    INQ_TRY(start(t));
    INQ_TRY(INQ_NEW(ends, t->size));
    INQ_TRY(INQ_NEW(is_end, t->size));
    INQ_TRY(inq_partial_group(t));
    for (; t->cursors.size; t->phases++) {
        t->metric->queries->done = (double)t->placed.size / t->size;
        INQ_TRY(run_phase(t, ends, is_end));
    }
    return INQ_OK;
}
