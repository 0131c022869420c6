/* Comparing a map with the hidden graph by hop counts.
 *
 * Once each of the map's edges is confirmed, the hidden graph can only have more. A further edge
 * (a, b) would make u and v at most d(u, a) + 1 + d(b, v) apart, so an answer that agrees with the
 * map rules out every such shortcut at once (Kannan, Mathieu and Zhou, 2015). Their greedy cover
 * weighs every question against every pair. We take one pair in doubt, stretch it into a few long
 * paths, and ask the ends of the one that settles most.
 *
 * Invariant: no pair outside `doubt` is an edge that the map lacks. */
#include "graph/methods.h"
#include "graph/pairs.h"

#include <string.h>

enum {
    VERTEX_BITS = 15, /* 256 MiB of pairs */
    CANDIDATES = 8,   /* twice as many save about 3% of the questions */
};

typedef struct {
    inq_audit *audit;
    inq_probe *probe;
    inq_pairs doubt;
    inq_pairs unplanned; /* what would be in doubt if the round at hand agreed with the map */
    inq_edge_list round; /* pairs, with their distances in the map for weights */
    inq_walk from_a, from_b, from_u, from_v;
    uint64_t *ring;
} cover;

/* How many of the walk's vertices are fewer than `hops` from its origin. */
static uint32_t count_nearer(const inq_walk *walk, int64_t hops)
{
    uint32_t count = 0;
    while (count < walk->size && walk->hops[walk->order[count]] < hops)
        count++;
    return count;
}

typedef struct {
    inq_pairs *pairs;
    bool settles;
    int64_t slack;
    uint64_t count;
} sweep;

/* Takes the pairs (a, b) with d(u, a) + d(b, v) <= slack in which a lies within `radius` of u, and
 * b at least `hole` from v. The nearer a is to u, the wider is the ring around v that holds b. */
static void sweep_side(cover *c, sweep *s, const inq_walk *u, const inq_walk *v, int64_t radius,
                       int64_t hole)
{
    inq_bits_clear(c->ring, s->pairs->words);
    uint32_t outer = count_nearer(v, hole);
    for (uint32_t i = count_nearer(u, radius + 1); i-- > 0;) {
        const uint32_t a = u->order[i];
        for (; outer < v->size && v->hops[v->order[outer]] <= s->slack - u->hops[a]; outer++)
            inq_bits_add(c->ring, v->order[outer]);
        if (s->settles)
            inq_pairs_settle_within(s->pairs, a, c->ring);
        else
            s->count += inq_pairs_within(s->pairs, a, c->ring);
    }
}

/* Counts or settles the pairs whose edge would bring u and v nearer. Each has an end within half
 * the way of u or of v, and only the rows of those few vertices are read. */
static uint64_t sweep_shortcuts(cover *c, inq_pairs *pairs, bool settles)
{
    const inq_walk *u = &c->from_u, *v = &c->from_v;
    sweep s = {pairs, settles, (int64_t)u->hops[v->order[0]] - 2};
    const int64_t half = s.slack / 2;
    sweep_side(c, &s, u, v, half, 0);
    sweep_side(c, &s, v, u, s.slack - half - 1, half + 1);
    return s.count;
}

static void settle(cover *c, inq_pairs *pairs, const inq_edge *question)
{
    inq_walk_from(&c->from_u, c->audit->map, question->first);
    inq_walk_from(&c->from_v, c->audit->map, question->second);
    sweep_shortcuts(c, pairs, true);
}

/* A vertex, most likely far from `near`, that lies at least `lead` farther from `away` than from
 * `near`. The origin of `near` is one. */
static uint32_t stretch(cover *c, const inq_walk *near, const inq_walk *away, int64_t lead)
{
    uint32_t chosen = near->order[0];
    double total = 0;
    for (uint32_t i = 0; i < near->size; i++) {
        const uint32_t v = near->order[i];
        if ((int64_t)away->hops[v] - near->hops[v] < lead)
            continue;
        const double reach = near->hops[v] + 1, weight = reach * reach * reach * reach;
        total += weight;
        chosen = inq_random_real(&c->probe->random) * total < weight ? v : chosen;
    }
    return chosen;
}

static inq_edge choose_question(cover *c)
{
    const inq_graph *map = c->audit->map;
    const uint32_t a = inq_pairs_busiest(&c->unplanned);
    const uint64_t *row = inq_pairs_row(&c->unplanned, a);
    inq_walk_from(&c->from_a, map, a);
    inq_edge best = {0};
    uint64_t best_count = 0;
    for (int i = 0; i < CANDIDATES; i++) {
        uint32_t b =
            inq_bits_next(row, c->probe->words, inq_random_below(&c->probe->random, map->size));
        b = b == INQ_NONE ? inq_bits_next(row, c->probe->words, 0) : b;
        inq_walk_from(&c->from_b, map, b);
        const uint32_t v = stretch(c, &c->from_b, &c->from_a, 2);
        inq_walk_from(&c->from_v, map, v);
        const uint32_t u = stretch(c, &c->from_a, &c->from_v, (int64_t)c->from_b.hops[v] + 2);
        inq_walk_from(&c->from_u, map, u);
        const uint64_t count = sweep_shortcuts(c, &c->unplanned, false);
        if (count > best_count) {
            best_count = count;
            best = (inq_edge){u, v, inq_walk_distance(&c->from_u, v)};
        }
    }
    return best;
}

/* Moves `end` along the map's edges for as long as that brings it nearer to `other`. The pair stays
 * nearer than the map has it, and so `end` stops at an edge that the map lacks. */
static inq_status approach(cover *c, uint32_t *end, uint32_t other, double *distance)
{
    const inq_graph *map = c->audit->map;
    for (size_t at = map->starts[*end]; *distance > 1 && at < map->starts[*end + 1];) {
        const uint32_t next = map->neighbours[at++];
        double nearer = *distance;
        if (next != other)
            INQ_TRY(inq_probe_ask_pair(c->probe, next, other, &nearer));
        if (nearer < *distance) {
            *distance = nearer;
            *end = next;
            at = map->starts[next];
        }
    }
    return INQ_OK;
}

static inq_status find_shortcut(cover *c, inq_edge question, double found)
{
    uint32_t u = question.first, v = question.second;
    double distance = found;
    if (found < question.weight) {
        INQ_TRY(approach(c, &u, v, &distance));
        INQ_TRY(approach(c, &v, u, &distance));

        /* If several edges are new on the way, any vertex in doubt may be at the end of one. */
        const uint64_t *row = inq_pairs_row(&c->doubt, u);
        for (uint32_t w = 0;
             distance > 1 && (w = inq_bits_next(row, c->probe->words, w)) != INQ_NONE;)
            INQ_TRY(inq_probe_ask_pair(c->probe, u, v = w++, &distance));
    }
    if (distance > 1 || !inq_bits_has(inq_pairs_row(&c->doubt, u), v))
        return INQ_FAIL(
            INQ_CONTRADICTION, "distance %s was answered '%s', but the other answers imply '%s'",
            inq_probe_mention(c->probe, (uint32_t[]){question.first, question.second}, 2).text,
            inq_probe_mention_answer(c->probe, found).text,
            inq_probe_mention_answer(c->probe, question.weight).text);
    inq_walk_from(&c->from_u, c->audit->map, u);
    inq_audit_witness(c->audit, u, v, inq_walk_distance(&c->from_u, v), 1);
    inq_pairs_settle(&c->doubt, u, v);
    inq_pairs_assign(&c->unplanned, &c->doubt);
    return c->audit->mends ? inq_audit_mend(c->audit, (inq_edge){u, v, 1}) : INQ_OK;
}

static inq_status ask_round(cover *c)
{
    inq_probe *probe = c->probe;
    probe->done = inq_pairs_progress(&c->doubt);
    for (c->round.size = 0; c->round.size < probe->round && c->unplanned.total > 0;) {
        INQ_TRY(INQ_PUSH(c->round, choose_question(c)));
        settle(c, &c->unplanned, &INQ_LAST(c->round));
        INQ_TRY(inq_probe_queue_pair(probe, INQ_LAST(c->round).first, INQ_LAST(c->round).second));
    }
    INQ_TRY(inq_probe_wait(probe));
    size_t wrong = c->round.size;
    for (size_t i = c->round.size; i-- > 0;) {
        if (probe->values.at[i] == c->round.at[i].weight)
            settle(c, &c->doubt, &c->round.at[i]);
        else
            wrong = i;
    }
    if (wrong == c->round.size)
        return INQ_OK;
    c->audit->verdict.differs = true;
    return find_shortcut(c, c->round.at[wrong], probe->values.at[wrong]);
}

inq_status inq_audit_by_distances(inq_audit *audit)
{
    inq_status status;
    const uint32_t size = audit->probe->size;
    cover c = {audit, audit->probe};
    inq_walk *const walks[] = {&c.from_a, &c.from_b, &c.from_u, &c.from_v};
    INQ_CHECK(inq_pairs_init(&c.doubt, size, VERTEX_BITS));
    INQ_CHECK(inq_pairs_init(&c.unplanned, size, VERTEX_BITS));
    INQ_CHECK(INQ_NEW(c.ring, c.doubt.words));
    for (size_t i = 0; i < INQ_COUNT_OF(walks); i++)
        INQ_CHECK(inq_walk_init(walks[i], size));
    inq_pairs_settle_edges(&c.doubt, audit->map);
    inq_pairs_assign(&c.unplanned, &c.doubt);
    INQ_CHECK(inq_audit_edges(audit));
    while (c.doubt.total > 0 && !inq_audit_is_over(audit) &&
           !(audit->tree && audit->map->edges.size + 1 >= size))
        INQ_CHECK(ask_round(&c));
done:
    for (size_t i = 0; i < INQ_COUNT_OF(walks); i++)
        inq_walk_clear(walks[i]);
    inq_pairs_clear(&c.doubt);
    inq_pairs_clear(&c.unplanned);
    inq_free(c.round.at);
    inq_free(c.ring);
    return status;
}
