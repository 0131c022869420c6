/* Pools: sets of vertices that fit into a question. */
#pragma once

#include "graph/learner.h"

/* All zeros is an empty list. */
typedef struct {
    inq_indices vertices;
    INQ_ARRAY(size_t) ends;
} inq_vertex_pools;

void inq_vertex_pools_clear(inq_vertex_pools *pools);
INQ_MUST_CHECK inq_status inq_vertex_pools_add(inq_vertex_pools *pools, const uint32_t *vertices,
                                               size_t size);

/* Borrowed. */
static inline inq_indices inq_vertex_pools_at(const inq_vertex_pools *pools, size_t index)
{
    const size_t start = index ? pools->ends.at[index - 1] : 0;
    return (inq_indices){pools->vertices.at + start, pools->ends.at[index] - start};
}

static inline void inq_graph_form_pool(inq_graph_learner *g, const inq_vertex_pools *pools,
                                       size_t index)
{
    const inq_indices pool = inq_vertex_pools_at(pools, index);
    inq_graph_form(g, pool.at, pool.size);
}

/* Adds pools that between them hold every pair, in an arrangement that is new each time. For n
 * vertices and pools of N, they are somewhat more than the least possible, about (n / N)^2. */
INQ_MUST_CHECK inq_status inq_vertex_pools_cover(inq_vertex_pools *pools, inq_graph_learner *g);
