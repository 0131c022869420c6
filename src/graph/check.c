/* The checks with which a learner ends. A black box that errs, or is not about a graph, seldom
 * gets as far as these; they are there for the slip that happens to fit. */
#include "graph/methods.h"

enum {
    COUNT_CHECKS = 12, /* a misplaced edge passes each with a chance of 5/8 */
    DISTANCE_CHECKS = 8,
    ANY_CHECKS = 8,
};

/* A large random set that holds no edge, or else the ends of a random edge. */
static double draw_for_any(inq_probe *probe, const inq_graph *graph, bool edge)
{
    if (edge && graph->edges.size > 0) {
        const inq_edge *e = &graph->edges.at[inq_random_below(&probe->random, graph->edges.size)];
        inq_probe_add(probe, (uint32_t[]){e->first, e->second}, 2);
        return 1;
    }
    const uint32_t offset = inq_random_below(&probe->random, graph->size);
    for (uint32_t i = 0; i < graph->size; i++) {
        const uint32_t v = (offset + i) % graph->size;
        bool free = true;
        for (size_t at = graph->starts[v]; at < graph->starts[v + 1]; at++)
            free &= !inq_bits_has(probe->set, graph->neighbours[at]);
        if (free)
            inq_bits_add(probe->set, v);
    }
    return 0;
}

static double draw_for_distance(inq_probe *probe, const inq_graph *graph, inq_walk *walk)
{
    const uint32_t a = inq_random_below(&probe->random, graph->size);
    const uint32_t b = (a + 1 + inq_random_below(&probe->random, graph->size - 1)) % graph->size;
    inq_probe_add(probe, (uint32_t[]){a, b}, 2);
    inq_walk_from(walk, graph, a);
    return inq_walk_distance(walk, b);
}

inq_status inq_spot_check(inq_probe *probe, const inq_graph *graph)
{
    const uint32_t checks = probe->ask == INQ_ASK_COUNT ? COUNT_CHECKS
                            : probe->ask == INQ_ASK_ANY ? ANY_CHECKS
                                                        : DISTANCE_CHECKS;
    inq_status status;
    inq_walk walk;
    INQ_CHECK(inq_walk_init(&walk, graph->size));
    for (uint32_t i = 1; i <= checks && i < graph->size; i++) {
        double expected;
        if (probe->ask == INQ_ASK_COUNT) {
            inq_probe_add_random(probe, &probe->random);
            expected = inq_graph_count(graph, probe->set);
        } else if (probe->ask == INQ_ASK_ANY) {
            expected = draw_for_any(probe, graph, i % 2);
        } else {
            expected = draw_for_distance(probe, graph, &walk);
        }
        INQ_CHECK(inq_probe_queue_check(probe, expected));
    }
    status = inq_probe_wait(probe);
done:
    inq_walk_clear(&walk);
    return status;
}

inq_status inq_spot_check_counts(inq_probe *probe, const inq_union_find *pieces,
                                 const int64_t *inner)
{
    for (uint32_t i = 1; i <= COUNT_CHECKS && i < pieces->count; i++) {
        const uint32_t surely = pieces->leader[inq_random_below(&probe->random, probe->size)];
        const uint64_t salt = inq_random_bits(&probe->random);
        int64_t expected = 0;
        for (uint32_t v = 0; v < probe->size; v++) {
            if (pieces->leader[v] != surely && inq_mix(salt + pieces->leader[v]) % 2)
                continue;
            inq_bits_add(probe->set, v);
            expected += pieces->leader[v] == v ? inner[v] : 0;
        }
        INQ_TRY(inq_probe_queue_check(probe, (double)expected));
    }
    return inq_probe_wait(probe);
}

/* The cycle that an edge outside the walk's tree closes. */
static void describe_cycle(const inq_graph *graph, inq_walk *walk, const inq_edge *edge,
                           inq_text *text)
{
    /* The walk's order is no longer needed, and takes the cycle from both ends. */
    uint32_t *cycle = walk->order, a = edge->first, b = edge->second, front = 0, back = graph->size;
    while (a != b) {
        if (walk->hops[a] >= walk->hops[b]) {
            cycle[front++] = a;
            a = walk->parent[a];
        } else {
            cycle[--back] = b;
            b = walk->parent[b];
        }
    }
    cycle[front++] = a;
    while (back < graph->size) /* b's side, from the top down */
        cycle[front++] = cycle[back++];
    inq_text_add(text, "it has the cycle ");
    inq_text_add_names(text, graph->vertices, cycle, front, 20);
}

inq_status inq_graph_require_tree(const inq_graph *graph, inq_status failure, const char *subject)
{
    inq_status status;
    inq_text reason = {0};
    inq_walk walk;
    INQ_CHECK(inq_walk_init(&walk, graph->size));
    inq_walk_from(&walk, graph, 0);
    for (uint32_t v = 0; v < graph->size && status == INQ_OK; v++) {
        if (walk.hops[v] != INQ_NONE)
            continue;
        inq_text_format(&reason, "no path joins '%.200s' and '%.200s'",
                        inq_names_at(graph->vertices, 0), inq_names_at(graph->vertices, v));
        status = failure;
    }
    for (size_t i = 0; i < graph->edges.size && status == INQ_OK; i++) {
        const uint32_t a = graph->edges.at[i].first, b = graph->edges.at[i].second;
        if (a != b && (walk.parent[a] == b || walk.parent[b] == a))
            continue;
        describe_cycle(graph, &walk, &graph->edges.at[i], &reason);
        status = failure;
    }
    if (status != INQ_OK)
        inq_message_set("%s is no tree: %s", subject, inq_text_string(&reason));
done:
    inq_walk_clear(&walk);
    inq_free(reason.at);
    return status;
}
