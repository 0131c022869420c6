/* A vertex's degree is what the count of all vertices loses without it. */
#include "graph/count/learn.h"

static inq_status ask_all_but_each(inq_graph_learner *g)
{
    for (uint32_t i = 0; i <= g->size; i++) {
        for (uint32_t v = 0; v < g->size; v++)
            if (v + 1 != i)
                inq_bits_add(g->set, v);
        g->queries.done = (double)i / g->size;
        INQ_TRY(inq_graph_queue(g));
    }
    return inq_graph_wait(g);
}

static inq_status subtract(const inq_graph_learner *g, int64_t *degrees)
{
    const double *counts = g->values.at;
    uint64_t sum = 0;
    for (uint32_t v = 0; v + 1 < g->values.size; v++) {
        if (counts[v + 1] > counts[0])
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the count of all vertices is %.0f, but without '%.200s' it is %.0f",
                            counts[0], inq_names_at(g->names, v), counts[v + 1]);
        degrees[v] = (int64_t)(counts[0] - counts[v + 1]);
        sum += (uint64_t)degrees[v];
    }
    if (g->values.size > g->size && sum != 2 * (uint64_t)counts[0])
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the count of all vertices is %.0f, but the degrees add up to %.0f and not "
                        "to twice that; no graph without loops does so",
                        counts[0], (double)sum);
    return INQ_OK;
}

/* The sum of the degrees shows one wrong count, but not two that cancel. For any set, the degrees
 * inside it less those outside are twice its count less that of the rest. */
static inq_status check_halves(inq_graph_learner *g, const int64_t *degrees)
{
    const uint32_t splits = inq_split_count(g->size);
    for (uint32_t i = 0; i < 2 * splits; i++) {
        for (uint32_t v = 0; v < g->size; v++)
            if (inq_split_side(v, i / 2) == i % 2)
                inq_bits_add(g->set, v);
        INQ_TRY(inq_graph_queue(g));
    }
    INQ_TRY(inq_checks_finish(g));
    for (size_t split = 0; split < splits; split++) {
        double excess = 2 * (g->values.at[2 * split + 1] - g->values.at[2 * split]);
        for (uint32_t v = 0; v < g->size; v++)
            excess -= (double)(inq_split_side(v, split) ? degrees[v] : -degrees[v]);
        if (excess != 0)
            return INQ_FAIL(INQ_CONTRADICTION, "the counts of two halves of the vertices do not "
                                               "fit their degrees; no graph without loops does so");
    }
    return INQ_OK;
}

static inq_status learn(inq_graph_learner *g, void *context)
{
    int64_t *degrees = context;
    for (uint32_t v = 0; v < g->size; v++)
        degrees[v] = g->size == 1 ? 0 : -1;
    if (g->size < 2)
        return INQ_OK;
    const inq_status status = ask_all_but_each(g);
    if (inq_has_result(status))
        INQ_TRY(subtract(g, degrees));
    return status == INQ_OK && !g->queries.plan->reliable ? check_halves(g, degrees) : status;
}

inq_status inq_graph_learn_degrees(inq_oracle *oracle, const inq_names *vertices,
                                   const inq_plan *plan, int64_t *degrees)
{
    return inq_graph_run(oracle, vertices, &(inq_graph_options){INQ_ASK_COUNT}, plan, learn,
                         degrees);
}
