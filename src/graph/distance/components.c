/* Proposition 5: each vertex asks one vertex of every component so far, until a distance is finite.
 *
 * The default takes the vertices in random order, so that large components tend to be found early
 * and tried first, whatever the order of the items. As many vertices as a round holds are placed
 * side by side. */
#include "graph/checks.h"
#include "graph/distance/learn.h"

#include <math.h>

typedef struct {
    uint32_t vertex;
    uint32_t tried; /* the components that it is known not to belong to */
} unplaced_vertex;

typedef struct {
    inq_graph_learner *g;
    inq_union_find *components;
    uint32_t *representatives; /* of the components */
    uint32_t found;
    INQ_ARRAY(unplaced_vertex) unplaced;
} placement;

/* Each unplaced vertex starts a component if it has tried them all, and otherwise asks the next. */
static inq_status take_step(placement *p)
{
    unplaced_vertex *unplaced = p->unplaced.at;
    size_t asking = 0, kept = 0;
    for (size_t i = 0; i < p->unplaced.size; i++) {
        if (unplaced[i].tried == p->found) {
            p->representatives[p->found++] = unplaced[i].vertex;
            continue;
        }
        const uint32_t other = p->representatives[unplaced[i].tried];
        INQ_TRY(inq_graph_queue_pair(p->g, unplaced[i].vertex, other));
        unplaced[asking++] = unplaced[i];
    }
    const inq_status status = inq_graph_wait(p->g);
    for (size_t i = 0; i < p->g->values.size; i++) {
        const uint32_t other = p->representatives[unplaced[i].tried++];
        if (isinf(p->g->values.at[i]))
            unplaced[kept++] = unplaced[i];
        else
            inq_union_find_join(p->components, other, unplaced[i].vertex);
    }
    p->unplaced.size = kept;
    return status;
}

static inq_status place_all(placement *p, const uint32_t *order)
{
    const uint32_t size = p->g->size;
    for (uint32_t next = 0; next < size || p->unplaced.size > 0;) {
        while (next < size && p->unplaced.size < inq_queries_round(&p->g->queries))
            INQ_TRY(INQ_PUSH(p->unplaced, (unplaced_vertex){order[next++]}));
        p->g->queries.done = (double)next / size;
        INQ_TRY(take_step(p));
    }
    return INQ_OK;
}

/* Finds two vertices of one component that were asked only about its representative, which
 * is its leader, and not about each other. Looks from `*a` onwards, and changes nothing if there
 * are none. */
static void find_two_members(inq_graph_learner *g, const inq_union_find *components, uint32_t *a,
                             uint32_t *b)
{
    for (uint32_t i = 0; i < g->size; i++) {
        const uint32_t v = (*a + i) % g->size, leader = components->leader[v];
        if (v == leader || components->size[leader] < 3)
            continue;
        *a = *b = v;
        for (uint32_t steps = 1 + inq_random_below(&g->random, components->size[leader] - 2);
             steps > 0; steps -= *b != leader)
            *b = components->next[*b];
        return;
    }
}

/* Every other check stays inside a component, where a random pair would seldom fall if there are
 * many. Those expose a black box whose paths run one way, or that sees only direct links. */
static inq_status spot_check(inq_graph_learner *g, const inq_union_find *components)
{
    for (uint32_t i = 1; i <= inq_graph_tuning.pair_checks && i < g->size; i++) {
        uint32_t a = inq_random_below(&g->random, g->size);
        uint32_t b = (a + 1 + inq_random_below(&g->random, g->size - 1)) % g->size;
        if (i % 2)
            find_two_members(g, components, &a, &b);
        const bool joined = components->leader[a] == components->leader[b];
        double distance;
        INQ_TRY(inq_graph_ask_pair(g, a, b, &distance));
        if (joined != isfinite(distance))
            return INQ_FAIL(INQ_CONTRADICTION,
                            "distance %s was answered '%s', but the answers before this spot check "
                            "put them in %s",
                            inq_graph_mention(g, (uint32_t[]){a, b}, 2).text,
                            inq_graph_mention_answer(g, distance).text,
                            joined ? "one component" : "two components");
    }
    return INQ_OK;
}

/* A false "no path" shows as one between two representatives. A false path may hide a component,
 * and about as many answers could do that as were "no path". */
static inq_status repeat_answers(inq_graph_learner *g, const inq_union_find *components)
{
    inq_status status = INQ_OK;
    inq_edge_list paths = {0}, gaps = {0};
    for (size_t i = 0; i < g->distances.size; i++) {
        const inq_edge answer = g->distances.at[i];
        if (isfinite(answer.weight))
            INQ_CHECK(INQ_PUSH(paths, answer));
        else if (components->leader[answer.first] == answer.first)
            INQ_CHECK(INQ_PUSH(gaps, answer));
    }
    INQ_CHECK(inq_checks_repeat_pairs(g, &gaps, gaps.size, paths.size));
    status = inq_checks_repeat_pairs(g, &paths, g->distances.size - paths.size + 1, paths.size);
done:
    inq_free(paths.at);
    inq_free(gaps.at);
    return status;
}

static inq_status learn(inq_graph_learner *g, inq_union_find *components, bool shuffled)
{
    inq_status status;
    placement p = {g, components};
    uint32_t *order;
    INQ_TRY(INQ_CLONE(order, components->leader, g->size));
    INQ_CHECK(INQ_NEW(p.representatives, g->size));
    if (shuffled)
        inq_random_shuffle(&g->random, order, g->size);
    g->any_value = true;
    INQ_CHECK(place_all(&p, order));
    INQ_CHECK(spot_check(g, components));
    INQ_CHECK(repeat_answers(g, components));
    status = inq_checks_finish(g);
done:
    inq_free(p.representatives);
    inq_free(p.unplaced.at);
    inq_free(order);
    return status;
}

inq_status inq_partition_by_shuffling(inq_graph_learner *g, inq_union_find *components)
{
    return learn(g, components, true);
}

inq_status inq_partition_by_representatives(inq_graph_learner *g, inq_union_find *components)
{
    return learn(g, components, false);
}
