/* Learning the components from counts, without learning most of the edges.
 *
 * Invariant: the vertices lie in connected sets, the components so far, and the weight inside each
 * is known. Once that is subtracted a component behaves as one vertex, so halve.c can learn the
 * links within any group of components, which then merge. All that is left to choose is the groups,
 * and the counts decide:
 *
 * - Growth. The largest component meets the others in groups so small that they hold hardly a link
 *   among themselves. Once it has many neighbours, each costs about one question.
 * - Pooling. Random groups are sized to hold about as many links as merges, at some four questions
 *   each. A constant share of the components goes in each pass, as in Boruvka's method. If the
 *   graph is sparse, there is just one group.
 *
 * Growth has a credit of questions, which its merges refill at the price that pooling would pay.
 * Both cost a few questions a vertex on every family measured; no linear bound is proved. */
#include "graph/count/blocks.h"

typedef struct {
    inq_graph_learner *g;
    inq_union_find *components;
    int64_t *inner;     /* at each leader */
    int64_t between;    /* the weight that is not yet known to lie inside a component */
    double credit;      /* of growth */
    double mean_weight; /* corrects the size of pooled groups for links that weigh more than 1 */
    int64_t sampled_at; /* `between`, when `branches` was last found */
    bool branches;
    inq_indices live; /* a vertex of each component that may have links; several after merges */

    uint32_t *members, *starts; /* the group at hand, as atoms */
    int64_t *before;
    uint32_t group_size;
    inq_edge_list links;
    inq_merge_list merges;
} contraction;

static void clear_contraction(contraction *c)
{
    INQ_FREE(c->inner, c->live.at, c->members, c->starts, c->before, c->links.at, c->merges.at);
}

static void add_to_group(contraction *c, uint32_t vertex)
{
    const uint32_t leader = c->components->leader[vertex], at = c->group_size++;
    c->starts[at + 1] = c->starts[at] + c->components->size[leader];
    for (uint32_t i = c->starts[at], v = leader; i < c->starts[at + 1]; v = c->components->next[v])
        c->members[i++] = v;
    c->before[at + 1] = c->before[at] + c->inner[leader];
}

/* The loops come first among the links, so that they count in every merge. */
static inq_status merge_along_links(contraction *c)
{
    const uint32_t *leader = c->components->leader;
    const size_t first = c->merges.size;
    for (size_t i = 0; i < c->links.size; i++) {
        const uint32_t a = leader[c->members[c->starts[c->links.at[i].first]]];
        const uint32_t b = leader[c->members[c->starts[c->links.at[i].second]]];
        const int64_t weight = (int64_t)c->links.at[i].weight;
        c->between -= weight;
        if (a == b)
            c->inner[a] += weight;
        else
            INQ_TRY(INQ_PUSH(c->merges, (inq_merge){a, b, c->inner[a] + c->inner[b] + weight,
                                                    .opens = c->merges.size == first}));
    }
    const size_t loops = c->links.size - (c->merges.size - first);
    for (size_t i = first; i < c->merges.size; i++) {
        const uint32_t a = leader[c->merges.at[i].a], b = leader[c->merges.at[i].b];
        const int64_t inner = c->inner[a] + (a == b ? 0 : c->inner[b]);
        inq_union_find_join(c->components, a, b);
        c->inner[leader[a]] = inner + (int64_t)c->links.at[loops + i - first].weight;
    }
    return INQ_OK;
}

/* Learns the links among the anchor, if any, and some of the live components, and merges along
 * them. */
static inq_status merge_group(contraction *c, uint32_t anchor, size_t from, size_t size)
{
    c->group_size = 0;
    if (anchor != INQ_NONE)
        add_to_group(c, anchor);
    for (size_t i = from; i < from + size; i++)
        add_to_group(c, c->live.at[i]);
    const inq_atoms atoms = {c->group_size, c->members, c->starts, .before = c->before,
                             .anchored = anchor != INQ_NONE};
    c->links.size = 0;
    const inq_status status = inq_atoms_learn(c->g, &atoms, &c->links);
    INQ_TRY(merge_along_links(c));
    return status;
}

/* Lists each live component once, in random order except that the largest comes first. */
static void list_live(contraction *c)
{
    uint32_t *live = c->live.at;
    size_t kept = 0;
    for (size_t i = 0; i < c->live.size; i++)
        if (c->components->leader[live[i]] == live[i])
            live[kept++] = live[i];
    c->live.size = kept;
    inq_random_shuffle(&c->g->random, live, kept);
    for (size_t i = 1; i < kept; i++) {
        const uint32_t other = live[i];
        if (c->components->size[other] > c->components->size[live[0]]) {
            live[i] = live[0];
            live[0] = other;
        }
    }
}

/* The weight between some of the live components. */
static inq_status weigh_between(contraction *c, size_t from, size_t until, int64_t *weight)
{
    c->group_size = 0;
    for (size_t i = from; i < until; i++)
        add_to_group(c, c->live.at[i]);
    const uint32_t size = c->starts[c->group_size];
    double total;
    inq_graph_form(c->g, c->members, size);
    INQ_TRY(inq_graph_ask(c->g, &total));
    *weight = (int64_t)total - c->before[c->group_size];
    if (*weight < 0 || *weight > c->between)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "count %s was answered %.0f, but earlier counts put it from %.0f to %.0f",
                        inq_graph_mention(c->g, c->members, size).text, total,
                        (double)c->before[c->group_size],
                        (double)(c->before[c->group_size] + c->between));
    return INQ_OK;
}

static inq_status grow(contraction *c, int64_t rest)
{
    const double components = (double)c->live.size;
    const double stray = inq_graph_tuning.stray_links;
    const size_t size = (size_t)ceil(components * sqrt(stray / fmax((double)rest, stray)));
    for (size_t from = 1; from < c->live.size && c->between > 0 && c->credit > 0; from += size) {
        const uint64_t asked = c->g->asked;
        const uint32_t count = c->components->count;
        INQ_TRY(merge_group(c, c->live.at[0], from, INQ_MIN(size, c->live.size - from)));
        c->credit += inq_graph_tuning.price_of_merge * (count - c->components->count);
        c->credit =
            fmin(c->credit - (double)(c->g->asked - asked), inq_graph_tuning.credit * components);
    }
    return INQ_OK;
}

static inq_status pool(contraction *c)
{
    const double components = (double)c->live.size;
    const double if_unweighted =
        inq_graph_tuning.pooled_links * components * components / (double)c->between;
    for (size_t from = 0; from < c->live.size && c->between > 0;) {
        const double left = (double)(c->live.size - from);
        const double wanted = fmax(c->mean_weight * if_unweighted, 2);
        const size_t size = (size_t)ceil(left / fmax(round(left / wanted), 1));
        INQ_TRY(merge_group(c, INQ_NONE, from, size));
        if (size == c->live.size && c->between != 0)
            return INQ_FAIL(
                INQ_CONTRADICTION,
                "the count of all vertices differs by %.0f from what the later counts add up to",
                fabs((double)c->between));
        const double shortfall =
            inq_graph_tuning.pooled_links * (double)size / ((double)c->links.size + 0.5);
        c->mean_weight = wanted / if_unweighted * fmin(fmax(shortfall, 0.5), 2);
        from += size;
    }
    c->credit = inq_graph_tuning.credit * (double)c->components->count;
    return INQ_OK;
}

/* A few dense spots in a sparse graph make growth pay too. If the components are dealt into two
 * halves at random, the square of the difference in weight is on average a quarter of the sum of
 * the squared degrees, and that tells how many edges go on from the end of a random edge. */
static inq_status estimate_branching(contraction *c)
{
    if (c->sampled_at == c->between)
        return INQ_OK;
    c->sampled_at = c->between;
    double squares = 0;
    const uint32_t samples = inq_graph_tuning.branching_samples;
    for (uint32_t i = 0; i < samples && c->between >= inq_graph_tuning.worth_sampling; i++) {
        const size_t half = c->live.size / 2;
        int64_t one, other;
        inq_random_shuffle(&c->g->random, c->live.at, c->live.size);
        INQ_TRY(weigh_between(c, 0, half, &one));
        INQ_TRY(weigh_between(c, half, c->live.size, &other));
        squares += 4 * (double)(one - other) * (double)(one - other) / samples;
    }
    c->branches = squares / (2 * (double)c->between) - 1 > inq_graph_tuning.high_branching;
    list_live(c);
    return INQ_OK;
}

static inq_status take_pass(contraction *c)
{
    list_live(c);
    c->g->queries.done = 1 - (double)c->live.size / c->g->size;
    if (c->credit <= 0 || c->live.size < 3)
        return pool(c);
    bool dense = (double)c->between > inq_graph_tuning.giant_density * (double)c->live.size;
    if (!dense) {
        INQ_TRY(estimate_branching(c));
        dense = c->branches;
    }
    if (!dense && c->components->size[c->live.at[0]] == 1)
        return pool(c);
    int64_t rest;
    INQ_TRY(weigh_between(c, 1, c->live.size, &rest));
    if (rest == c->between) { /* the largest component is complete */
        c->live.at[0] = c->live.at[--c->live.size];
        c->credit--;
        return INQ_OK;
    }
    return dense || c->between - rest > rest / 2 ? grow(c, rest) : pool(c);
}

inq_status inq_partition_by_contraction(inq_graph_learner *g, inq_union_find *components)
{
    if (inq_graph_is_limited(g))
        return inq_partition_by_passes(g, components);
    const uint32_t size = g->size;
    INQ_AUTO_CLEAR(clear_contraction)
    contraction c = {g, components, .credit = inq_graph_tuning.credit * size, .mean_weight = 1};
    INQ_TRY(INQ_NEW(c.inner, size));
    INQ_TRY(INQ_NEW(c.members, size));
    INQ_TRY(INQ_NEW(c.starts, (size_t)size + 1));
    INQ_TRY(INQ_NEW(c.before, (size_t)size + 1));
    INQ_TRY(INQ_APPEND(c.live, components->leader, size));
    double total;
    inq_graph_form(g, c.live.at, size);
    INQ_TRY(inq_graph_ask(g, &total));
    if (inq_graph_has_large_rounds(g) && total <= inq_graph_tuning.sparse_partition * size)
        return inq_partition_by_graph(g, inq_learn_by_levels, components);
    for (c.between = (int64_t)total; c.between != 0;) {
        if (c.between < 0)
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the count of all vertices was %.0f, but its parts hold %.0f", total,
                            total - (double)c.between);
        INQ_TRY(take_pass(&c));
    }
    return inq_check_component_counts(g, components, c.inner, &c.merges);
}
