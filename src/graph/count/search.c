/* Reyzin and Srivastava's binary searches: Proposition 9 finds the neighbours of each vertex, and
 * Theorem 8 the components that each new vertex joins.
 *
 * The weight between a vertex and a set is the difference of two counts, with the vertex and
 * without. We depart from the paper in three ways that only save questions: the second half's
 * weight comes by subtraction, one descent finds all neighbours, and the halves repeat from one
 * vertex to the next, so that a cache answers many counts. Theorem 8 needs no count without the
 * vertex at all, since the weight of each component is known. */
#include "graph/methods.h"

#include <inttypes.h>

typedef struct {
    inq_probe *probe;
    const inq_union_find *pieces;
    const int64_t *inner; /* at each leader; null if the pieces may have edges between them */
    inq_indices leaders;  /* of the pieces to search */
    uint32_t vertex;
    int64_t loop;
    inq_edge_list found; /* from the vertex to leaders */
} search;

/* Forms the union of some pieces, without the vertex, and returns their known weight. */
static int64_t add_pieces(const search *s, size_t begin, size_t end)
{
    int64_t inner = 0;
    for (size_t i = begin; i < end; i++) {
        uint32_t v = s->leaders.at[i];
        inner += s->inner ? s->inner[v] : 0;
        for (uint32_t left = s->pieces->size[v]; left > 0; left--, v = s->pieces->next[v])
            inq_bits_add(s->probe->set, v);
    }
    inq_bits_remove(s->probe->set, s->vertex);
    return inner;
}

static inq_status weigh_links(search *s, size_t begin, size_t end, int64_t *weight)
{
    inq_probe *probe = s->probe;
    *weight = -add_pieces(s, begin, end) - s->loop;
    const bool empty = inq_bits_next(probe->set, probe->words, 0) == INQ_NONE;
    inq_bits_add(probe->set, s->vertex);
    INQ_TRY(inq_probe_queue(probe));
    if (!s->inner && !empty) {
        add_pieces(s, begin, end);
        INQ_TRY(inq_probe_queue(probe));
    }
    INQ_TRY(inq_probe_wait(probe));
    *weight += (int64_t)probe->values.at[0];
    *weight -= probe->values.size > 1 ? (int64_t)probe->values.at[1] : 0;
    return INQ_OK;
}

static inq_status descend(search *s, size_t begin, size_t end, int64_t weight)
{
    if (weight < 0 || (weight > 0 && begin == end))
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the counts fit no graph: they leave a weight of %" PRId64
                        " between '%.200s' and %s",
                        weight, inq_names_at(s->probe->names, s->vertex),
                        inq_probe_mention(s->probe, s->leaders.at + begin, end - begin).text);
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

static inq_status find_links(search *s, uint32_t vertex)
{
    s->vertex = vertex;
    s->loop = 0;
    s->found.size = 0;
    s->probe->done = (double)vertex / s->probe->size;
    int64_t weight;
    INQ_TRY(weigh_links(s, 0, s->leaders.size, &weight));
    if (weight > 0 && !s->probe->simple) {
        double loop;
        INQ_TRY(inq_probe_ask_pair(s->probe, vertex, vertex, &loop));
        s->loop = (int64_t)loop;
    }
    return descend(s, 0, s->leaders.size, weight - s->loop);
}

inq_status inq_learn_by_search(inq_probe *probe, inq_edge_list *edges)
{
    inq_status status;
    inq_union_find alone;
    search s = {probe, &alone};
    INQ_CHECK(inq_union_find_init(&alone, probe->size));
    INQ_CHECK(INQ_APPEND(s.leaders, alone.leader, probe->size));
    for (uint32_t v = 0; v < probe->size; v++) {
        INQ_CHECK(find_links(&s, v));
        INQ_CHECK(INQ_PUSH(*edges, (inq_edge){v, v, (double)s.loop}));
        for (size_t i = 0; i < s.found.size; i++)
            if (s.found.at[i].second > v)
                INQ_CHECK(INQ_PUSH(*edges, s.found.at[i]));
    }
done:
    inq_union_find_clear(&alone);
    inq_free(s.leaders.at);
    inq_free(s.found.at);
    return status;
}

/* Merges the vertex with the pieces that it was found to touch, which `found` lists in order. */
static inq_status join_found(search *s, inq_union_find *pieces, int64_t *inner)
{
    int64_t total = s->loop;
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < s->leaders.size; i++) {
        const uint32_t leader = s->leaders.at[i];
        if (next < s->found.size && s->found.at[next].second == leader) {
            total += inner[leader] + (int64_t)s->found.at[next++].weight;
            inq_union_find_join(pieces, leader, s->vertex);
        } else {
            s->leaders.at[kept++] = leader;
        }
    }
    s->leaders.size = kept;
    inner[pieces->leader[s->vertex]] = total;
    return INQ_PUSH(s->leaders, pieces->leader[s->vertex]);
}

inq_status inq_part_by_search(inq_probe *probe, inq_union_find *pieces)
{
    inq_status status;
    int64_t *inner;
    INQ_TRY(INQ_NEW(inner, probe->size));
    search s = {probe, pieces, inner};
    INQ_CHECK(INQ_RESERVE(s.leaders, probe->size));
    for (uint32_t v = 0; v < probe->size; v++) {
        INQ_CHECK(find_links(&s, v));
        INQ_CHECK(join_found(&s, pieces, inner));
    }
    status = inq_spot_check_counts(probe, pieces, inner);
done:
    inq_free(s.leaders.at);
    inq_free(s.found.at);
    inq_free(inner);
    return status;
}
