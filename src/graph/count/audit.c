/* Comparing a map with the hidden graph by counts: Theorem 13, Corollary 15 and Theorem 16.
 *
 * Call a set's surplus its count less what the map predicts. If the graphs differ at all, a random
 * set has a surplus with a chance of at least 1/4, whatever the signs of the changes.
 *
 * The paper stops at that verdict. We narrow the set down: among its prefixes the empty one has no
 * surplus and the whole has one, so binary search finds a vertex at which a surplus appears, even
 * though changes may cancel on the way. A second search finds the other end of a changed edge. */
#include "graph/methods.h"

#include <inquest/fingerprint.h>

enum {
    LEARNING_COST = 3, /* questions an edge; mending that has cost as much gives up on the map */
    FIRST_ROUND = 4,   /* while mending, one set in four shows a change, and the rest go unused */
};

typedef struct {
    inq_audit *audit;
    inq_probe *probe;
    inq_indices suspects; /* a set with a surplus */
} narrowing;

static inq_status ask_surplus(narrowing *n, size_t prefix, uint32_t extra, double *surplus)
{
    inq_probe_add(n->probe, n->suspects.at, prefix);
    if (extra != INQ_NONE)
        inq_bits_add(n->probe->set, extra);
    const double expected = inq_graph_count(n->audit->map, n->probe->set);
    INQ_TRY(inq_probe_ask(n->probe, surplus));
    *surplus -= expected;
    return INQ_OK;
}

/* Finds the position of a suspect with which a surplus appears, among the first `size` and `extra`.
 * If `careful`, only the surplus on the edges of `extra` counts, at twice the cost. */
static inq_status bisect(narrowing *n, size_t size, uint32_t extra, bool careful, size_t *position)
{
    size_t without = 0, with = size;
    while (with - without > 1) {
        const size_t middle = without + (with - without) / 2;
        double surplus, elsewhere = 0;
        INQ_TRY(ask_surplus(n, middle, extra, &surplus));
        if (careful)
            INQ_TRY(ask_surplus(n, middle, INQ_NONE, &elsewhere));
        *(surplus != elsewhere ? &with : &without) = middle;
    }
    *position = without;
    return INQ_OK;
}

/* Asks a pair, or one vertex, and sets `changed` if the map has it wrong. For a pair, the loops at
 * both ends must be right. */
static inq_status confirm(narrowing *n, uint32_t a, uint32_t b, bool *changed)
{
    if (*changed || (a == b && n->probe->simple))
        return INQ_OK;
    const inq_graph *map = n->audit->map;
    const double weight = inq_graph_weight(map, a, b);
    const double loops = a == b ? 0 : inq_graph_weight(map, a, a) + inq_graph_weight(map, b, b);
    double found;
    INQ_TRY(inq_probe_ask_pair(n->probe, a, b, &found));
    *changed = found != weight + loops;
    if (!*changed)
        return INQ_OK;
    inq_audit_witness(n->audit, a, b, weight + loops, found);
    return n->audit->mends ? inq_audit_mend(n->audit, (inq_edge){a, b, found - loops}) : INQ_OK;
}

static inq_status narrow(narrowing *n)
{
    bool changed = false;
    size_t last, other;
    INQ_TRY(bisect(n, n->suspects.size, INQ_NONE, false, &last));
    const uint32_t vertex = n->suspects.at[last];
    INQ_TRY(confirm(n, vertex, vertex, &changed));

    /* Changes that cancel among the earlier suspects can mislead the cheaper search. */
    for (int careful = 0; careful <= 1 && !changed && last > 0; careful++) {
        INQ_TRY(bisect(n, last, vertex, careful, &other));
        INQ_TRY(confirm(n, n->suspects.at[other], n->suspects.at[other], &changed));
        INQ_TRY(confirm(n, n->suspects.at[other], vertex, &changed));
    }
    if (changed)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the counts fit no graph: that of %s departs from the map once '%.200s' joins "
                    "it, yet the pair that this points to does not",
                    inq_probe_mention(n->probe, n->suspects.at, last).text,
                    inq_names_at(n->probe->names, vertex));
}

/* Asks `size` random sets, and leaves among the suspects the first that has a surplus. */
static inq_status ask_random_sets(narrowing *n, uint32_t size)
{
    inq_probe *probe = n->probe;
    inq_random replay = probe->random;
    for (uint32_t i = 0; i < size; i++) {
        inq_probe_add_random(probe, &probe->random);
        INQ_TRY(inq_probe_queue(probe));
    }
    const inq_status status = inq_probe_wait(probe);
    for (size_t i = 0; i < probe->values.size && n->suspects.size == 0; i++) {
        inq_probe_add_random(probe, &replay);
        if (inq_graph_count(n->audit->map, probe->set) != probe->values.at[i]) {
            n->suspects.size = inq_bits_list(probe->set, probe->words, n->suspects.at);
            n->audit->verdict.differs = true;
        }
        inq_probe_discard(probe);
    }
    return status;
}

/* Leaves no suspects if the map passes. */
static inq_status seek_surplus(narrowing *n, double error)
{
    const uint32_t trials = inq_fingerprint_trials(error);
    n->suspects.size = 0;
    for (uint32_t passed = 0, size; passed < trials && n->suspects.size == 0; passed += size) {
        size = INQ_MIN(trials - passed, n->probe->round);
        if (n->audit->mends)
            size = INQ_MIN(size, FIRST_ROUND + passed);
        else
            n->probe->done = (double)passed / trials;
        INQ_TRY(ask_random_sets(n, size));
    }
    return INQ_OK;
}

static inq_status learn_afresh(inq_audit *audit)
{
    inq_edge_list edges = {0};
    inq_status status = inq_learn_by_weighing(audit->probe, &edges);
    if (status == INQ_OK)
        status = inq_audit_replace(audit, &edges);
    inq_free(edges.at);
    return status == INQ_OK ? inq_spot_check(audit->probe, audit->map) : status;
}

static inq_status compare(narrowing *n)
{
    inq_audit *audit = n->audit;
    INQ_TRY(INQ_RESERVE(n->suspects, n->probe->size));
    for (uint64_t changes = 0; !inq_audit_is_over(audit); changes++) {
        /* Any of the searches could end too soon, and these shares of the error add up to 1. */
        const double share = audit->mends ? 1 / ((double)(changes + 1) * (double)(changes + 2)) : 1;
        INQ_TRY(seek_surplus(n, audit->error * share));
        if (n->suspects.size == 0) {
            audit->verdict.error = audit->error;
            break;
        }
        if (audit->mends && !n->probe->any_value &&
            n->probe->asked >
                LEARNING_COST * audit->map->edges.size + inq_fingerprint_trials(audit->error))
            return learn_afresh(audit);
        INQ_TRY(narrow(n));
    }
    return INQ_OK;
}

inq_status inq_audit_by_counts(inq_audit *audit)
{
    narrowing n = {audit, audit->probe};
    const inq_status status = compare(&n);
    inq_free(n.suspects.at);
    return status;
}
