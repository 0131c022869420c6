/* Theorem 13, Corollary 15 and Theorem 16.
 *
 * A set's residual is its count less what the map predicts. If the graphs differ at all, a random
 * set has a residual with a chance of at least 1/4, whatever the signs of the changes.
 *
 * The paper stops at that verdict. We narrow the set down: among its prefixes the empty one has no
 * residual and the whole has one, so binary search finds a vertex at which a residual appears, even
 * though changes may cancel on the way. A second search finds the other end of a changed edge. */
#include <inquest/fingerprint.h>

#include "graph/comparison.h"
#include "graph/count/learn.h"

typedef struct {
    inq_graph_comparison *comparison;
    inq_graph_learner *g;
    uint32_t *set; /* one with a residual */
    size_t size;
} residual_search;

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

/* Asks `size` random sets, and keeps the first that has a residual. */
static inq_status ask_random_sets(residual_search *n, uint32_t size)
{
    inq_graph_learner *g = n->g;
    inq_random replay = g->random;
    for (uint32_t i = 0; i < size; i++) {
        inq_graph_form_random(g, &g->random);
        INQ_TRY(inq_graph_queue(g));
    }
    const inq_status status = inq_graph_wait(g);
    for (size_t i = 0; i < g->values.size && n->size == 0; i++) {
        inq_graph_form_random(g, &replay);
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
    const uint32_t trials = inq_fingerprint_trials(error);
    n->size = 0;
    for (uint32_t passed = 0, size; passed < trials && n->size == 0; passed += size) {
        size = INQ_MIN(trials - passed, inq_queries_round(&n->g->queries));
        if (n->comparison->updates)
            size = INQ_MIN(size, inq_graph_tuning.first_round + passed);
        else
            n->g->queries.done = (double)passed / trials;
        INQ_TRY(ask_random_sets(n, size));
    }
    return INQ_OK;
}

static inq_status learn_afresh(inq_graph_comparison *comparison)
{
    INQ_AUTO inq_edge_list edges = {0};
    INQ_TRY(inq_learn_by_weighing(comparison->g, &edges));
    return inq_comparison_replace(comparison, &edges);
}

inq_status inq_compare_by_counts(inq_graph_comparison *comparison)
{
    INQ_AUTO uint32_t *set = NULL;
    INQ_TRY(INQ_NEW(set, comparison->g->size));
    residual_search n = {comparison, comparison->g, set};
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
                             inq_fingerprint_trials(comparison->error))
            return learn_afresh(comparison);
        INQ_TRY(narrow(&n));
    }
    return INQ_OK;
}
