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

/* A seeker's way through the branches that start near its point. */
typedef struct {
    inq_seeker *seeker;
    uint32_t path, end; /* the place of the heavy path to try next, and where the search ends */
} descent;

/* Moves on from `place` to the next that starts a heavy path; false if there is none. */
static bool find_path(const inq_scaffold *s, descent *d, uint32_t place)
{
    const inq_place *at = s->layout.at;
    for (d->path = place; d->path < d->end;) {
        if (depth_at(s, at[d->path].parent) > d->seeker->depth + s->blur)
            d->path = at[at[d->path].parent].end;
        else if (at[d->path].top == d->path)
            return true;
        else
            d->path++;
    }
    return false;
}

/* Puts the seeker at this depth of a heavy path, and finds the first branch to try from there. */
static bool arrive(const inq_scaffold *s, descent *d, uint32_t path, double depth)
{
    const inq_place *at = s->layout.at;
    uint32_t place = search_path(s, path, depth);
    d->seeker->node = at[place].node;
    d->seeker->depth = depth;
    while (place > 0 && depth_at(s, at[place].parent) >= depth - s->blur)
        place = at[place].parent;
    d->end = at[place].end;
    return s->items[d->seeker->item].height > depth + s->tie && find_path(s, d, place + 1);
}

/* Uses the answer about d->path. `*more` says whether the seeker has another question. */
static inq_status step(inq_scaffold *s, descent *d, bool *more)
{
    double fork;
    INQ_TRY(inq_scaffold_fork(s, d->seeker->item, item_at_end(s, d->path), &fork));
    const bool follows = d->path == 0 || fork > d->seeker->depth + s->tie;
    *more = follows ? arrive(s, d, d->path, INQ_MAX(fork, 0)) : find_path(s, d, d->path + 1);
    return INQ_OK;
}

/* Takes all seekers, in step, to where they leave the tree. */
static inq_status descend(inq_scaffold *s, descent *descents)
{
    size_t size = 0;
    for (size_t i = 0; i < s->seekers.size; i++)
        if (s->items[s->seekers.at[i].item].height > s->tie)
            descents[size++] = (descent){&s->seekers.at[i]};
    while (size) {
        for (const descent *d = descents; d < descents + size; d++)
            INQ_TRY(inq_ledger_want(s->ledger, d->seeker->item, item_at_end(s, d->path)));
        INQ_TRY(inq_scaffold_ask(s));
        size_t kept = 0;
        for (descent *d = descents; d < descents + size; d++) {
            bool more;
            INQ_TRY(step(s, d, &more));
            if (more)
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
            if (seekers[i].group != seekers[leader].group)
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
