/* Once each of the map's edges is confirmed, the hidden graph can only have more. A further edge
 * (a, b) would make u and v at most d(u, a) + 1 + d(b, v) apart, so an answer that agrees with the
 * map rules out every such shortcut at once (Kannan, Mathieu and Zhou, 2015). Their greedy cover
 * weighs every question against every pair. We take one undecided pair, extend it into a few long
 * paths, and ask the ends of the one that decides most.
 *
 * Invariant: no pair outside `undecided` is an edge that the map lacks. */
#include "graph/comparison.h"
#include "graph/pairs.h"

typedef struct {
    inq_graph_comparison *comparison;
    inq_graph_learner *g;
    inq_pairs undecided;
    inq_pairs unplanned; /* what would be undecided if the round at hand agreed with the map */
    inq_edge_list round; /* pairs, with their distances in the map for weights */
    inq_bfs from_a, from_b, from_u, from_v;
    uint64_t *ring;
} path_cover;

static void clear_cover(path_cover *c)
{
    inq_bfs *const searches[] = {&c->from_a, &c->from_b, &c->from_u, &c->from_v};
    for (size_t i = 0; i < INQ_COUNT_OF(searches); i++)
        inq_bfs_clear(searches[i]);
    inq_pairs_clear(&c->undecided);
    inq_pairs_clear(&c->unplanned);
    INQ_FREE(c->round.at, c->ring);
}

/* How many of the search's vertices are fewer than `hops` from its origin. */
static uint32_t count_nearer(const inq_bfs *bfs, int64_t hops)
{
    uint32_t count = 0;
    while (count < bfs->size && bfs->hops[bfs->order[count]] < hops)
        count++;
    return count;
}

/* Counts or decides the pairs whose edge would bring u and v nearer: those (a, b) with d(u, a) +
 * d(b, v) <= slack. Each has an end within half the way of u or of v, so only the rows of those few
 * vertices are read, first on u's side and then on v's. The nearer a is to its origin, the wider is
 * the ring around the other origin that holds b. */
static uint64_t scan_shortcuts(path_cover *c, inq_pairs *pairs, bool decides)
{
    const int64_t slack = (int64_t)c->from_u.hops[c->from_v.order[0]] - 2, half = slack / 2;
    uint64_t count = 0;
    for (int side = 0; side < 2; side++) {
        const inq_bfs *near = side ? &c->from_v : &c->from_u, *far = side ? &c->from_u : &c->from_v;
        inq_bits_clear(c->ring, pairs->words);
        uint32_t outer = side ? count_nearer(far, half + 1) : 0; /* the rest was on u's side */
        for (uint32_t i = count_nearer(near, side ? slack - half : half + 1); i-- > 0;) {
            const uint32_t a = near->order[i];
            while (outer < far->size && far->hops[far->order[outer]] <= slack - near->hops[a])
                inq_bits_add(c->ring, far->order[outer++]);
            if (decides)
                inq_pairs_decide_within(pairs, a, c->ring);
            else
                count += inq_pairs_within(pairs, a, c->ring);
        }
    }
    return count;
}

static void decide(path_cover *c, inq_pairs *pairs, const inq_edge *question)
{
    inq_bfs_from(&c->from_u, c->comparison->map, question->first);
    inq_bfs_from(&c->from_v, c->comparison->map, question->second);
    scan_shortcuts(c, pairs, true);
}

/* A vertex, most likely far from `near`, that lies at least `lead` farther from `away` than from
 * `near`. The origin of `near` is one. */
static uint32_t draw_far_end(path_cover *c, const inq_bfs *near, const inq_bfs *away, int64_t lead)
{
    uint32_t chosen = near->order[0];
    double total = 0;
    for (uint32_t i = 0; i < near->size; i++) {
        const uint32_t v = near->order[i];
        if ((int64_t)away->hops[v] - near->hops[v] < lead)
            continue;
        const double reach = near->hops[v] + 1, weight = reach * reach * reach * reach;
        total += weight;
        chosen = inq_random_real(&c->g->random) * total < weight ? v : chosen;
    }
    return chosen;
}

static inq_edge choose_question(path_cover *c)
{
    const inq_graph *map = c->comparison->map;
    const uint32_t a = inq_pairs_busiest(&c->unplanned);
    const uint64_t *row = inq_pairs_row(&c->unplanned, a);
    inq_bfs_from(&c->from_a, map, a);
    inq_edge best = {0};
    uint64_t best_count = 0;
    for (uint32_t i = 0; i < inq_graph_tuning.candidate_paths; i++) {
        uint32_t b = inq_bits_next(row, c->g->words, inq_random_below(&c->g->random, map->size));
        b = b == INQ_NONE ? inq_bits_next(row, c->g->words, 0) : b;
        inq_bfs_from(&c->from_b, map, b);
        const uint32_t v = draw_far_end(c, &c->from_b, &c->from_a, 2);
        inq_bfs_from(&c->from_v, map, v);
        const uint32_t u = draw_far_end(c, &c->from_a, &c->from_v, (int64_t)c->from_b.hops[v] + 2);
        inq_bfs_from(&c->from_u, map, u);
        const uint64_t count = scan_shortcuts(c, &c->unplanned, false);
        if (count > best_count) {
            best_count = count;
            best = (inq_edge){u, v, inq_bfs_distance(&c->from_u, v)};
        }
    }
    return best;
}

/* Moves `end` along the map's edges for as long as that brings it nearer to `other`. The pair stays
 * nearer than the map has it, and so `end` stops at an edge that the map lacks. */
static inq_status approach(path_cover *c, uint32_t *end, uint32_t other, double *distance)
{
    const inq_graph *map = c->comparison->map;
    for (size_t at = map->starts[*end]; *distance > 1 && at < map->starts[*end + 1];) {
        const uint32_t next = map->neighbours[at++];
        double nearer = *distance;
        if (next != other)
            INQ_TRY(inq_graph_ask_pair(c->g, next, other, &nearer));
        if (nearer < *distance) {
            *distance = nearer;
            *end = next;
            at = map->starts[next];
        }
    }
    return INQ_OK;
}

static inq_status find_shortcut(path_cover *c, inq_edge question, double found)
{
    uint32_t u = question.first, v = question.second;
    double distance = found;
    if (found < question.weight) {
        INQ_TRY(approach(c, &u, v, &distance));
        INQ_TRY(approach(c, &v, u, &distance));

        /* If several edges are new on the way, any undecided pair may be one. */
        const uint64_t *row = inq_pairs_row(&c->undecided, u);
        for (uint32_t w = 0; distance > 1 && (w = inq_bits_next(row, c->g->words, w)) != INQ_NONE;)
            INQ_TRY(inq_graph_ask_pair(c->g, u, v = w++, &distance));
    }
    if (distance > 1 || !inq_bits_has(inq_pairs_row(&c->undecided, u), v))
        return INQ_FAIL(INQ_CONTRADICTION,
                        "distance %s was answered '%s', but the other answers imply '%s'",
                        inq_graph_mention_pair(c->g, question.first, question.second).text,
                        inq_graph_mention_answer(c->g, found).text,
                        inq_graph_mention_answer(c->g, question.weight).text);
    inq_bfs_from(&c->from_u, c->comparison->map, u);
    INQ_TRY(inq_comparison_witness(c->comparison, (inq_edge){u, v, 1},
                                   inq_bfs_distance(&c->from_u, v)));
    inq_pairs_decide(&c->undecided, u, v);
    inq_pairs_assign(&c->unplanned, &c->undecided);
    return inq_comparison_update(c->comparison, (inq_edge){u, v, 1});
}

static inq_status ask_round(path_cover *c)
{
    inq_graph_learner *g = c->g;
    g->queries.done = inq_pairs_progress(&c->undecided);
    c->round.size = 0;
    while (c->round.size < inq_queries_round(&g->queries) && c->unplanned.total > 0) {
        INQ_TRY(INQ_PUSH(c->round, choose_question(c)));
        decide(c, &c->unplanned, &INQ_LAST(c->round));
        INQ_TRY(inq_graph_queue_pair(g, INQ_LAST(c->round).first, INQ_LAST(c->round).second));
    }
    INQ_TRY(inq_graph_wait(g));
    size_t differing = c->round.size;
    for (size_t i = c->round.size; i-- > 0;) {
        if (g->values.at[i] == c->round.at[i].weight)
            decide(c, &c->undecided, &c->round.at[i]);
        else
            differing = i;
    }
    if (differing == c->round.size)
        return INQ_OK;
    inq_comparison_suspect(c->comparison);
    return find_shortcut(c, c->round.at[differing], g->values.at[differing]);
}

static bool is_enough(const inq_graph_comparison *comparison)
{
    const inq_graph_learner *g = comparison->g;
    if (inq_comparison_is_over(comparison))
        return true;
    if (comparison->most_questions)
        return g->asked >= comparison->most_questions;
    return g->options->tree && comparison->map->edges.size + 1 >= g->size;
}

inq_status inq_compare_by_distances(inq_graph_comparison *comparison)
{
    const uint32_t size = comparison->g->size;
    INQ_AUTO_CLEAR(clear_cover) path_cover c = {comparison, comparison->g};
    inq_bfs *const searches[] = {&c.from_a, &c.from_b, &c.from_u, &c.from_v};
    INQ_TRY(inq_pairs_init(&c.undecided, size, inq_graph_tuning.path_cover_bits));
    INQ_TRY(inq_pairs_init(&c.unplanned, size, inq_graph_tuning.path_cover_bits));
    INQ_TRY(INQ_NEW(c.ring, c.undecided.words));
    for (size_t i = 0; i < INQ_COUNT_OF(searches); i++)
        INQ_TRY(inq_bfs_init(searches[i], size));
    inq_pairs_decide_edges(&c.undecided, comparison->map);
    inq_pairs_assign(&c.unplanned, &c.undecided);
    INQ_TRY(inq_compare_edges(comparison));
    const uint64_t pairs = c.undecided.total;
    while (c.undecided.total > 0 && !is_enough(comparison))
        INQ_TRY(ask_round(&c));
    comparison->decided = pairs ? 1 - (double)c.undecided.total / (double)pairs : 1;
    return INQ_OK;
}
