/* Theorem 13, Corollary 15 and Theorem 16.
 *
 * A set's residual is its count less what the map predicts. If the graphs differ at all, a random
 * set has a residual with a chance of at least 1/4, whatever the signs of the changes.
 *
 * The paper stops at that verdict. We narrow the set down: among its prefixes the empty one has no
 * residual and the whole has one, so binary search finds a vertex at which a residual appears, even
 * though changes may cancel on the way. A second search finds the other end of a changed edge.
 *
 * Under a limit on a question's size, a trial is a random part of each pool of a cover. It is often
 * cheaper to ask each edge and then each whole pool once: with the edges right and no weight
 * negative, no residual can cancel another. */
#include <inquest/fingerprint.h>

#include "graph/comparison.h"
#include "graph/count/learn.h"
#include "graph/pools.h"

typedef struct {
    inq_graph_comparison *comparison;
    inq_graph_learner *g;
    uint32_t *set; /* one with a residual */
    size_t size;
    inq_vertex_pools pools; /* under a limit */
} residual_search;

static void clear_search(residual_search *n)
{
    inq_vertex_pools_clear(&n->pools);
    inq_free(n->set);
}

static inq_status ask_residual(residual_search *n, size_t prefix, uint32_t extra, double *residual)
{
    inq_graph_form(n->g, n->set, prefix);
    inq_graph_form(n->g, &extra, extra != INQ_NONE);
    const double expected = inq_graph_count(n->comparison->map, n->g->set);
    INQ_TRY(inq_graph_ask(n->g, residual));
    *residual -= expected;
    return INQ_OK;
}

/* Finds the position of a vertex with which a residual appears, among the first `size` and `extra`.
 * If `careful`, only the residual on the edges of `extra` counts, at twice the cost. */
static inq_status bisect(residual_search *n, size_t size, uint32_t extra, bool careful,
                         size_t *position)
{
    size_t without = 0, with = size;
    while (with - without > 1) {
        const size_t middle = without + (with - without) / 2;
        double residual, elsewhere = 0;
        INQ_TRY(ask_residual(n, middle, extra, &residual));
        if (careful)
            INQ_TRY(ask_residual(n, middle, INQ_NONE, &elsewhere));
        *(residual != elsewhere ? &with : &without) = middle;
    }
    *position = without;
    return INQ_OK;
}

/* Asks a pair, or one vertex, and sets `changed` if the map has it wrong. For a pair, the loops at
 * both ends must be right. */
static inq_status confirm(residual_search *n, uint32_t a, uint32_t b, bool *changed)
{
    if (*changed || (a == b && n->g->options->simple))
        return INQ_OK;
    const inq_graph *map = n->comparison->map;
    const double weight = inq_graph_weight(map, a, b);
    const double loops = a == b ? 0 : inq_graph_weight(map, a, a) + inq_graph_weight(map, b, b);
    double found;
    INQ_TRY(inq_graph_ask_pair(n->g, a, b, &found));
    *changed = found != weight + loops;
    if (!*changed)
        return INQ_OK;
    INQ_TRY(inq_comparison_witness(n->comparison, (inq_edge){a, b, found}, weight + loops));
    return inq_comparison_update(n->comparison, (inq_edge){a, b, found - loops});
}

static inq_status narrow(residual_search *n)
{
    bool changed = false;
    size_t last, other;
    INQ_TRY(bisect(n, n->size, INQ_NONE, false, &last));
    const uint32_t vertex = n->set[last];
    INQ_TRY(confirm(n, vertex, vertex, &changed));

    /* Changes that cancel among the earlier vertices can mislead the cheaper search. */
    for (int careful = 0; careful <= 1 && !changed && last > 0; careful++) {
        INQ_TRY(bisect(n, last, vertex, careful, &other));
        INQ_TRY(confirm(n, n->set[other], n->set[other], &changed));
        INQ_TRY(confirm(n, n->set[other], vertex, &changed));
    }
    if (changed)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the counts fit no graph: that of %s departs from the map once '%.200s' joins "
                    "it, yet the pair that this points to does not",
                    inq_graph_mention(n->g, n->set, last).text, inq_names_at(n->g->names, vertex));
}

/* The random sets that it takes to miss a difference with this chance. */
static uint64_t count_sets(const residual_search *n, double error)
{
    return inq_fingerprint_trials(error) * (uint64_t)INQ_MAX(n->pools.ends.size, 1);
}

static void form_random_set(residual_search *n, uint64_t number, inq_random *random)
{
    if (n->pools.ends.size == 0) {
        inq_graph_form_random(n->g, random);
        return;
    }
    const inq_indices pool = inq_vertex_pools_at(&n->pools, number % n->pools.ends.size);
    for (size_t size = 0; size == 0;) {
        for (size_t i = 0; i < pool.size; i++) {
            const size_t is_taken = inq_random_below(random, 2);
            inq_graph_form(n->g, &pool.at[i], is_taken);
            size += is_taken;
        }
    }
}

/* Asks `size` random sets, and keeps the first that has a residual. */
static inq_status ask_random_sets(residual_search *n, uint64_t from, uint64_t size)
{
    inq_graph_learner *g = n->g;
    inq_random replay = g->random;
    for (uint64_t i = 0; i < size; i++) {
        form_random_set(n, from + i, &g->random);
        INQ_TRY(inq_graph_queue(g));
    }
    const inq_status status = inq_graph_wait(g);
    for (size_t i = 0; i < g->values.size && n->size == 0; i++) {
        form_random_set(n, from + i, &replay);
        if (inq_graph_count(n->comparison->map, g->set) != g->values.at[i]) {
            n->size = inq_bits_list(g->set, g->words, n->set);
            inq_comparison_suspect(n->comparison);
        }
        inq_bits_clear(g->set, g->words);
    }
    return status;
}

/* Leaves an empty set if the map passes. */
static inq_status seek_residual(residual_search *n, double error)
{
    const uint64_t trials = count_sets(n, error);
    n->size = 0;
    for (uint64_t passed = 0, size; passed < trials && n->size == 0; passed += size) {
        size = INQ_MIN(trials - passed, inq_queries_round(&n->g->queries));
        if (n->comparison->updates)
            size = INQ_MIN(size, inq_graph_tuning.first_round + passed);
        else
            n->g->queries.done = (double)passed / (double)trials;
        INQ_TRY(ask_random_sets(n, passed, size));
    }
    return INQ_OK;
}

static inq_status learn_afresh(inq_graph_comparison *comparison)
{
    INQ_AUTO inq_edge_list edges = {0};
    INQ_TRY(inq_learn_by_weighing(comparison->g, &edges));
    return inq_comparison_replace(comparison, &edges);
}

/* ---- Each edge, and each pool ---- */

/* The loops at the ends of the edges come first, since they count in each pair. */
static inq_status list_edges(const inq_graph_comparison *comparison, inq_vertex_pools *sets)
{
    const inq_graph *map = comparison->map;
    for (uint32_t v = 0; v < map->size && !comparison->g->options->simple; v++)
        if (inq_graph_degree(map, v) > 0 || inq_graph_weight(map, v, v) != 0)
            INQ_TRY(inq_vertex_pools_add(sets, &v, 1));
    for (const inq_edge *edge = map->edges.at; edge < map->edges.at + map->edges.size; edge++)
        if (edge->first != edge->second)
            INQ_TRY(inq_vertex_pools_add(sets, (uint32_t[]){edge->first, edge->second}, 2));
    return INQ_OK;
}

static inq_status remove_residual(residual_search *n, inq_indices set)
{
    memcpy(n->set, set.at, set.size * sizeof *set.at);
    n->size = set.size;
    while (!inq_comparison_is_over(n->comparison)) {
        double residual;
        INQ_TRY(ask_residual(n, n->size, INQ_NONE, &residual));
        if (residual == 0)
            break;
        inq_comparison_suspect(n->comparison);
        INQ_TRY(narrow(n));
    }
    return INQ_OK;
}

/* A round is asked ahead, so that each set of it has its answer when its turn comes. */
static inq_status sweep(residual_search *n, const inq_vertex_pools *sets)
{
    const size_t size = sets->ends.size, round = inq_queries_round(&n->g->queries);
    for (size_t i = 0; i < size && !inq_comparison_is_over(n->comparison); i++) {
        n->g->queries.done = (double)i / (double)size;
        for (size_t ahead = i; i % round == 0 && ahead < INQ_MIN(i + round, size); ahead++) {
            inq_graph_form_pool(n->g, sets, ahead);
            INQ_TRY(inq_graph_queue(n->g));
        }
        INQ_TRY(remove_residual(n, inq_vertex_pools_at(sets, i)));
    }
    return INQ_OK;
}

static inq_status compare_each(residual_search *n)
{
    INQ_AUTO_CLEAR(inq_vertex_pools_clear) inq_vertex_pools edges = {0};
    INQ_TRY(list_edges(n->comparison, &edges));
    INQ_TRY(sweep(n, &edges));
    INQ_TRY(sweep(n, &n->pools));
    if (inq_comparison_is_over(n->comparison) || n->g->queries.plan->reliable)
        return INQ_OK;
    return inq_check_counts(n->g, &n->comparison->map->edges);
}

/* ---- Choosing ---- */

static bool prefers_each(const residual_search *n)
{
    const uint64_t edges = n->comparison->map->edges.size;
    const uint64_t sets = n->pools.ends.size + edges + INQ_MIN(2 * edges, n->g->size);
    return inq_graph_is_limited(n->g) && !n->g->any_value &&
           sets < count_sets(n, n->comparison->error);
}

inq_status inq_compare_by_counts(inq_graph_comparison *comparison)
{
    INQ_AUTO_CLEAR(clear_search) residual_search n = {comparison, comparison->g};
    INQ_TRY(INQ_NEW(n.set, n.g->size));
    if (inq_graph_is_limited(n.g))
        INQ_TRY(inq_vertex_pools_cover(&n.pools, n.g));
    if (prefers_each(&n))
        return compare_each(&n);
    for (uint64_t changes = 0; !inq_comparison_is_over(comparison); changes++) {
        /* Any of the searches could end too soon, and these shares of the error add up to 1. */
        const double share =
            comparison->updates ? 1 / ((double)(changes + 1) * (double)(changes + 2)) : 1;
        INQ_TRY(seek_residual(&n, comparison->error * share));
        if (n.size == 0) {
            comparison->verdict->error = comparison->error;
            break;
        }
        if (comparison->updates && !n.g->any_value &&
            n.g->asked > inq_graph_tuning.learning_cost * comparison->map->edges.size +
                             count_sets(&n, comparison->error))
            return learn_afresh(comparison);
        INQ_TRY(narrow(&n));
    }
    return INQ_OK;
}
