/* Only the pair itself can confirm an edge. The other pairs are covered by sets that hold none of
 * the map's edges. A set that does hold an edge is narrowed down by two binary searches over its
 * prefixes. */
#include "graph/any/compare.h"

#include "graph/any/cover.h"
#include "graph/any/learn.h"

typedef struct {
    inq_graph_comparison *comparison;
    inq_graph_learner *g;
    inq_pair_cover cover;
    inq_indices sets;         /* those of the round at hand, one after another */
    INQ_ARRAY(size_t) starts; /* of each set, and the end of the last */
} detection_check;

static inq_status narrow(detection_check *c, const uint32_t *set, size_t size)
{
    size_t last, other = 0;
    INQ_TRY(inq_detect_first(c->g, set, size, INQ_NONE, &last));
    INQ_TRY(inq_detect_first(c->g, set, last, set[last], &other));
    double found;
    INQ_TRY(inq_graph_ask_pair(c->g, set[other], set[last], &found));
    if (found == 0)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "any %s was answered 'yes', but the pair that this leads to, %s, 'no'",
                        inq_graph_mention(c->g, set, size).text,
                        inq_graph_mention(c->g, (uint32_t[]){set[other], set[last]}, 2).text);
    return inq_comparison_witness(c->comparison, (inq_edge){set[other], set[last], 1}, 0);
}

static inq_status ask_round(detection_check *c)
{
    c->g->queries.done = inq_pairs_progress(&c->cover.uncovered);
    c->sets.size = 0;
    INQ_TRY(INQ_RESIZE(c->starts, 1));
    while (c->starts.size <= inq_queries_round(&c->g->queries) && c->cover.uncovered.total > 0) {
        INQ_TRY(inq_pair_cover_next(&c->cover, &c->sets));
        INQ_TRY(INQ_PUSH(c->starts, c->sets.size));
        INQ_TRY(inq_graph_queue(c->g));
    }
    INQ_TRY(inq_graph_wait(c->g));
    for (size_t i = 0; i < c->g->values.size; i++) {
        if (c->g->values.at[i] == 0)
            continue;
        inq_comparison_suspect(c->comparison);
        return narrow(c, c->sets.at + c->starts.at[i], c->starts.at[i + 1] - c->starts.at[i]);
    }
    return INQ_OK;
}

inq_status inq_compare_by_detection(inq_graph_comparison *comparison)
{
    inq_status status;
    detection_check c = {comparison, comparison->g};
    INQ_CHECK(inq_pair_cover_init(&c.cover, c.g, comparison->map));

    /* The sets go first: they are few, and a rewired edge shows in them too. */
    while (c.cover.uncovered.total > 0 && !inq_comparison_is_over(comparison))
        INQ_CHECK(ask_round(&c));
    status = inq_compare_edges(comparison);
done:
    inq_pair_cover_clear(&c.cover);
    inq_free(c.sets.at);
    inq_free(c.starts.at);
    return status;
}
