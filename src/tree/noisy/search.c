/* Seen from the point where an item attaches, its distance to a leaf grows with slope 1 along the
 * tree, plus noise that builds up along the edges like a random walk. Under that model the fit of
 * every possible point follows from one pass of Gaussian estimates up the tree and one down, as in
 * Felsenstein's independent contrasts (1985).
 *
 * Only the paths to the leaves asked so far take part, and each unbranched segment of them counts
 * as one edge, along which the misfit is a parabola. A step thus costs time in the number of
 * questions, however deep the tree. A subtree that hangs from those paths fits as well as the point
 * it hangs from. It is the likelier to hold the item the more leaves it has (its rank), and the
 * more nearly they are as far from that point as the item is. */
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

/* The likeliest unexplored subtrees so far. Scores are logarithms of odds against the best point.
 */
typedef struct {
    const inq_tree_search *search;
    double noise, inverse_temperature;
    uint32_t most;
    inq_suggestion found;
    double scores[INQ_MOST_SUGGESTED];
    double score; /* that another must beat */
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
    if (score <= c->score)
        return;
    c->found.size += c->found.size < c->most;
    uint32_t at = c->found.size - 1;
    for (; at > 0 && c->scores[at - 1] < score; at--) {
        c->scores[at] = c->scores[at - 1];
        c->found.leaf[at] = c->found.leaf[at - 1];
    }
    c->scores[at] = score;
    c->found.leaf[at] = search->tree->nodes[subtree].tip;
    if (c->found.size == c->most)
        c->score = c->scores[c->most - 1];
}

/* Considers what hangs from a segment, going up or down from a node as the fit gets worse. After a
 * subtree that was too small to win, only a larger one can. A polytomy makes such a path as long as
 * the tree is large, so far along it the others are passed over in any case. */
static void consider_hanging(best_subtree *c, const inq_search_segment *s, uint32_t node,
                             bool is_up)
{
    const inq_binary_node *nodes = c->search->tree->nodes;
    for (uint32_t seen = 0; node >= s->first && node < s->last; seen++) {
        const double behind = misfit_penalty(c, misfit_at_depth(s, nodes[node].depth));
        if (nodes[s->first].log_rank - behind <= c->score)
            return;
        const uint32_t hanging = nodes[node].child[1];
        const double score = nodes[hanging].log_rank - behind;
        consider(c, s, nodes[node].depth, hanging, score);
        if (score <= c->score || seen >= inq_noisy_tuning.nearest_forks)
            node = nodes[node].larger[is_up];
        else
            node = is_up ? node - 1 : node + 1;
    }
}

inq_suggestion inq_search_suggest(const inq_tree_search *search, uint32_t most, double noise,
                                  double temperature, bool anyway)
{
    if (!search->root_asked)
        return (inq_suggestion){.size = 1, .leaf = {0}};
    const inq_binary_node *nodes = search->tree->nodes;
    best_subtree c = {
        .search = search,
        .noise = noise,
        .inverse_temperature = 1 / (temperature * noise),
        .score = anyway ? -INFINITY : inq_noisy_tuning.least_log_odds,
        .most = most,
    };
    for (size_t at = search->segments.size; at-- > 0;) {
        const inq_search_segment *s = &search->segments.at[at];
        const double bound = nodes[s->first].log_rank - misfit_penalty(&c, s->least);
        if (bound <= c.score)
            continue;
        if (!forks(s) && !s->asked) {
            consider(&c, s, s->top, s->first, bound);
            continue;
        }
        const uint32_t middle = node_at_depth(nodes, s, s->ideal);
        consider_hanging(&c, s, middle, false);
        consider_hanging(&c, s, middle - 1, true);
    }
    return c.found;
}

double inq_search_steps_needed(const inq_tree_search *search, double noise, double radius)
{
    const inq_binary_node *nodes = search->tree->nodes;
    const double tie = search->misfit + inq_noisy_tuning.tie_misfit * noise;
    const size_t size = search->segments.size, recent = 8; /* each answer adds two */
    uint32_t open = 0, ruled_out = 1;
    for (size_t at = 0; at < size; at++) {
        const inq_search_segment *s = &search->segments.at[at];
        if (s->least > tie || (!forks(s) && !is_informed(search, &s->below)))
            continue;
        const double reach = fmin(sqrt((tie - s->floor) / s->steepness), radius);
        const uint32_t beyond = nodes[node_at_depth(nodes, s, s->ideal + reach)].leaves;
        open += nodes[node_at_depth(nodes, s, s->ideal - reach)].leaves - beyond;
        if (!forks(s) && at + recent >= size)
            ruled_out = INQ_MAX(ruled_out, beyond);
    }
    return (double)open / ruled_out;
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
