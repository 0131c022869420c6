/* Placing an item although some of its distances are missing, perhaps all but the short ones.
 *
 * The tree so far knows the distances among its own items, so any of them that can be measured may
 * stand in for one that cannot. Where none will do, the item waits for the tree to grow towards it.
 * Only when no item at all can be placed is one of them guessed, at a point that fits its answers.
 */
#include "tree/exact/scaffold.h"

#include <math.h>

/* The distance from x to y, less the height of y, is the height of x less twice their fork. So if
 * two items differ in that excess, x leaves the path to one of them where the other does. */
inq_status inq_scaffold_triangulate(inq_scaffold *s, uint32_t item)
{
    inq_settler *it = &s->items[item];
    while (isnan(it->height) && it->tried < s->settled.size) {
        const uint32_t other = s->settled.at[it->tried++];
        double distance;
        INQ_TRY(inq_ledger_use(s->ledger, item, other, &distance));
        if (isnan(distance))
            continue;
        const inq_settler *known = &s->items[other];
        const double excess = distance - known->height;
        it->hub = it->links ? inq_scaffold_meet(s, it->hub, known->home) : known->home;
        if (it->links && fabs(excess - it->excess) > 2 * s->blur)
            it->height = fmax(excess, it->excess) + 2 * s->depth.at[it->hub];
        it->excess = excess;
        it->links++;
    }
    return INQ_OK;
}

/* Finds a place under `top` with an item that has a distance to this one, and their fork; or else
 * leaves that NAN. Near relatives fail together, so the places are tried in a scattered order. */
static inq_status find_measurable(inq_scaffold *s, uint32_t item, uint32_t top, uint32_t *place,
                                  double *fork)
{
    const uint32_t size = s->layout.at[top].end - top;
    const uint64_t circle = (uint64_t)2 << (31 - __builtin_clz(size));
    const uint64_t stride = (uint64_t)(0.618 * (double)circle) | 1;
    *fork = NAN;
    for (uint64_t turn = 0; turn < circle && isnan(*fork); turn++) {
        const uint32_t offset = (uint32_t)(turn * stride % circle);
        *place = top + offset;
        uint32_t other = offset < size ? s->nodes.at[s->layout.at[*place].node].name : INQ_NONE;
        for (; other != INQ_NONE && isnan(*fork); other = s->items[other].mate)
            INQ_TRY(inq_scaffold_fork(s, item, other, fork));
    }
    return INQ_OK;
}

/* An item that turns off the path tells all, unless the seeker parts from it at that very turn. */
inq_status inq_scaffold_sound(inq_scaffold *s, const inq_seeker *seeker, uint32_t path,
                              double *depth, bool *is_sure)
{
    const uint32_t bottom = s->layout.at[path].bottom;
    *depth = seeker->depth;
    *is_sure = false;
    while (!*is_sure) {
        uint32_t place = path;
        double fork;
        INQ_TRY(find_measurable(s, seeker->item, path, &place, &fork));
        if (isnan(fork))
            break;
        const uint32_t turn = inq_layout_meet(&s->layout, place, bottom);
        const double turn_depth = s->depth.at[s->layout.at[turn].node];
        *depth = fmin(fork, turn_depth);
        *is_sure = turn == bottom || fabs(fork - turn_depth) > s->blur;
        path = turn + 1;
    }
    return INQ_OK;
}

/* A root without any distance is itself the one to guess. It changes places with a waiting item. */
static void replace_root(inq_scaffold *s, inq_indices *waiting, size_t heir)
{
    const uint32_t former = s->root;
    s->root = s->settled.at[0] = s->nodes.at[0].name = waiting->at[heir];
    s->items[s->root] = s->items[former];
    s->items[former] = (inq_settler){NAN, INQ_NONE, .guessed = true};
    waiting->at[heir] = former;
    for (size_t i = 0; i < waiting->size; i++)
        s->items[waiting->at[i]].tried = 0;
}

/* Down to which the path of a waiting item is sure, if it has a height. */
static double known_depth(const inq_settler *item)
{
    return (item->height - item->excess) / 2;
}

/* A guess binds all later ones, so the item of which most is known goes first. */
static bool is_better_known(const inq_settler *one, const inq_settler *other)
{
    if (one->guessed != other->guessed)
        return other->guessed;
    if (isnan(one->height) != isnan(other->height))
        return isnan(other->height);
    return isnan(one->height) ? one->links > other->links : known_depth(one) > known_depth(other);
}

inq_status inq_scaffold_guess(inq_scaffold *s, inq_indices *waiting)
{
    size_t best = 0;
    for (size_t i = 1; i < waiting->size; i++)
        best = is_better_known(&s->items[waiting->at[i]], &s->items[waiting->at[best]]) ? i : best;
    const uint32_t item = waiting->at[best];
    inq_settler *it = &s->items[item];
    if (s->settled.size == 1 && !it->guessed) {
        replace_root(s, waiting, best);
        return INQ_OK;
    }
    it->guessed = true;
    if (!isnan(it->height))
        return INQ_PUSH(s->seekers, (inq_seeker){item, it->hub, known_depth(it)});

    /* Its answers fit any point on the edge above its hub. Without any, it is merely far away. */
    const double far = s->ledger->largest > 0 ? 2 * s->ledger->largest : 1;
    const uint32_t hub = it->links ? it->hub : s->nodes.size > 1;
    const double depth = s->depth.at[hub], to_hub = it->links ? it->excess + depth : far;
    const double edge = hub ? depth - s->depth.at[s->nodes.at[hub].parent] : 0;
    const double rise = fmax(fmin(to_hub, edge), 0) / 2;
    it->height = depth + to_hub - 2 * rise;
    return INQ_PUSH(s->seekers, (inq_seeker){item, hub, depth - rise});
}
