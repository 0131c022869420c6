/* The inside of a graph, and walks through it. */
#ifndef INQ_GRAPH_GRAPH_H
#define INQ_GRAPH_GRAPH_H

#include <inquest/graph.h>

#include "base/union_find.h"

typedef INQ_ARRAY(inq_edge) inq_edge_list;

struct inq_graph {
    inq_names *vertices;
    uint32_t size;
    inq_edge_list edges;
    size_t *own;          /* edges.at[own[v]] up to own[v + 1] are those whose first end is v */
    size_t *starts;       /* neighbours[starts[v]] up to starts[v + 1] are those of v */
    uint32_t *neighbours; /* loops are left out */
};

/* For qsort(): by the first end, and then by the second. */
int inq_edge_compare(const void *left, const void *right);

/* A graph of the pairs whose weight is not 0. The others are taken off the list. */
INQ_MUST_CHECK inq_status inq_graph_from_weights(const inq_names *vertices, inq_edge_list *pairs,
                                                 inq_graph **graph);

INQ_MUST_CHECK inq_status inq_partition_from_pieces(const inq_names *vertices,
                                                    const inq_union_find *pieces,
                                                    inq_partition **partition);

/* The number of neighbours. */
static inline size_t inq_graph_degree(const inq_graph *graph, uint32_t vertex)
{
    return graph->starts[vertex + 1] - graph->starts[vertex];
}

/* Whether some weight is not 1. */
bool inq_graph_is_weighted(const inq_graph *graph);

/* The total weight among a set of vertices. */
double inq_graph_count(const inq_graph *graph, const uint64_t *set);

/* A breadth-first walk, whose memory serves for one origin after another. */
typedef struct {
    uint32_t *order; /* the vertices reached, nearest first */
    uint32_t size;
    uint32_t *hops;   /* INQ_NONE if not reached */
    uint32_t *parent; /* the next vertex towards the origin */
} inq_walk;

INQ_MUST_CHECK inq_status inq_walk_init(inq_walk *walk, uint32_t vertices);
void inq_walk_clear(inq_walk *walk);
void inq_walk_from(inq_walk *walk, const inq_graph *graph, uint32_t origin);

/* The hops to `vertex`, as a distance question would give them. */
double inq_walk_distance(const inq_walk *walk, uint32_t vertex);

#endif
