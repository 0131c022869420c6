/* Insertion along heavy paths, in the manner of Hein (1989).
 *
 * An item asks its distance to the leaf at the end of the root's heavy path, which shows where it
 * leaves that path. If a node lies there, it tries the node's other children in the same way,
 * largest first. Each step down at least halves the subtree, so an item costs O(d log n) questions.
 *
 * Unlike Hein, we insert a batch at a time into a tree that stands still, which gives whole rounds
 * of questions and lets one layout serve many items. Items of a batch that leave the old tree at
 * the same point are then sorted out among themselves, as quicksort would, around random leaders.
 */
#include "tree/exact/scaffold.h"

/* A batch is this part of the tree so far. Smaller ones save few questions and cost layouts. */
enum {
    BATCH_DIVISOR = 12
};

static double depth_at(const inq_scaffold *s, uint32_t place)
{
    return s->depth.at[s->layout.at[place].node];
}

static uint32_t item_at_end(const inq_scaffold *s, uint32_t place)
{
    return s->nodes.at[s->layout.at[s->layout.at[place].bottom].node].name;
}

/* The first place of a heavy path that is at least this deep, or its last. */
static uint32_t search_path(const inq_scaffold *s, uint32_t top, double depth)
{
    for (uint32_t bottom = s->layout.at[top].bottom; top < bottom;) {
        const uint32_t middle = top + (bottom - top) / 2;
        if (depth_at(s, middle) < depth)
            top = middle + 1;
        else
            bottom = middle;
    }
    return top;
}

/* The path that starts at `child` of the seeker's node, or INQ_NONE if it has no need or no more.
 */
static uint32_t next_path(const inq_scaffold *s, const inq_seeker *seeker, uint32_t child)
{
    const bool goes_on = s->items[seeker->item].height > seeker->depth + s->tie;
    return goes_on && child < s->layout.at[s->layout.place_of[seeker->node]].end ? child : INQ_NONE;
}

/* Takes the seeker down the heavy path that starts at *path, and names the next to try. */
static inq_status step(inq_scaffold *s, inq_seeker *seeker, uint32_t *path)
{
    const inq_place *at = s->layout.at;
    double fork;
    INQ_TRY(inq_scaffold_fork(s, seeker->item, item_at_end(s, *path), &fork));
    if (fork <= seeker->depth + s->tie) {
        *path = next_path(s, seeker, at[*path].end);
        return INQ_OK;
    }
    uint32_t place = search_path(s, *path, fork - s->tie);
    if (place < at[place].bottom && depth_at(s, place + 1) - fork < fork - depth_at(s, place))
        place++;
    const bool at_node = depth_at(s, place) <= fork + s->tie;
    seeker->node = at[place].node;
    seeker->depth = at_node ? depth_at(s, place) : fork;
    *path =
        at_node && place < at[place].bottom ? next_path(s, seeker, at[place + 1].end) : INQ_NONE;
    return INQ_OK;
}

typedef struct {
    uint32_t seeker, path;
} descent;

/* Takes all seekers, in step, to where they leave the tree. */
static inq_status descend(inq_scaffold *s, descent *descents)
{
    size_t size = 0;
    for (uint32_t i = 0; i < s->seekers.size; i++)
        if (next_path(s, &s->seekers.at[i], 1) != INQ_NONE)
            descents[size++] = (descent){i, 1};
    while (size) {
        for (const descent *d = descents; d < descents + size; d++)
            INQ_TRY(
                inq_ledger_want(s->ledger, s->seekers.at[d->seeker].item, item_at_end(s, d->path)));
        INQ_TRY(inq_scaffold_ask(s));
        size_t kept = 0;
        for (descent *d = descents; d < descents + size; d++) {
            INQ_TRY(step(s, &s->seekers.at[d->seeker], &d->path));
            if (d->path != INQ_NONE)
                descents[kept++] = *d;
        }
        size = kept;
    }
    return INQ_OK;
}

/* The first of each group, which is a random one, leads it. */
static inq_status sort_out(inq_scaffold *s)
{
    INQ_TRY(inq_scaffold_gather(s));
    while (s->seekers.size) {
        const inq_seeker *seekers = s->seekers.at;
        for (size_t i = 0, leader = 0; i < s->seekers.size; i++) {
            if (seekers[i].node != seekers[leader].node)
                leader = i;
            INQ_TRY(inq_ledger_want(s->ledger, seekers[leader].item, seekers[i].item));
        }
        INQ_TRY(inq_scaffold_ask(s));
        for (size_t first = 0, end; first < s->seekers.size; first = end) {
            end = inq_scaffold_group_end(s, first);
            INQ_TRY(inq_scaffold_branch(s, first, end, first));
        }
        INQ_TRY(inq_scaffold_gather(s));
    }
    return INQ_OK;
}

static inq_status insert_in_batches(inq_scaffold *s, const uint32_t *queue, size_t size,
                                    descent *descents)
{
    INQ_TRY(inq_layout_set(&s->layout, s->nodes.at, s->nodes.size));
    for (size_t done = 0, batch; done < size; done += batch) {
        const size_t placed = s->size - size + done, checked = s->ledger->entries.size;
        batch = INQ_MIN(size - done, INQ_MAX(1 + placed / BATCH_DIVISOR, s->ledger->plan->round));
        s->ledger->done = (double)done / (double)size;
        INQ_TRY(inq_scaffold_enter(s, queue + done, batch));
        INQ_TRY(descend(s, descents));
        INQ_TRY(sort_out(s));
        INQ_TRY(inq_scaffold_check(s, checked));
    }
    return INQ_OK;
}

inq_status inq_insert_items(inq_scaffold *s, const inq_tree *add_to)
{
    inq_status status;
    inq_indices queue = {0};
    descent *descents = NULL;
    const uint32_t root = s->size > 2 ? inq_random_below(&s->random, s->size) : 0;
    INQ_CHECK(add_to ? inq_scaffold_adopt(s, add_to) : inq_scaffold_plant(s, root));
    for (uint32_t item = 0; item < s->size; item++)
        if (s->items[item].home == INQ_NONE)
            INQ_CHECK(INQ_PUSH(queue, item));
    inq_random_shuffle(&s->random, queue.at, queue.size);
    INQ_CHECK(INQ_NEW(descents, queue.size));
    INQ_CHECK(insert_in_batches(s, queue.at, queue.size, descents));
done:
    inq_free(queue.at);
    inq_free(descents);
    return status;
}
