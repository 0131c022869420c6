/* Reyzin and Srivastava's binary searches: Proposition 9 finds the neighbours of each vertex, and
 * Theorem 8 the components that each new vertex joins.
 *
 * The weight between a vertex and a set is the difference of two counts, with the vertex and
 * without. We depart from the paper in three ways that only save questions: the second half's
 * weight comes by subtraction, one descent finds all neighbours, and the halves repeat from one
 * vertex to the next, so that many counts are known already. Theorem 8 needs no count without the
 * vertex at all, since the weight of each component is known. */
#include "graph/count/learn.h"

#include <inttypes.h>

typedef struct {
    inq_graph_learner *g;
    const inq_union_find *components;
    const int64_t *inner; /* at each leader; null if the components may have edges between them */
    inq_indices leaders;  /* of the components to search */
    uint32_t vertex;
    int64_t loop;
    inq_edge_list found; /* from the vertex to leaders */
    inq_merge_list merges;
} link_search;

static void clear_search(link_search *s)
{
    INQ_FREE(s->leaders.at, s->found.at, s->merges.at);
}

/* Forms the union of some components, without the vertex, and returns their known weight. */
static int64_t form_union(const link_search *s, size_t begin, size_t end)
{
    int64_t inner = 0;
    for (size_t i = begin; i < end; i++) {
        inner += s->inner ? s->inner[s->leaders.at[i]] : 0;
        inq_graph_form_component(s->g, s->components, s->leaders.at[i]);
    }
    inq_bits_remove(s->g->set, s->vertex);
    return inner;
}

static inq_status weigh_links(link_search *s, size_t begin, size_t end, int64_t *weight)
{
    inq_graph_learner *g = s->g;
    *weight = -form_union(s, begin, end) - s->loop;
    const bool empty = inq_bits_next(g->set, g->words, 0) == INQ_NONE;
    inq_bits_add(g->set, s->vertex);
    INQ_TRY(inq_graph_queue(g));
    if (!s->inner && !empty) {
        form_union(s, begin, end);
        INQ_TRY(inq_graph_queue(g));
    }
    INQ_TRY(inq_graph_wait(g));
    *weight += (int64_t)g->values.at[0];
    *weight -= g->values.size > 1 ? (int64_t)g->values.at[1] : 0;
    return INQ_OK;
}

static inq_status descend(link_search *s, size_t begin, size_t end, int64_t weight)
{
    if (weight < 0 || (weight > 0 && begin == end))
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the counts fit no graph: they leave a weight of %" PRId64
                        " between '%.200s' and %s",
                        weight, inq_names_at(s->g->names, s->vertex),
                        inq_graph_mention(s->g, s->leaders.at + begin, end - begin).text);
    if (weight == 0)
        return INQ_OK;
    if (end - begin == 1)
        return INQ_PUSH(s->found, (inq_edge){s->vertex, s->leaders.at[begin], (double)weight});
    const size_t middle = begin + (end - begin) / 2;
    int64_t first;
    INQ_TRY(weigh_links(s, begin, middle, &first));
    INQ_TRY(descend(s, begin, middle, first));
    return descend(s, middle, end, weight - first);
}

static inq_status search_range(link_search *s, size_t begin, size_t end)
{
    int64_t weight;
    INQ_TRY(weigh_links(s, begin, end, &weight));
    if (weight > 0 && s->loop == 0 && !s->g->options->simple) {
        double loop;
        INQ_TRY(inq_graph_ask_pair(s->g, s->vertex, s->vertex, &loop));
        s->loop = (int64_t)loop;
        weight -= s->loop;
    }
    return descend(s, begin, end, weight);
}

static inq_status find_links(link_search *s, uint32_t vertex)
{
    s->vertex = vertex;
    s->loop = 0;
    s->found.size = 0;
    s->g->queries.done = (double)vertex / s->g->size;
    if (!inq_graph_is_limited(s->g))
        return search_range(s, 0, s->leaders.size);

    /* The leaders are all vertices, and the earlier ones have had their turn. */
    const size_t size = s->leaders.size, step = s->g->most - 1;
    for (size_t begin = vertex / step * step; begin < size; begin += step)
        INQ_TRY(search_range(s, begin, INQ_MIN(begin + step, size)));
    return INQ_OK;
}

inq_status inq_learn_by_search(inq_graph_learner *g, inq_edge_list *edges)
{
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find alone = {0};
    INQ_AUTO_CLEAR(clear_search) link_search s = {g, &alone};
    INQ_TRY(inq_union_find_init(&alone, g->size));
    INQ_TRY(INQ_APPEND(s.leaders, alone.leader, g->size));
    for (uint32_t v = 0; v < g->size; v++) {
        INQ_TRY(find_links(&s, v));
        INQ_TRY(INQ_PUSH(*edges, (inq_edge){v, v, (double)s.loop}));
        for (size_t i = 0; i < s.found.size; i++)
            if (s.found.at[i].second > v)
                INQ_TRY(INQ_PUSH(*edges, s.found.at[i]));
    }
    return inq_check_counts(g, edges);
}

/* Merges the vertex with the components that it touches, which `found` lists in order. */
static inq_status join_found(link_search *s, inq_union_find *components, int64_t *inner)
{
    int64_t total = s->loop;
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < s->leaders.size; i++) {
        const uint32_t leader = s->leaders.at[i];
        if (next < s->found.size && s->found.at[next].second == leader) {
            const int64_t added = inner[leader] + (int64_t)s->found.at[next].weight;
            const inq_merge merge = {leader, s->vertex, s->loop + added, .opens = next == 0};
            INQ_TRY(INQ_PUSH(s->merges, merge));
            total += added;
            next++;
            inq_union_find_join(components, leader, s->vertex);
        } else {
            s->leaders.at[kept++] = leader;
        }
    }
    s->leaders.size = kept;
    inner[components->leader[s->vertex]] = total;
    return INQ_PUSH(s->leaders, components->leader[s->vertex]);
}

inq_status inq_partition_by_search(inq_graph_learner *g, inq_union_find *components)
{
    if (inq_graph_is_limited(g)) /* a component would outgrow a question */
        return inq_partition_by_graph(g, inq_learn_by_search, components);
    INQ_AUTO int64_t *inner = NULL;
    INQ_TRY(INQ_NEW(inner, g->size));
    INQ_AUTO_CLEAR(clear_search) link_search s = {g, components, inner};
    INQ_TRY(INQ_RESERVE(s.leaders, g->size));
    for (uint32_t v = 0; v < g->size; v++) {
        INQ_TRY(find_links(&s, v));
        INQ_TRY(join_found(&s, components, inner));
    }
    return inq_check_component_counts(g, components, inner, &s.merges);
}
