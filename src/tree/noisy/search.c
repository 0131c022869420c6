/* Seen from the point where an item attaches, its distance to a leaf grows with slope 1 along the
 * tree, plus noise that builds up along the edges like a random walk. Under that model the fit of
 * every possible point follows from one pass of Gaussian estimates up the tree and one down, as in
 * Felsenstein's independent contrasts (1985).
 *
 * Only the paths to the leaves heard so far take part, and each unbranched stretch of them counts
 * as one edge, along which the misfit is a parabola. A step thus costs time in the number of
 * questions, however deep the tree. A subtree that hangs from those paths fits as well as the point
 * it hangs from. It is the likelier to hold the item the more leaves it has, and the more nearly
 * they are as far from that point as the item is. */
#include "tree/noisy/search.h"

#include <math.h>

enum {
    USUAL_STRETCHES = 64
};

/* An answer's own variance is mostly in proportion to it, so that a search is as keen within a
 * tight cluster as between distant ones. Variances are in units of length. */
static const double OWN_NOISE = 0.1, LEAST_LEAF_NOISE = 0.02;

/* The variance of a leaf not heard, in units of the draft's leaf noise. */
static const double IGNORANCE = 1e15;

/* A subtree is worth a question at odds of 1 in 20 against the best point: the logarithm. */
static const double LEAST_SCORE = -3;

static inq_estimate ignorance(const inq_search *search)
{
    return (inq_estimate){.variance = IGNORANCE * search->draft->leaf_noise};
}

static bool informs(const inq_search *search, const inq_estimate *estimate)
{
    return estimate->variance < 1e-7 * IGNORANCE * search->draft->leaf_noise;
}

static inq_estimate pass(inq_estimate estimate, double length)
{
    return (inq_estimate){estimate.mean - length, estimate.variance + length, estimate.misfit};
}

static inq_estimate merge(inq_estimate a, inq_estimate b)
{
    const double inverse = 1 / (a.variance + b.variance), gap = a.mean - b.mean;
    return (inq_estimate){(a.mean * b.variance + b.mean * a.variance) * inverse,
                          a.variance * b.variance * inverse,
                          a.misfit + b.misfit + gap * gap * inverse};
}

static void set_extent(const inq_search *search, inq_stretch *s, uint32_t first, uint32_t last)
{
    const inq_node *nodes = search->draft->nodes;
    s->first = first;
    s->last = last;
    s->top = nodes[nodes[first].parent].depth;
    s->length = nodes[last].depth - s->top;
    s->passed = pass(s->below, s->length);
}

static inq_status add_path(inq_search *search, uint32_t parent, uint32_t first)
{
    INQ_TRY(
        INQ_PUSH(search->stretches, (inq_stretch){.parent = parent, .below = ignorance(search)}));
    set_extent(search, &INQ_LAST(search->stretches), first, search->draft->nodes[first].tip);
    return INQ_OK;
}

inq_status inq_search_start(inq_search *search, const inq_draft *draft, uint32_t shunned)
{
    *search = (inq_search){draft, .shunned = shunned};
    search->root = ignorance(search);
    INQ_TRY(INQ_RESERVE(search->stretches, USUAL_STRETCHES));
    return add_path(search, INQ_NONE, 1);
}

void inq_search_close(inq_search *search)
{
    inq_free(search->stretches.at);
    *search = (inq_search){0};
}

static bool forks(const inq_stretch *s)
{
    return s->child[0] != 0;
}

/* Ends a stretch at the node where the way to `leaf` turns off it. */
static inq_status split(inq_search *search, uint32_t at, uint32_t leaf)
{
    const inq_stretch whole = search->stretches.at[at];
    uint32_t turn = whole.first;
    for (uint32_t beyond = whole.last; beyond - turn > 1;) {
        const uint32_t middle = turn + (beyond - turn) / 2;
        *(inq_draft_holds(search->draft, middle, leaf) ? &turn : &beyond) = middle;
    }
    const uint32_t lower = (uint32_t)search->stretches.size;
    INQ_TRY(INQ_PUSH(search->stretches, whole));
    INQ_TRY(add_path(search, at, search->draft->nodes[turn].child[1]));

    inq_stretch *all = search->stretches.at;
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

inq_status inq_search_hear(inq_search *search, uint32_t leaf, double distance, double credence)
{
    const bool tells = credence > 0;
    const double own = LEAST_LEAF_NOISE * search->draft->leaf_noise + OWN_NOISE * distance;
    const inq_estimate heard = {distance, tells ? own / credence : 0};
    if (leaf == 0) {
        search->heard += tells && !informs(search, &search->root);
        search->root_asked = true;
        search->root = tells ? heard : search->root;
        return INQ_OK;
    }
    uint32_t at = 0;
    while (search->stretches.at[at].last != leaf) {
        if (!inq_draft_holds(search->draft, search->stretches.at[at].last, leaf))
            INQ_TRY(split(search, at, leaf));
        const inq_stretch *s = &search->stretches.at[at];
        at = s->child[leaf >= search->draft->nodes[s->last].child[1]];
    }
    inq_stretch *all = search->stretches.at, *s = &all[at];
    s->asked = true;
    if (!tells)
        return INQ_OK;
    search->heard += !informs(search, &s->below);
    s->below = heard;
    for (;;) {
        s->passed = pass(s->below, s->length);
        if (s->parent == INQ_NONE)
            return INQ_OK;
        s = &all[s->parent];
        s->below = merge(all[s->child[0]].passed, all[s->child[1]].passed);
    }
}

static double misfit_at_depth(const inq_stretch *s, double depth)
{
    return s->floor + s->steepness * (depth - s->ideal) * (depth - s->ideal);
}

/* Of the distance from this depth of the stretch to the item. */
static inq_estimate estimate_at(const inq_stretch *s, double depth)
{
    return merge(pass(s->above, depth - s->top), pass(s->below, s->top + s->length - depth));
}

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static double best_depth(const inq_stretch *s)
{
    return clamp(s->ideal, s->top, s->top + s->length);
}

/* The stretch after this one's subtree in preorder, or 0 at the end. */
static uint32_t skip(const inq_stretch *all, uint32_t at)
{
    while (at && all[all[at].parent].child[1] == at)
        at = all[at].parent;
    return at ? all[all[at].parent].child[1] : 0;
}

void inq_search_weigh(inq_search *search)
{
    inq_stretch *all = search->stretches.at;
    search->best = 0;
    search->misfit = INFINITY;
    all[0].above = search->root;
    uint32_t at = 0;
    do {
        inq_stretch *s = &all[at];
        s->floor = s->above.misfit + s->below.misfit;
        s->steepness = 4 / (s->above.variance + s->passed.variance);
        s->ideal = s->top + (s->above.mean - s->passed.mean) / 2;
        s->least = misfit_at_depth(s, best_depth(s));
        if (s->least < search->misfit && (at == 0 || informs(search, &s->below))) {
            search->misfit = s->least;
            search->best = at;
        }
        if (forks(s)) {
            const inq_estimate passed = pass(s->above, s->length);
            all[s->child[0]].above = merge(passed, all[s->child[1]].passed);
            all[s->child[1]].above = merge(passed, all[s->child[0]].passed);
        }
        at = forks(s) ? s->child[0] : skip(all, at);
    } while (at);
}

/* The node of the stretch whose edge holds this depth. */
static uint32_t node_at_depth(const inq_node *nodes, const inq_stretch *s, double depth)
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
    const inq_search *search;
    double noise, sharpness;
    double score;
    uint32_t subtree;
} contest;

static double handicap(const contest *c, double misfit)
{
    return (misfit - c->search->misfit) * c->sharpness;
}

/* How odd the item would be among the leaves of a subtree that hangs from this depth of a stretch.
 * Long branches do occur, so the odds fall off as slowly as in Student's distribution. */
static double oddity(const contest *c, const inq_stretch *s, double depth, const inq_node *top)
{
    const double FREEDOM = 4;
    const double usual = top->height + top->length;
    const double slack = 0.2 * usual + 0.5 * c->search->draft->leaf_noise;
    const inq_estimate item = estimate_at(s, depth);
    const double variance = item.variance * c->noise + top->scatter + slack * slack;
    const double surprise = (item.mean - usual) * (item.mean - usual) / variance;
    const double strictness = fmin(2 * c->noise * c->sharpness, 1); /* as lenient as with misfit */
    return strictness * (FREEDOM + 1) / 2 * log1p(surprise / FREEDOM);
}

static void enter(contest *c, const inq_stretch *s, double depth, uint32_t subtree, double score)
{
    const inq_search *search = c->search;
    if (score <= c->score ||
        (search->shunned && inq_draft_holds(search->draft, search->shunned, subtree)))
        return;
    if (search->minds_heights)
        score -= oddity(c, s, depth, &search->draft->nodes[subtree]);
    if (score > c->score) {
        c->score = score;
        c->subtree = subtree;
    }
}

/* Enters what hangs from `node`. False if nothing that fits worse on this stretch could win. */
static bool enter_hanging(contest *c, const inq_stretch *s, uint32_t node)
{
    const inq_node *nodes = c->search->draft->nodes;
    const double behind = handicap(c, misfit_at_depth(s, nodes[node].depth));
    if (nodes[s->first].log_leaves - behind <= c->score)
        return false;
    const uint32_t hanging = nodes[node].child[1];
    enter(c, s, nodes[node].depth, hanging, nodes[hanging].log_leaves - behind);
    return true;
}

uint32_t inq_search_suggest(const inq_search *search, double noise, double tolerance, bool anyway)
{
    if (!search->root_asked)
        return 0;
    const inq_node *nodes = search->draft->nodes;
    contest c = {search, noise, 1 / (tolerance * noise), anyway ? -INFINITY : LEAST_SCORE,
                 INQ_NONE};
    for (size_t at = search->stretches.size; at-- > 0;) {
        const inq_stretch *s = &search->stretches.at[at];
        const double hope = nodes[s->first].log_leaves - handicap(&c, s->least);
        if (hope <= c.score)
            continue;
        if (!forks(s) && !s->asked) {
            enter(&c, s, s->top, s->first, hope);
            continue;
        }
        const uint32_t middle = node_at_depth(nodes, s, s->ideal);
        for (uint32_t node = middle; node < s->last && enter_hanging(&c, s, node);)
            node++;
        for (uint32_t node = middle; node > s->first && enter_hanging(&c, s, node - 1);)
            node--;
    }
    return c.subtree == INQ_NONE ? INQ_NONE : nodes[c.subtree].tip;
}

inq_spot inq_search_spot(const inq_search *search)
{
    const inq_stretch *s = &search->stretches.at[search->best];
    const double depth = best_depth(s);
    const uint32_t node = node_at_depth(search->draft->nodes, s, depth);
    const double pendant = estimate_at(s, depth).mean;
    return (inq_spot){node, (float)fmax(search->draft->nodes[node].depth - depth, 0),
                      (float)fmax(pendant, 0)};
}

double inq_search_misfit_at(const inq_search *search, uint32_t node)
{
    const inq_node *nodes = search->draft->nodes;
    const inq_stretch *all = search->stretches.at, *s = all;
    while (node > s->last && forks(s))
        s = &all[s->child[node >= nodes[s->last].child[1]]];
    return misfit_at_depth(s, clamp(s->ideal, nodes[nodes[node].parent].depth, nodes[node].depth));
}
