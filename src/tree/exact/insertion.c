/* Insertion along heavy paths, in the manner of Hein (1989).
 *
 * An item asks its distance to the leaf at the end of the root's heavy path, which shows where it
 * leaves that path. If a node lies there, it tries the node's other children in the same way,
 * largest first. Each step down at least halves the subtree, so an item costs O(d log n) questions.
 *
 * Unlike Hein, we insert a batch at a time into a tree that stands still, which gives whole rounds
 * of questions and lets one layout serve many items. Items of a batch that leave the old tree at
 * the same point are then partitioned around random pivots, as in quicksort.
 */
#include "tree/exact/steps.h"

static double depth_at(const inq_partial_tree *t, uint32_t place)
{
    return t->depth.at[t->layout.at[place].node];
}

static uint32_t item_at_end(const inq_partial_tree *t, uint32_t place)
{
    return t->nodes.at[t->layout.at[t->layout.at[place].bottom].node].name;
}

/* The first place of a heavy path that is at least this deep, or its last. */
static uint32_t search_path(const inq_partial_tree *t, uint32_t top, double depth)
{
    for (uint32_t bottom = t->layout.at[top].bottom; top < bottom;) {
        const uint32_t middle = top + (bottom - top) / 2;
        if (depth_at(t, middle) < depth)
            top = middle + 1;
        else
            bottom = middle;
    }
    return top;
}

/* A cursor's way through the branches that start near its point. */
typedef struct {
    inq_tree_cursor *cursor;
    uint32_t path, end; /* the place of the heavy path to try next, and where the search ends */
    bool in_doubt;      /* a branch from its point had no item that could be measured */
} cursor_descent;

/* Moves on from `place` to the next that starts a heavy path; false if there is none. */
static bool find_path(const inq_partial_tree *t, cursor_descent *d, uint32_t place)
{
    const inq_place *at = t->layout.at;
    for (d->path = place; d->path < d->end;) {
        if (depth_at(t, at[d->path].parent) > d->cursor->depth + t->near)
            d->path = at[at[d->path].parent].end;
        else if (at[d->path].top == d->path)
            return true;
        else
            d->path++;
    }
    return false;
}

/* Puts the cursor at this depth of a heavy path, and finds the first branch to try from there. */
static bool arrive(const inq_partial_tree *t, cursor_descent *d, uint32_t path, double depth)
{
    const inq_place *at = t->layout.at;
    uint32_t place = search_path(t, path, depth);
    d->cursor->node = at[place].node;
    d->cursor->depth = depth;
    while (place > 0 && depth_at(t, at[place].parent) >= depth - t->near)
        place = at[place].parent;
    d->end = at[place].end;
    return t->items[d->cursor->item].height > depth + t->tolerance && find_path(t, d, place + 1);
}

/* Lets a cursor wait for a later batch, unless it ends at the node where it is in doubt. */
static void stop(inq_partial_tree *t, inq_tree_cursor *cursor)
{
    inq_placement *item = &t->items[cursor->item];
    if (item->height <= cursor->depth + t->tolerance)
        return;
    item->hub = cursor->node;
    item->excess = item->height - 2 * cursor->depth;
    cursor->depth = NAN;
}

/* Uses the answer about d->path. `*more` says whether the cursor has another question. */
static inq_status step(inq_partial_tree *t, cursor_descent *d, bool *more)
{
    double fork;
    INQ_TRY(inq_partial_fork(t, d->cursor->item, item_at_end(t, d->path), &fork));
    bool is_sure = true;
    if (isnan(fork))
        INQ_TRY(inq_partial_infer_fork(t, d->cursor, d->path, &fork, &is_sure));
    const bool follows = d->path == 0 || fork > d->cursor->depth + t->tolerance;
    d->in_doubt = !is_sure || (d->in_doubt && fork <= d->cursor->depth + t->near);
    *more = follows ? arrive(t, d, d->path, INQ_MAX(fork, 0)) : find_path(t, d, d->path + 1);
    if (d->in_doubt && !*more)
        stop(t, d->cursor);
    return INQ_OK;
}

/* Takes all cursors, in step, to where they leave the tree. */
static inq_status descend(inq_partial_tree *t)
{
    INQ_AUTO cursor_descent *descents = NULL;
    INQ_TRY(INQ_NEW(descents, t->cursors.size));
    size_t size = 0;
    for (size_t i = 0; i < t->cursors.size; i++)
        if (t->items[t->cursors.at[i].item].height > t->tolerance)
            descents[size++] = (cursor_descent){.cursor = &t->cursors.at[i]};
    while (size) {
        for (const cursor_descent *d = descents; d < descents + size; d++)
            INQ_TRY(inq_metric_want(t->metric, d->cursor->item, item_at_end(t, d->path)));
        INQ_TRY(inq_partial_ask(t));
        size_t kept = 0;
        for (cursor_descent *d = descents; d < descents + size; d++) {
            bool more;
            INQ_TRY(step(t, d, &more));
            if (more)
                descents[kept++] = *d;
        }
        size = kept;
    }
    return INQ_OK;
}

/* The first of each group, which is a random one, is its pivot. */
static inq_status partition(inq_partial_tree *t)
{
    INQ_TRY(inq_partial_group(t));
    while (t->cursors.size) {
        const inq_tree_cursor *cursors = t->cursors.at;
        for (size_t i = 0, pivot = 0; i < t->cursors.size; i++) {
            if (cursors[i].group != cursors[pivot].group)
                pivot = i;
            INQ_TRY(inq_metric_want(t->metric, cursors[pivot].item, cursors[i].item));
        }
        INQ_TRY(inq_partial_ask(t));
        for (size_t first = 0, end; first < t->cursors.size; first = end) {
            end = inq_partial_group_end(t, first);
            INQ_TRY(inq_partial_branch(t, first, end, first));
        }
        INQ_TRY(inq_partial_group(t));
    }
    return INQ_OK;
}

static inq_status insert_batch(inq_partial_tree *t, const uint32_t *items, size_t size)
{
    const size_t checked = t->metric->pairs.size;
    assert(t->cursors.size == 0 && t->layout.size == t->nodes.size);
    INQ_TRY(inq_partial_find_heights(t, items, size));
    INQ_TRY(descend(t));
    INQ_TRY(partition(t));
    return inq_partial_check(t, checked);
}

/* Gives the waiting items another try. If none gets in and `must` says so, one is guessed. */
static inq_status insert_waiting(inq_partial_tree *t, inq_indices *waiting, bool must)
{
    const size_t placed = t->placed.size;
    INQ_TRY(insert_batch(t, waiting->at, waiting->size));
    if (must && t->placed.size == placed) {
        INQ_TRY(inq_partial_guess(t, waiting));
        INQ_TRY(partition(t));
        INQ_TRY(inq_partial_lay_out(t));
    }
    size_t kept = 0;
    for (size_t i = 0; i < waiting->size; i++)
        if (!inq_partial_has(t, waiting->at[i]))
            waiting->at[kept++] = waiting->at[i];
    waiting->size = kept;
    return INQ_OK;
}

/* The waiting items try again after every two batches' growth. Otherwise the tree would grow dense
 * around its root first, and each item far from there would ask all of those in vain. */
inq_status inq_partial_insert_rest(inq_partial_tree *t)
{
    INQ_AUTO inq_indices queue = {0};
    INQ_AUTO inq_indices waiting = {0}; /* items that missing distances have kept out so far */
    for (uint32_t item = 0; item < t->size; item++)
        if (!inq_partial_has(t, item))
            INQ_TRY(INQ_PUSH(queue, item));
    inq_random_shuffle(&t->random, queue.at, queue.size);

    const size_t given = t->placed.size, size = queue.size;
    INQ_TRY(inq_partial_lay_out(t));
    for (size_t done = 0, retried = given; t->placed.size < t->size;) {
        const size_t placed = t->placed.size, share = 1 + placed / inq_exact_tuning.batch_divisor;
        t->metric->queries->done = (double)(placed - given) / (double)size;
        if (waiting.size && (done == size || placed >= retried + 2 * share)) {
            retried = placed;
            INQ_TRY(insert_waiting(t, &waiting, done == size));
            continue;
        }
        const size_t batch = INQ_MIN(size - done, INQ_MAX(share, t->metric->queries->plan->round));
        INQ_TRY(insert_batch(t, queue.at + done, batch));
        for (const size_t end = done + batch; done < end; done++)
            if (!inq_partial_has(t, queue.at[done]))
                INQ_TRY(INQ_PUSH(waiting, queue.at[done]));
    }
    return INQ_OK;
}
