/* Seen from the point where an item attaches, its distance to a leaf grows with slope 1 along the
 * tree, plus noise that builds up along the edges like a random walk. Under that model the fit of
 * every possible point follows from one pass of Gaussian estimates up the tree and one down, as in
 * Felsenstein's independent contrasts (1985).
 *
 * Only the paths to the leaves asked so far take part, and each unbranched segment of them counts
 * as one edge, along which the misfit is a parabola. A step thus costs time in the number of
 * questions, however deep the tree. A subtree that hangs from those paths fits as well as the point
 * it hangs from. It is the likelier to hold the item the more leaves it has, and the more nearly
 * they are as far from that point as the item is. */
#include "tree/noisy/search.h"

#include <assert.h>
#include <math.h>

/* The variance of a leaf whose distance is not known, in units of the leaf noise. */
static const double unknown_variance = 1e15;

static inq_distance_estimate no_estimate(const inq_tree_search *search)
{
    return (inq_distance_estimate){.variance = unknown_variance * search->tree->leaf_noise};
}

static bool is_informed(const inq_tree_search *search, const inq_distance_estimate *estimate)
{
    return estimate->variance < 1e-7 * unknown_variance * search->tree->leaf_noise;
}

static inq_distance_estimate pass(inq_distance_estimate estimate, double length)
{
    return (inq_distance_estimate){estimate.mean - length, estimate.variance + length,
                                   estimate.misfit};
}

static inq_distance_estimate merge(inq_distance_estimate a, inq_distance_estimate b)
{
    const double inverse = 1 / (a.variance + b.variance), gap = a.mean - b.mean;
    return (inq_distance_estimate){(a.mean * b.variance + b.mean * a.variance) * inverse,
                                   a.variance * b.variance * inverse,
                                   a.misfit + b.misfit + gap * gap * inverse};
}

static void set_extent(const inq_tree_search *search, inq_search_segment *s, uint32_t first,
                       uint32_t last)
{
    const inq_binary_node *nodes = search->tree->nodes;
    s->first = first;
    s->last = last;
    s->top = nodes[nodes[first].parent].depth;
    s->length = nodes[last].depth - s->top;
    s->passed = pass(s->below, s->length);
}

static inq_status add_path(inq_tree_search *search, uint32_t parent, uint32_t first)
{
    INQ_TRY(INQ_PUSH(search->segments,
                     (inq_search_segment){.parent = parent, .below = no_estimate(search)}));
    set_extent(search, &INQ_LAST(search->segments), first, search->tree->nodes[first].tip);
    return INQ_OK;
}

inq_status inq_search_start(inq_tree_search *search, const inq_binary_tree *tree, uint32_t excluded)
{
    *search = (inq_tree_search){.tree = tree, .excluded = excluded};
    search->root = no_estimate(search);
    INQ_TRY(INQ_RESERVE(search->segments, 64));
    return add_path(search, INQ_NONE, 1);
}

void inq_search_close(inq_tree_search *search)
{
    inq_free(search->segments.at);
    *search = (inq_tree_search){0};
}

static bool forks(const inq_search_segment *s)
{
    return s->child[0] != 0;
}

/* Ends a segment at the node where the way to `leaf` turns off it. */
static inq_status split(inq_tree_search *search, uint32_t at, uint32_t leaf)
{
    const inq_search_segment whole = search->segments.at[at];
    uint32_t turn = whole.first;
    for (uint32_t beyond = whole.last; beyond - turn > 1;) {
        const uint32_t middle = turn + (beyond - turn) / 2;
        *(inq_binary_holds(search->tree, middle, leaf) ? &turn : &beyond) = middle;
    }
    const uint32_t lower = (uint32_t)search->segments.size;
    INQ_TRY(INQ_PUSH(search->segments, whole));
    INQ_TRY(add_path(search, at, search->tree->nodes[turn].child[1]));

    inq_search_segment *all = search->segments.at;
    all[lower].parent = at;
    set_extent(search, &all[lower], turn + 1, whole.last);
    if (forks(&whole))
        all[whole.child[0]].parent = all[whole.child[1]].parent = lower;
    all[at].child[0] = lower;
    all[at].child[1] = lower + 1;
    all[at].below = all[lower].passed;
    set_extent(search, &all[at], whole.first, turn);
    return INQ_OK;
}

inq_status inq_search_add(inq_tree_search *search, uint32_t leaf, double distance, double weight)
{
    assert(inq_binary_is_leaf(search->tree, leaf));

    /* The variance is mostly in proportion to the distance, so that a search is as precise within
     * a tight cluster as between distant ones. */
    const bool counts = weight > 0;
    const double own = inq_noisy_tuning.least_noise * search->tree->leaf_noise +
                       inq_noisy_tuning.own_noise * distance;
    const inq_distance_estimate answer = {distance, counts ? own / weight : 0};
    if (leaf == 0) {
        search->known += counts && !is_informed(search, &search->root);
        search->root_asked = true;
        search->root = counts ? answer : search->root;
        return INQ_OK;
    }
    uint32_t at = 0;
    while (search->segments.at[at].last != leaf) {
        if (!inq_binary_holds(search->tree, search->segments.at[at].last, leaf))
            INQ_TRY(split(search, at, leaf));
        const inq_search_segment *s = &search->segments.at[at];
        at = s->child[leaf >= search->tree->nodes[s->last].child[1]];
    }
    inq_search_segment *all = search->segments.at, *s = &all[at];
    s->asked = true;
    if (!counts)
        return INQ_OK;
    search->known += !is_informed(search, &s->below);
    s->below = answer;
    for (;;) {
        s->passed = pass(s->below, s->length);
        if (s->parent == INQ_NONE)
            return INQ_OK;
        s = &all[s->parent];
        s->below = merge(all[s->child[0]].passed, all[s->child[1]].passed);
    }
}

static double misfit_at_depth(const inq_search_segment *s, double depth)
{
    return s->floor + s->steepness * (depth - s->ideal) * (depth - s->ideal);
}

/* Estimates the distance from this depth of the segment to the item. */
static inq_distance_estimate estimate_at(const inq_search_segment *s, double depth)
{
    return merge(pass(s->above, depth - s->top), pass(s->below, s->top + s->length - depth));
}

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static double best_depth(const inq_search_segment *s)
{
    return clamp(s->ideal, s->top, s->top + s->length);
}

/* The segment after this one's subtree in preorder, or 0 at the end. */
static uint32_t skip(const inq_search_segment *all, uint32_t at)
{
    while (at && all[all[at].parent].child[1] == at)
        at = all[at].parent;
    return at ? all[all[at].parent].child[1] : 0;
}

void inq_search_fit(inq_tree_search *search)
{
    inq_search_segment *all = search->segments.at;
    search->best = 0;
    search->misfit = INFINITY;
    all[0].above = search->root;
    uint32_t at = 0;
    do {
        inq_search_segment *s = &all[at];
        s->floor = s->above.misfit + s->below.misfit;
        s->steepness = 4 / (s->above.variance + s->passed.variance);
        s->ideal = s->top + (s->above.mean - s->passed.mean) / 2;
        s->least = misfit_at_depth(s, best_depth(s));
        if (s->least < search->misfit && (at == 0 || is_informed(search, &s->below))) {
            search->misfit = s->least;
            search->best = at;
        }
        if (forks(s)) {
            const inq_distance_estimate passed = pass(s->above, s->length);
            all[s->child[0]].above = merge(passed, all[s->child[1]].passed);
            all[s->child[1]].above = merge(passed, all[s->child[0]].passed);
        }
        at = forks(s) ? s->child[0] : skip(all, at);
    } while (at);
}

/* The node of the segment whose edge holds this depth. */
static uint32_t node_at_depth(const inq_binary_node *nodes, const inq_search_segment *s,
                              double depth)
{
    uint32_t low = s->first;
    for (uint32_t high = s->last; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (nodes[middle].depth < depth)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The likeliest unexplored subtree so far. Scores are logarithms of odds against the best point. */
typedef struct {
    const inq_tree_search *search;
    double noise, inverse_temperature;
    double score;
    uint32_t subtree;
} best_subtree;

static double misfit_penalty(const best_subtree *c, double misfit)
{
    return (misfit - c->search->misfit) * c->inverse_temperature;
}

/* How unusual the item would be among the leaves of a subtree that hangs from this depth of a
 * segment. Long branches do occur, so the odds fall off as slowly as in Student's distribution. */
static double height_penalty(const best_subtree *c, const inq_search_segment *s, double depth,
                             const inq_binary_node *top)
{
    const double freedom = inq_noisy_tuning.freedom;
    const double usual = top->height + top->length;
    const double slack = inq_noisy_tuning.height_slack * usual +
                         inq_noisy_tuning.height_slack_leaves * c->search->tree->leaf_noise;
    const inq_distance_estimate item = estimate_at(s, depth);
    const double variance = item.variance * c->noise + top->height_variance + slack * slack;
    const double surprise = (item.mean - usual) * (item.mean - usual) / variance;
    const double strictness =
        fmin(2 * c->noise * c->inverse_temperature, 1); /* 1 unless the temperature is high */
    return strictness * (freedom + 1) / 2 * log1p(surprise / freedom);
}

static void consider(best_subtree *c, const inq_search_segment *s, double depth, uint32_t subtree,
                     double score)
{
    const inq_tree_search *search = c->search;
    if (score <= c->score ||
        (search->excluded && inq_binary_holds(search->tree, search->excluded, subtree)))
        return;
    if (search->uses_heights)
        score -= height_penalty(c, s, depth, &search->tree->nodes[subtree]);
    if (score > c->score) {
        c->score = score;
        c->subtree = subtree;
    }
}

/* Considers what hangs from `node`. False if nothing that fits worse on this segment could win. */
static bool consider_hanging(best_subtree *c, const inq_search_segment *s, uint32_t node)
{
    const inq_binary_node *nodes = c->search->tree->nodes;
    const double behind = misfit_penalty(c, misfit_at_depth(s, nodes[node].depth));
    if (nodes[s->first].log_leaves - behind <= c->score)
        return false;
    const uint32_t hanging = nodes[node].child[1];
    consider(c, s, nodes[node].depth, hanging, nodes[hanging].log_leaves - behind);
    return true;
}

uint32_t inq_search_suggest(const inq_tree_search *search, double noise, double temperature,
                            bool anyway)
{
    if (!search->root_asked)
        return 0;
    const inq_binary_node *nodes = search->tree->nodes;
    best_subtree c = {
        .search = search,
        .noise = noise,
        .inverse_temperature = 1 / (temperature * noise),
        .score = anyway ? -INFINITY : inq_noisy_tuning.least_log_odds,
        .subtree = INQ_NONE,
    };
    for (size_t at = search->segments.size; at-- > 0;) {
        const inq_search_segment *s = &search->segments.at[at];
        const double most = nodes[s->first].log_leaves - misfit_penalty(&c, s->least);
        if (most <= c.score)
            continue;
        if (!forks(s) && !s->asked) {
            consider(&c, s, s->top, s->first, most);
            continue;
        }
        const uint32_t middle = node_at_depth(nodes, s, s->ideal);
        for (uint32_t node = middle; node < s->last && consider_hanging(&c, s, node);)
            node++;
        for (uint32_t node = middle; node > s->first && consider_hanging(&c, s, node - 1);)
            node--;
    }
    return c.subtree == INQ_NONE ? INQ_NONE : nodes[c.subtree].tip;
}

inq_attachment inq_search_attachment(const inq_tree_search *search)
{
    const inq_search_segment *s = &search->segments.at[search->best];
    const double depth = best_depth(s);
    const uint32_t node = node_at_depth(search->tree->nodes, s, depth);
    const double pendant = estimate_at(s, depth).mean;
    return (inq_attachment){node, (float)fmax(search->tree->nodes[node].depth - depth, 0),
                            (float)fmax(pendant, 0)};
}

double inq_search_misfit_at(const inq_tree_search *search, uint32_t node)
{
    const inq_binary_node *nodes = search->tree->nodes;
    const inq_search_segment *all = search->segments.at, *s = all;
    while (node > s->last && forks(s))
        s = &all[s->child[node >= nodes[s->last].child[1]]];
    return misfit_at_depth(s, clamp(s->ideal, nodes[nodes[node].parent].depth, nodes[node].depth));
}
