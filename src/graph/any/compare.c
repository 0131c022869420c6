/* Only the pair itself can confirm an edge. The other pairs are covered by sets that hold none of
 * the map's edges. A set that does hold an edge is narrowed down by two binary searches over its
 * prefixes. */
#include "graph/any/cover.h"
#include "graph/any/learn.h"
#include "graph/comparison.h"

static inq_status narrow(inq_graph_comparison *comparison, const uint32_t *set, size_t size)
{
    inq_graph_learner *g = comparison->g;
    size_t last, other = 0;
    INQ_TRY(inq_detect_first(g, set, size, INQ_NONE, &last));
    INQ_TRY(inq_detect_first(g, set, last, set[last], &other));
    double found;
    INQ_TRY(inq_graph_ask_pair(g, set[other], set[last], &found));
    if (found == 0)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "any %s was answered 'yes', but the pair that this leads to, %s, 'no'",
                        inq_graph_mention(g, set, size).text,
                        inq_graph_mention_pair(g, set[other], set[last]).text);
    return inq_comparison_witness(comparison, (inq_edge){set[other], set[last], 1}, 0);
}

static inq_status ask_round(inq_graph_comparison *comparison, inq_pair_cover *cover)
{
    inq_graph_learner *g = comparison->g;
    g->queries.done = inq_pairs_progress(&cover->uncovered);
    cover->chosen.size = 0;
    INQ_AUTO INQ_ARRAY(size_t) starts = {0}; /* of each set in `chosen`, and the end of the last */
    INQ_TRY(INQ_PUSH(starts, 0));
    while (starts.size <= inq_queries_round(&g->queries) && cover->uncovered.total > 0) {
        INQ_TRY(inq_pair_cover_next(cover));
        INQ_TRY(INQ_PUSH(starts, cover->chosen.size));
        INQ_TRY(inq_graph_queue(g));
    }
    INQ_TRY(inq_graph_wait(g));
    for (size_t i = 0; i < g->values.size; i++) {
        if (g->values.at[i] == 0)
            continue;
        inq_comparison_suspect(comparison);
        return narrow(comparison, cover->chosen.at + starts.at[i], starts.at[i + 1] - starts.at[i]);
    }
    return INQ_OK;
}

inq_status inq_compare_by_detection(inq_graph_comparison *comparison)
{
    INQ_AUTO_CLEAR(inq_pair_cover_clear) inq_pair_cover cover = {0};
    INQ_TRY(inq_pair_cover_init(&cover, comparison->g, comparison->map));

    /* The sets go first: they are few, and a rewired edge shows in them too. */
    while (cover.uncovered.total > 0 && !inq_comparison_is_over(comparison))
        INQ_TRY(ask_round(comparison, &cover));
    return inq_compare_edges(comparison);
}
