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

#include <math.h>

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
    bool in_doubt;      /* a branch from its point had no item that could be measured */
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

/* Lets a seeker wait for a later batch, unless it ends at the node where it is in doubt. */
static void stop(inq_scaffold *s, inq_seeker *seeker)
{
    inq_settler *item = &s->items[seeker->item];
    if (item->height <= seeker->depth + s->tie)
        return;
    item->hub = seeker->node;
    item->excess = item->height - 2 * seeker->depth;
    seeker->depth = NAN;
}

/* Uses the answer about d->path. `*more` says whether the seeker has another question. */
static inq_status step(inq_scaffold *s, descent *d, bool *more)
{
    double fork;
    INQ_TRY(inq_scaffold_fork(s, d->seeker->item, item_at_end(s, d->path), &fork));
    bool is_sure = true;
    if (isnan(fork))
        INQ_TRY(inq_scaffold_sound(s, d->seeker, d->path, &fork, &is_sure));
    const bool follows = d->path == 0 || fork > d->seeker->depth + s->tie;
    d->in_doubt = !is_sure || (d->in_doubt && fork <= d->seeker->depth + s->blur);
    *more = follows ? arrive(s, d, d->path, INQ_MAX(fork, 0)) : find_path(s, d, d->path + 1);
    if (d->in_doubt && !*more)
        stop(s, d->seeker);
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

typedef struct {
    inq_scaffold *scaffold;
    descent *descents;
    inq_indices waiting; /* items that missing distances have kept out so far */
} inserter;

static inq_status insert_batch(const inserter *in, const uint32_t *items, size_t size)
{
    inq_scaffold *s = in->scaffold;
    const size_t checked = s->ledger->entries.size;
    INQ_TRY(inq_scaffold_enter(s, items, size));
    INQ_TRY(descend(s, in->descents));
    INQ_TRY(sort_out(s));
    return inq_scaffold_check(s, checked);
}

/* Gives the waiting items another try. If none gets in and `must` says so, one is guessed. */
static inq_status insert_waiting(inserter *in, bool must)
{
    inq_scaffold *s = in->scaffold;
    const size_t settled = s->settled.size;
    INQ_TRY(insert_batch(in, in->waiting.at, in->waiting.size));
    if (must && s->settled.size == settled) {
        INQ_TRY(inq_scaffold_guess(s, &in->waiting));
        INQ_TRY(sort_out(s));
        INQ_TRY(inq_layout_set(&s->layout, s->nodes.at, s->nodes.size));
    }
    size_t kept = 0;
    for (size_t i = 0; i < in->waiting.size; i++)
        if (s->items[in->waiting.at[i]].home == INQ_NONE)
            in->waiting.at[kept++] = in->waiting.at[i];
    in->waiting.size = kept;
    return INQ_OK;
}

/* The waiting items try again after every two batches' growth. Otherwise the tree would grow dense
 * around its root first, and each item far from there would ask all of those in vain. */
static inq_status insert_in_batches(inserter *in, const uint32_t *queue, size_t size)
{
    inq_scaffold *s = in->scaffold;
    const size_t given = s->settled.size;
    INQ_TRY(inq_layout_set(&s->layout, s->nodes.at, s->nodes.size));
    for (size_t done = 0, retried = given; s->settled.size < s->size;) {
        const size_t settled = s->settled.size, share = 1 + settled / BATCH_DIVISOR;
        s->ledger->done = (double)(settled - given) / (double)size;
        if (in->waiting.size && (done == size || settled >= retried + 2 * share)) {
            retried = settled;
            INQ_TRY(insert_waiting(in, done == size));
            continue;
        }
        const size_t batch = INQ_MIN(size - done, INQ_MAX(share, s->ledger->plan->round));
        INQ_TRY(insert_batch(in, queue + done, batch));
        for (const size_t end = done + batch; done < end; done++)
            if (s->items[queue[done]].home == INQ_NONE)
                INQ_TRY(INQ_PUSH(in->waiting, queue[done]));
    }
    return INQ_OK;
}

inq_status inq_insert_items(inq_scaffold *s)
{
    inq_status status;
    inq_indices queue = {0};
    inserter in = {s};
    for (uint32_t item = 0; item < s->size; item++)
        if (s->items[item].home == INQ_NONE)
            INQ_CHECK(INQ_PUSH(queue, item));
    inq_random_shuffle(&s->random, queue.at, queue.size);
    INQ_CHECK(INQ_NEW(in.descents, queue.size));
    INQ_CHECK(insert_in_batches(&in, queue.at, queue.size));
done:
    inq_free(queue.at);
    inq_free(in.descents);
    inq_free(in.waiting.at);
    return status;
}
