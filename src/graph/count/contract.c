/* Learning the components from counts, without learning most of the edges.
 *
 * Invariant: the vertices lie in connected pieces, and the weight inside each is known. Once that
 * is subtracted a piece behaves as one vertex, so halve.c can learn the links within any group of
 * pieces, which then merge. All that is left to choose is the groups, and the counts decide:
 *
 * - Growth. The largest piece meets the others in groups so small that they hold hardly a link
 *   among themselves. Once it has many neighbours, each costs about one question.
 * - Pooling. Random groups are sized to hold about as many links as merges, at some four questions
 *   each. A constant share of the pieces goes in each pass, as in Boruvka's method. If the graph is
 *   sparse, there is just one group.
 *
 * Growth has a credit of questions, which its merges refill at the price that pooling would pay.
 * Both cost a few questions a vertex on every family measured; no linear bound is proved. */
#include "graph/count/blocks.h"
#include "graph/methods.h"

#include <math.h>

static const double POOLED_LINKS = 0.8;   /* for each piece; more would begin to close cycles */
static const double STRAY_LINKS = 0.1;    /* expected within a group that meets the largest piece */
static const double GIANT_DENSITY = 0.9;  /* links a piece, below which growth does not pay */
static const double PRICE_OF_MERGE = 4.5; /* in questions, by pooling */
static const double CREDIT = 0.5;         /* questions a piece that growth may lose in a row */
static const double HIGH_BRANCHING =
    6; /* well above a sparse random graph's, as soundings are rough */

enum {
    SOUNDINGS = 6,
    WORTH_SOUNDING = 150, /* a weight whose learning costs fifty times as much */
};

typedef struct {
    inq_probe *probe;
    inq_union_find *pieces;
    int64_t *inner;     /* at each leader */
    int64_t between;    /* the weight that is not yet known to lie inside a piece */
    double credit;      /* of growth */
    double heft;        /* corrects the size of pooled groups for links that weigh more than 1 */
    int64_t sounded_at; /* `between`, when `branches` was last found */
    bool branches;
    inq_indices live; /* a vertex of each piece that may have links; one of several after merges */

    uint32_t *members, *starts; /* the group at hand, as atoms */
    int64_t *before;
    uint32_t group_size;
    inq_edge_list links;
} contraction;

static void add_to_group(contraction *c, uint32_t vertex)
{
    const uint32_t leader = c->pieces->leader[vertex], at = c->group_size++;
    uint32_t *members = c->members + c->starts[at];
    for (uint32_t i = 0, v = leader; i < c->pieces->size[leader]; i++, v = c->pieces->next[v])
        members[i] = v;
    c->starts[at + 1] = c->starts[at] + c->pieces->size[leader];
    c->before[at + 1] = c->before[at] + c->inner[leader];
}

static void absorb(contraction *c, const inq_edge *link)
{
    const uint32_t *leader = c->pieces->leader;
    const uint32_t a = leader[c->members[c->starts[link->first]]];
    const uint32_t b = leader[c->members[c->starts[link->second]]];
    const int64_t inner = c->inner[a] + (a == b ? 0 : c->inner[b]) + (int64_t)link->weight;
    inq_union_find_join(c->pieces, a, b);
    c->inner[leader[a]] = inner;
    c->between -= (int64_t)link->weight;
}

/* Learns the links among the anchor, if any, and some of the live pieces, and merges along them. */
static inq_status merge_group(contraction *c, uint32_t anchor, size_t from, size_t size)
{
    c->group_size = 0;
    if (anchor != INQ_NONE)
        add_to_group(c, anchor);
    for (size_t i = from; i < from + size; i++)
        add_to_group(c, c->live.at[i]);
    const inq_atoms atoms = {c->group_size, c->members, c->starts, c->before, anchor != INQ_NONE};
    c->links.size = 0;
    const inq_status status = inq_atoms_learn(c->probe, &atoms, &c->links);
    for (size_t i = 0; i < c->links.size; i++)
        absorb(c, &c->links.at[i]);
    return status;
}

/* Lists each live piece once, in random order except that the largest comes first. */
static void list_live(contraction *c)
{
    uint32_t *live = c->live.at;
    size_t kept = 0;
    for (size_t i = 0; i < c->live.size; i++)
        if (c->pieces->leader[live[i]] == live[i])
            live[kept++] = live[i];
    c->live.size = kept;
    inq_random_shuffle(&c->probe->random, live, kept);
    for (size_t i = 1; i < kept; i++) {
        const uint32_t other = live[i];
        if (c->pieces->size[other] > c->pieces->size[live[0]]) {
            live[i] = live[0];
            live[0] = other;
        }
    }
}

/* The weight between some of the live pieces. */
static inq_status weigh_between(contraction *c, size_t from, size_t until, int64_t *weight)
{
    c->group_size = 0;
    for (size_t i = from; i < until; i++)
        add_to_group(c, c->live.at[i]);
    const uint32_t size = c->starts[c->group_size];
    double total;
    inq_probe_add(c->probe, c->members, size);
    INQ_TRY(inq_probe_ask(c->probe, &total));
    *weight = (int64_t)total - c->before[c->group_size];
    if (*weight < 0 || *weight > c->between)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "count %s was answered %.0f, but earlier counts put it from %.0f to %.0f",
                        inq_probe_mention(c->probe, c->members, size).text, total,
                        (double)c->before[c->group_size],
                        (double)(c->before[c->group_size] + c->between));
    return INQ_OK;
}

static inq_status grow(contraction *c, int64_t rest)
{
    const double pieces = (double)c->live.size;
    const size_t size = (size_t)ceil(pieces * sqrt(STRAY_LINKS / fmax((double)rest, STRAY_LINKS)));
    for (size_t from = 1; from < c->live.size && c->between > 0 && c->credit > 0; from += size) {
        const uint64_t asked = c->probe->asked;
        const uint32_t count = c->pieces->count;
        INQ_TRY(merge_group(c, c->live.at[0], from, INQ_MIN(size, c->live.size - from)));
        c->credit += PRICE_OF_MERGE * (count - c->pieces->count);
        c->credit = fmin(c->credit - (double)(c->probe->asked - asked), CREDIT * pieces);
    }
    return INQ_OK;
}

static inq_status pool(contraction *c)
{
    const double pieces = (double)c->live.size;
    const double if_unweighted = POOLED_LINKS * pieces * pieces / (double)c->between;
    for (size_t from = 0; from < c->live.size && c->between > 0;) {
        const double left = (double)(c->live.size - from);
        const double wanted = fmax(c->heft * if_unweighted, 2);
        const size_t size = (size_t)ceil(left / fmax(round(left / wanted), 1));
        INQ_TRY(merge_group(c, INQ_NONE, from, size));
        if (size == c->live.size && c->between != 0)
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the count of all vertices differs by %.0f from "
                            "what the later counts add up to",
                            fabs((double)c->between));
        const double shortfall = POOLED_LINKS * (double)size / ((double)c->links.size + 0.5);
        c->heft = wanted / if_unweighted * fmin(fmax(shortfall, 0.5), 2);
        from += size;
    }
    c->credit = CREDIT * (double)c->pieces->count;
    return INQ_OK;
}

/* A few dense spots in a sparse graph make growth pay too. If the pieces are dealt into two halves
 * at random, the square of the difference in weight is on average a quarter of the sum of the
 * squared degrees, and that tells how many edges go on from the end of a random edge. */
static inq_status sound_branching(contraction *c)
{
    if (c->sounded_at == c->between)
        return INQ_OK;
    c->sounded_at = c->between;
    double squares = 0;
    for (int i = 0; i < SOUNDINGS && c->between >= WORTH_SOUNDING; i++) {
        const size_t half = c->live.size / 2;
        int64_t one, other;
        inq_random_shuffle(&c->probe->random, c->live.at, c->live.size);
        INQ_TRY(weigh_between(c, 0, half, &one));
        INQ_TRY(weigh_between(c, half, c->live.size, &other));
        squares += 4 * (double)(one - other) * (double)(one - other) / SOUNDINGS;
    }
    c->branches = squares / (2 * (double)c->between) - 1 > HIGH_BRANCHING;
    list_live(c);
    return INQ_OK;
}

static inq_status take_pass(contraction *c)
{
    list_live(c);
    c->probe->done = 1 - (double)c->live.size / c->probe->size;
    if (c->credit <= 0 || c->live.size < 3)
        return pool(c);
    bool dense = (double)c->between > GIANT_DENSITY * (double)c->live.size;
    if (!dense) {
        INQ_TRY(sound_branching(c));
        dense = c->branches;
    }
    if (!dense && c->pieces->size[c->live.at[0]] == 1)
        return pool(c);
    int64_t rest;
    INQ_TRY(weigh_between(c, 1, c->live.size, &rest));
    if (rest == c->between) { /* the largest piece is a component */
        c->live.at[0] = c->live.at[--c->live.size];
        c->credit--;
        return INQ_OK;
    }
    return dense || c->between - rest > rest / 2 ? grow(c, rest) : pool(c);
}

static inq_status contract(contraction *c)
{
    const uint32_t size = c->probe->size;
    INQ_TRY(INQ_NEW(c->inner, size));
    INQ_TRY(INQ_NEW(c->members, size));
    INQ_TRY(INQ_NEW(c->starts, (size_t)size + 1));
    INQ_TRY(INQ_NEW(c->before, (size_t)size + 1));
    INQ_TRY(INQ_APPEND(c->live, c->pieces->leader, size));
    double total;
    inq_probe_add(c->probe, c->live.at, size);
    INQ_TRY(inq_probe_ask(c->probe, &total));
    for (c->between = (int64_t)total; c->between != 0;) {
        if (c->between < 0)
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the count of all vertices was %.0f, but its parts hold %.0f", total,
                            total - (double)c->between);
        INQ_TRY(take_pass(c));
    }
    return inq_spot_check_counts(c->probe, c->pieces, c->inner);
}

inq_status inq_part_by_contraction(inq_probe *probe, inq_union_find *pieces)
{
    contraction c = {probe, pieces, .credit = CREDIT * probe->size, .heft = 1};
    const inq_status status = contract(&c);
    inq_free(c.inner);
    inq_free(c.live.at);
    inq_free(c.members);
    inq_free(c.starts);
    inq_free(c.before);
    inq_free(c.links.at);
    return status;
}
