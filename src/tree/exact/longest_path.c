/* LongestPath, of Culberson and Rudnicki (1989), as Reyzin (2007, chapter 1) states and analyses
 * it.
 *
 * In a subtree, the item u farthest from its hub and the item v farthest from u end a longest path.
 * The distances of all its items to u and to v show where each leaves that path, and so split the
 * rest into the subtrees of the next phase. Ties go to the earlier item.
 *
 * Unlike the paper, we let hubs be nodes that hold no item, and also place the way from a subtree's
 * hub to its longest path, which the same answers show. */
#include "tree/exact/scaffold.h"

/* Makes the item farthest from the first the root, and all others seekers. */
static inq_status start(inq_scaffold *s)
{
    for (uint32_t item = 1; item < s->size; item++)
        INQ_TRY(inq_ledger_want(s->ledger, 0, item));
    inq_status status = inq_scaffold_ask(s);
    uint32_t root = 0;
    double farthest = 0, distance;
    for (uint32_t item = 1; status == INQ_OK && s->size > 2 && item < s->size; item++) {
        status = inq_ledger_use(s->ledger, 0, item, &distance);
        if (status == INQ_OK && distance > farthest + s->tie) {
            farthest = distance;
            root = item;
        }
    }
    INQ_TRY(inq_scaffold_plant(s, root)); /* even so, for a tree to show when the budget is spent */
    INQ_TRY(status);

    uint32_t *items;
    INQ_TRY(INQ_NEW(items, s->size));
    for (uint32_t item = 0; item < s->size; item++)
        items[item] = item;
    status = inq_scaffold_enter(s, items, s->size);
    inq_free(items);
    return status;
}

/* Finds the group's item that is farthest from `from`, and wants its distances to the group.
 * INQ_NONE if none is as far as `least`. */
static inq_status find_end(inq_scaffold *s, size_t first, size_t end, uint32_t from, double least,
                           uint32_t *found)
{
    *found = INQ_NONE;
    for (size_t i = first; i < end; i++) {
        const uint32_t item = s->seekers.at[i].item;
        double distance;
        INQ_TRY(inq_ledger_use(s->ledger, from, item, &distance));
        if (distance > least + s->tie || (*found == INQ_NONE && distance >= least - s->tie)) {
            least = distance;
            *found = item;
        }
    }
    for (size_t i = first; *found != INQ_NONE && i < end; i++)
        INQ_TRY(inq_ledger_want(s->ledger, *found, s->seekers.at[i].item));
    return INQ_OK;
}

/* In each group, gives one end of a longest path its edge. */
static inq_status branch_to_ends(inq_scaffold *s, const bool *is_end)
{
    for (size_t first = 0, end; first < s->seekers.size; first = end) {
        end = inq_scaffold_group_end(s, first);
        size_t leader = first;
        while (leader < end && !is_end[s->seekers.at[leader].item])
            leader++;
        if (leader < end)
            INQ_TRY(inq_scaffold_branch(s, first, end, leader));
    }
    return inq_scaffold_gather(s);
}

static inq_status run_phase(inq_scaffold *s, uint32_t *ends, bool *is_end)
{
    for (size_t first = 0, end; first < s->seekers.size; first = end) {
        end = inq_scaffold_group_end(s, first);
        INQ_TRY(find_end(s, first, end, s->root, -1, &ends[first]));
        is_end[ends[first]] = true;
    }
    INQ_TRY(inq_scaffold_ask(s));
    for (size_t first = 0, end; first < s->seekers.size; first = end) {
        end = inq_scaffold_group_end(s, first);
        const double to_hub = s->items[ends[first]].height - s->seekers.at[first].depth;
        uint32_t other;
        INQ_TRY(find_end(s, first, end, ends[first], to_hub, &other));
        if (other != INQ_NONE)
            is_end[other] = true;
    }
    INQ_TRY(inq_scaffold_ask(s));
    INQ_TRY(branch_to_ends(s, is_end));
    return branch_to_ends(s, is_end);
}

inq_status inq_peel_longest_paths(inq_scaffold *s)
{
    inq_status status;
    uint32_t *ends = NULL; /* the first end of each group, at the index of its first seeker */
    bool *is_end = NULL;
    INQ_CHECK(start(s));
    INQ_CHECK(INQ_NEW(ends, s->size));
    INQ_CHECK(INQ_NEW(is_end, s->size));
    INQ_CHECK(inq_scaffold_gather(s));
    for (; s->seekers.size; s->phases++) {
        s->ledger->done = (double)s->settled.size / s->size;
        INQ_CHECK(run_phase(s, ends, is_end));
    }
done:
    inq_free(ends);
    inq_free(is_end);
    return status;
}
