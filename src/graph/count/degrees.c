/* A vertex's degree is what the count of all vertices loses without it. */
#include "graph/probe.h"

static inq_status ask_all_but_each(inq_probe *probe)
{
    for (uint32_t i = 0; i <= probe->size; i++) {
        for (uint32_t v = 0; v < probe->size; v++)
            if (v + 1 != i)
                inq_bits_add(probe->set, v);
        probe->done = (double)i / probe->size;
        INQ_TRY(inq_probe_queue(probe));
    }
    return inq_probe_wait(probe);
}

static inq_status subtract(const inq_probe *probe, int64_t *degrees)
{
    const double *counts = probe->values.at;
    uint64_t sum = 0;
    for (uint32_t v = 0; v + 1 < probe->values.size; v++) {
        if (counts[v + 1] > counts[0])
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the count of all vertices is %.0f, but without '%.200s' it is %.0f",
                            counts[0], inq_names_at(probe->names, v), counts[v + 1]);
        degrees[v] = (int64_t)(counts[0] - counts[v + 1]);
        sum += (uint64_t)degrees[v];
    }
    if (probe->values.size > probe->size && sum != 2 * (uint64_t)counts[0])
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the count of all vertices is %.0f, but the degrees add up to %.0f and not "
                        "to twice that; no graph without loops does so",
                        counts[0], (double)sum);
    return INQ_OK;
}

inq_status inq_graph_learn_degrees(inq_oracle *oracle, const inq_names *vertices,
                                   const inq_plan *plan, int64_t *degrees)
{
    const uint32_t size = inq_names_size(vertices);
    for (uint32_t v = 0; v < size; v++)
        degrees[v] = size == 1 ? 0 : -1;
    if (size < 2)
        return INQ_OK;
    inq_probe probe;
    inq_status status =
        inq_probe_init(&probe, vertices, oracle, &(inq_graph_options){INQ_ASK_COUNT}, plan);
    if (status == INQ_OK)
        status = ask_all_but_each(&probe);
    if (inq_has_result(status) && subtract(&probe, degrees) != INQ_OK)
        status = INQ_CONTRADICTION;
    inq_probe_clear(&probe);
    return status;
}
