/* Proposition 5: each vertex asks one vertex of every component so far, until a distance is finite.
 *
 * The default takes the vertices in random order, so that large components tend to be found early
 * and tried first, whatever the order of the items. As many vertices as a round holds are placed
 * side by side. */
#include "graph/distance/learn.h"

typedef struct {
    uint32_t vertex;
    uint32_t tried; /* the components that it is known not to belong to */
} unplaced_vertex;

typedef INQ_ARRAY(unplaced_vertex) unplaced_list;

/* Each unplaced vertex starts a component if it has tried them all, and otherwise asks the next. */
static inq_status take_step(inq_graph_learner *g, unplaced_list *list, inq_indices *representatives,
                            inq_union_find *components)
{
    unplaced_vertex *unplaced = list->at;
    size_t asking = 0, kept = 0;
    for (size_t i = 0; i < list->size; i++) {
        if (unplaced[i].tried == representatives->size) {
            INQ_TRY(INQ_PUSH(*representatives, unplaced[i].vertex));
            continue;
        }
        const uint32_t other = representatives->at[unplaced[i].tried];
        INQ_TRY(inq_graph_queue_pair(g, unplaced[i].vertex, other));
        unplaced[asking++] = unplaced[i];
    }
    const inq_status status = inq_graph_wait(g);
    for (size_t i = 0; i < g->values.size; i++) {
        const uint32_t other = representatives->at[unplaced[i].tried++];
        if (isinf(g->values.at[i]))
            unplaced[kept++] = unplaced[i];
        else
            inq_union_find_join(components, other, unplaced[i].vertex);
    }
    list->size = kept;
    return status;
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
                            inq_graph_mention_pair(g, a, b).text,
                            inq_graph_mention_answer(g, distance).text,
                            joined ? "one component" : "two components");
    }
    return INQ_OK;
}

/* A false "no path" shows as one between two representatives. A false path may hide a component,
 * and about as many answers could do that as were "no path". */
static inq_status repeat_answers(inq_graph_learner *g, const inq_union_find *components)
{
    INQ_AUTO inq_edge_list paths = {0}, no_paths = {0};
    for (size_t i = 0; i < g->distances.size; i++) {
        const inq_edge answer = g->distances.at[i];
        if (isfinite(answer.weight))
            INQ_TRY(INQ_PUSH(paths, answer));
        else if (components->leader[answer.first] == answer.first)
            INQ_TRY(INQ_PUSH(no_paths, answer));
    }
    INQ_TRY(inq_checks_repeat_pairs(g, &no_paths, no_paths.size, paths.size));
    return inq_checks_repeat_pairs(g, &paths, g->distances.size - paths.size + 1, paths.size);
}

static inq_status learn(inq_graph_learner *g, inq_union_find *components, bool shuffled)
{
    INQ_AUTO unplaced_list unplaced = {0};
    INQ_AUTO inq_indices representatives = {0};
    INQ_AUTO uint32_t *order = NULL;
    INQ_TRY(INQ_CLONE(order, components->leader, g->size));
    if (shuffled)
        inq_random_shuffle(&g->random, order, g->size);
    g->any_value = true;
    for (uint32_t next = 0; next < g->size || unplaced.size > 0;) {
        while (next < g->size && unplaced.size < inq_queries_round(&g->queries))
            INQ_TRY(INQ_PUSH(unplaced, (unplaced_vertex){order[next++]}));
        g->queries.done = (double)next / g->size;
        INQ_TRY(take_step(g, &unplaced, &representatives, components));
    }
    INQ_TRY(spot_check(g, components));
    INQ_TRY(repeat_answers(g, components));
    return inq_checks_finish(g);
}

inq_status inq_partition_by_shuffling(inq_graph_learner *g, inq_union_find *components)
{
    return learn(g, components, true);
}

inq_status inq_partition_by_representatives(inq_graph_learner *g, inq_union_find *components)
{
    return learn(g, components, false);
}
