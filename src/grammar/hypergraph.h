/* A term evaluated: the marked hypergraph itself, in canonical order. */
#pragma once

#include "grammar/algebra.h"

typedef struct {
    uint32_t term; /* of the edge and all below it; a variable is an edge too */
    uint32_t source;
    uint32_t first, arity; /* in `targets` */
    uint32_t next;         /* the next edge of its bundle, or INQ_NONE */
} inq_hyperedge;

typedef struct {
    uint32_t edge;       /* the first that leaves it, or INQ_NONE at a leaf */
    uint32_t references; /* edges that point at it, and a mark */
} inq_hypernode;

/* Node 0 is the root, and the next `rank` are the marked leaves. Edges are in pre-order. */
typedef struct {
    uint32_t rank;
    INQ_ARRAY(inq_hyperedge) edges;
    INQ_ARRAY(inq_hypernode) nodes;
    inq_indices targets;
} inq_hypergraph;

/* `graph` arrives as all zeros, and needs clearing even after a failure. */
INQ_MUST_CHECK inq_status inq_hypergraph_expand(const inq_algebra *algebra, uint32_t term,
                                                inq_hypergraph *graph);
void inq_hypergraph_clear(inq_hypergraph *graph);

static inline uint32_t inq_hypergraph_target(const inq_hypergraph *graph, uint32_t edge,
                                             uint32_t index)
{
    return graph->targets.at[graph->edges.at[edge].first + index];
}
