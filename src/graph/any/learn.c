/* An edge is a conflict of two items, so edge detection is the job of that learner. */
#include "graph/methods.h"

#include <inquest/conflicts.h>

static inq_status learn(inq_probe *probe, inq_conflicts_options options, inq_edge_list *edges)
{
    options.graph = true;
    inq_conflicts *found = NULL;
    inq_plan plan = *probe->plan;
    plan.reliable = true;
    inq_status status = inq_conflicts_learn(probe->oracle, probe->names, &options, &plan, &found);
    for (uint32_t i = 0; found && i < inq_conflicts_size(found); i++) {
        size_t size;
        const uint32_t *ends = inq_conflicts_at(found, i, &size);
        if (size != 2)
            INQ_CHECK(INQ_FAIL(INQ_CONTRADICTION, "any %s was answered 'yes', but holds no edge",
                               inq_probe_mention(probe, ends, size).text));
        if (INQ_PUSH(*edges, (inq_edge){ends[0], ends[1], 1}) != INQ_OK)
            INQ_CHECK(INQ_NO_MEMORY);
    }
done:
    inq_conflicts_free(found);
    return status;
}

inq_status inq_learn_by_detection(inq_probe *probe, const inq_graph *known, inq_edge_list *edges)
{
    uint32_t *ends;
    INQ_TRY(INQ_NEW(ends, 2 * known->edges.size));
    for (size_t i = 0; i < known->edges.size; i++) {
        ends[2 * i] = known->edges.at[i].first;
        ends[2 * i + 1] = known->edges.at[i].second;
    }
    const inq_conflicts_options options = {.expected = ends, .expected_pairs = known->edges.size};
    const inq_status status = learn(probe, options, edges);
    inq_free(ends);
    return status;
}

inq_status inq_learn_by_even_odds(inq_probe *probe, inq_edge_list *edges)
{
    return learn(probe, (inq_conflicts_options){INQ_CONFLICTS_WEIGHTED}, edges);
}

inq_status inq_learn_by_colouring(inq_probe *probe, inq_edge_list *edges)
{
    return learn(probe, (inq_conflicts_options){INQ_CONFLICTS_ANGLUIN_CHEN}, edges);
}
