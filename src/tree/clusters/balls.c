/* The tree as nested balls, each with one of its items as the pivot (Omohundro, 1989). Every pair
 * of items is parted at one fork. Its halves are compared by their pivots, and are split only while
 *
 *     d(pivot, other pivot) <= factor * (limit + radius + other radius),
 *
 * which by the triangle inequality holds if they have a link. A ball keeps the pivot of its larger
 * half, so all radii take O(n log n) distances.
 *
 * Counts of differences break that inequality only at missing sites. An item's missing sites are
 * added to its distance from the pivot, and then the bound is exact. Other distances get a factor
 * above 1, and the search starts again with a larger one whenever some answers call for it. */
#include "tree/clusters/search.h"

#include <math.h>

static inq_status merge(inq_balls *balls, uint32_t first, uint32_t second)
{
    const inq_ball a = balls->at[first], b = balls->at[second];
    const bool is_heavier = a.size >= b.size;
    return INQ_PUSH(*balls, (inq_ball){.heavy = is_heavier ? first : second,
                                       .light = is_heavier ? second : first,
                                       .first = INQ_MIN(a.first, b.first),
                                       .size = a.size + b.size,
                                       .pivot = is_heavier ? a.pivot : b.pivot,
                                       .nearest = a.depth <= b.depth ? a.nearest : b.nearest,
                                       .depth = fmin(a.depth, b.depth),
                                       .radius = INFINITY});
}

inq_status inq_balls_from_tree(const inq_tree *tree, const inq_names *names, inq_balls *balls)
{
    g_autoptr(inq_names) leaves = NULL;
    INQ_AUTO uint32_t *ball_of = NULL;
    INQ_TRY(inq_tree_leaves(tree, &leaves));
    INQ_TRY(INQ_NEW(ball_of, inq_tree_size(tree)));
    for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
        const bool is_leaf = inq_tree_is_leaf(tree, node);
        const uint32_t ball = ball_of[node] = is_leaf ? (uint32_t)balls->size : INQ_NONE;
        if (!is_leaf)
            continue;
        const uint32_t item = inq_names_find(names, inq_tree_name(tree, node));
        if (item == INQ_NONE || inq_names_size(leaves) != inq_names_size(names))
            return INQ_FAIL(INQ_BAD_INPUT, "the tree's leaves must be the items");
        INQ_TRY(INQ_PUSH(*balls,
                         (inq_ball){INQ_NONE, INQ_NONE, ball, 1, item, item, .is_whole = true}));
    }
    for (uint32_t node = inq_tree_size(tree); node-- > 1;) {
        uint32_t *above = &ball_of[inq_tree_parent(tree, node)];
        balls->at[ball_of[node]].depth += inq_tree_length(tree, node);
        if (*above != INQ_NONE)
            INQ_TRY(merge(balls, ball_of[node], *above));
        *above = *above == INQ_NONE ? ball_of[node] : (uint32_t)balls->size - 1;
    }
    return INQ_OK;
}

inq_status inq_links_try_neighbours(inq_links *links, const inq_balls *balls)
{
    for (const inq_ball *ball = balls->at + links->size; ball < balls->at + balls->size; ball++) {
        const uint32_t a = balls->at[ball->heavy].nearest, b = balls->at[ball->light].nearest;
        INQ_TRY(inq_links_add(links, a, b, 0));
        if (inq_links_are_due(links))
            INQ_TRY(inq_links_flush(links));
    }
    return inq_links_flush(links);
}

/* Two balls, and the distance between their pivots. */
typedef struct {
    uint32_t ball[2];
    bool is_measured;
    double distance;
    double before, step; /* the distance before a pivot moved, and how far it moved; or 0 */
} ball_pair;

typedef struct {
    inq_links *links;
    inq_balls *balls;
    INQ_ARRAY(ball_pair) stack, waiting;
    double factor, worst; /* the second is the largest that any answers have called for */
    double largest, second_largest;
    double ceiling, saturated; /* answers from the first up are read as the second */
    double *missing;           /* by item, if there are sites */
    double settled;            /* pairs of items */
} ball_search;

static void ball_search_clear(ball_search *s)
{
    INQ_FREE(s->stack.at, s->waiting.at, s->missing);
}

/* ---- Radii ---- */

static inq_status widen_balls(ball_search *s)
{
    INQ_TRY(inq_links_measure(s->links));
    for (size_t i = 0; i < s->links->batch.size; i++) {
        const inq_link_pair *pair = &s->links->batch.at[i];
        inq_ball *ball = &s->balls->at[pair->tag];
        const uint32_t item = pair->a == ball->pivot ? pair->b : pair->a;
        const double distance = isnan(pair->distance) ? INFINITY : pair->distance;
        ball->radius = fmax(ball->radius, distance + (s->missing ? s->missing[item] : 0));
        if (item == s->balls->at[ball->light].pivot)
            ball->step = distance;
        if (isfinite(distance) && distance != s->largest) {
            s->second_largest = fmax(s->second_largest, fmin(distance, s->largest));
            s->largest = fmax(s->largest, distance);
        }
    }
    s->links->batch.size = 0;
    return INQ_OK;
}

/* Some programs jump to a ceiling for "too far", as mash does from about 0.3 to 1. */
static void find_ceiling(ball_search *s)
{
    const bool jumps = s->largest > inq_cluster_tuning.ceiling_jump * s->second_largest;
    s->ceiling = jumps && !s->links->sites ? s->largest : INFINITY;
    s->saturated =
        fmin(s->ceiling, fmax(jumps ? s->second_largest : s->largest,
                              inq_cluster_tuning.saturated_thresholds * s->links->limit));
}

static inq_status measure_radii(ball_search *s)
{
    inq_ball *balls = s->balls->at;
    for (uint32_t fork = s->links->size; fork < s->balls->size; fork++) {
        const inq_ball *light = &balls[balls[fork].light];
        balls[fork].radius = 0;
        for (uint32_t leaf = light->first; leaf < light->first + light->size; leaf++) {
            INQ_TRY(inq_links_add(s->links, balls[fork].pivot, balls[leaf].pivot, fork));
            if (inq_links_are_due(s->links))
                INQ_TRY(widen_balls(s));
        }
    }
    INQ_TRY(widen_balls(s));
    find_ceiling(s);
    for (inq_ball *ball = balls + s->links->size; ball < balls + s->balls->size; ball++) {
        ball->radius = fmax(ball->radius, balls[ball->heavy].radius);
        if (ball->radius >= s->ceiling && ball->radius > 0)
            ball->radius = INFINITY;
    }
    return INQ_OK;
}

/* ---- The search ---- */

static void mark_whole_balls(ball_search *s)
{
    inq_ball *balls = s->balls->at;
    for (inq_ball *ball = balls + s->links->size; ball < balls + s->balls->size; ball++)
        ball->is_whole = balls[ball->heavy].is_whole && balls[ball->light].is_whole &&
                         inq_links_are_joined(s->links, ball->pivot, balls[ball->light].pivot);
}

static inq_status visit(ball_search *s, ball_pair pair)
{
    const inq_ball *balls = s->balls->at, *a = &balls[pair.ball[0]], *b = &balls[pair.ball[1]];
    const bool is_joined =
        a->is_whole && b->is_whole && inq_links_are_joined(s->links, a->pivot, b->pivot);
    const bool is_apart = pair.distance > s->factor * (s->links->limit + a->radius + b->radius);
    if (is_joined || (pair.is_measured && (is_apart || a->size + b->size == 2))) {
        s->settled += (double)a->size * b->size;
        return INQ_OK;
    }
    if (!pair.is_measured) {
        INQ_TRY(inq_links_add(s->links, a->pivot, b->pivot, 0));
        return INQ_PUSH(s->waiting, pair);
    }
    const size_t side = a->radius == b->radius ? a->size < b->size : a->radius < b->radius;
    const inq_ball *wider = side ? b : a;
    const uint32_t other = pair.ball[!side];
    INQ_TRY(
        INQ_PUSH(s->stack,
                 (ball_pair){{wider->light, other}, .before = pair.distance, .step = wider->step}));
    return INQ_PUSH(s->stack, (ball_pair){{wider->heavy, other}, true, pair.distance});
}

static inq_status measure_waiting(ball_search *s)
{
    inq_links *links = s->links;
    links->done = s->settled / ((double)links->size * (links->size - 1) / 2 + 1);
    INQ_TRY(inq_links_measure(links));
    for (size_t i = 0; i < s->waiting.size; i++) {
        ball_pair pair = s->waiting.at[i];
        const double answer = links->batch.at[i].distance;
        pair.is_measured = true;
        pair.distance = answer >= s->ceiling ? s->saturated : answer;
        const double detour = pair.step + fmax(answer, links->limit);
        if (!links->sites && !isnan(answer) && pair.before > s->worst * detour)
            s->worst = pair.before / detour;
        INQ_TRY(INQ_PUSH(s->stack, pair));
    }
    links->batch.size = s->waiting.size = 0;
    return INQ_OK;
}

/* Stops early if the factor proves too small. */
static inq_status search(ball_search *s)
{
    uint64_t next_marking = 0;
    s->settled = 0;
    s->stack.size = 0;
    for (size_t fork = s->balls->size; fork-- > s->links->size;)
        INQ_TRY(
            INQ_PUSH(s->stack, (ball_pair){{s->balls->at[fork].heavy, s->balls->at[fork].light}}));
    while (s->stack.size && s->worst <= s->factor) {
        if (s->links->compared >= next_marking) {
            mark_whole_balls(s);
            next_marking = s->links->compared + s->links->size;
        }
        while (s->stack.size && !inq_links_are_due(s->links))
            INQ_TRY(visit(s, s->stack.at[--s->stack.size]));
        INQ_TRY(measure_waiting(s));
    }
    return INQ_OK;
}

inq_status inq_links_try_all(inq_links *links, inq_balls *balls)
{
    INQ_AUTO_CLEAR(ball_search_clear)
    ball_search s = {links, balls, .factor = INFINITY, .ceiling = INFINITY, .saturated = INFINITY};
    return search(&s);
}

inq_status inq_links_try_near(inq_links *links, inq_balls *balls, double *detour_factor)
{
    INQ_AUTO_CLEAR(ball_search_clear) ball_search s = {links, balls, .worst = 1};
    if (links->sites)
        INQ_TRY(INQ_NEW(s.missing, links->size));
    for (uint32_t item = 0; links->sites && item < links->size; item++)
        s.missing[item] = inq_sites_missing(links->sites, item);
    INQ_TRY(measure_radii(&s));
    while (s.factor < s.worst) {
        s.factor = links->sites ? 1 : inq_cluster_tuning.detour_margin * s.worst;
        if (isinf(s.factor))
            break;
        INQ_TRY(search(&s));
    }
    *detour_factor = links->sites || isinf(s.factor) ? 0 : s.factor;
    for (size_t fork = links->size; isinf(s.factor) && fork < balls->size; fork++)
        balls->at[fork].radius = INFINITY;
    return isinf(s.factor) ? search(&s) : INQ_OK;
}
