/* The inside of a graph, and breadth-first search. */
#pragma once

#include <inquest/graph.h>

#include "base/union_find.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_graph, inq_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_partition, inq_partition_free)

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

/* Takes the pairs of weight 0 off the list. */
void inq_edge_list_drop_zeros(inq_edge_list *pairs);

/* A graph of the pairs whose weight is not 0. The others are taken off the list. */
INQ_MUST_CHECK inq_status inq_graph_from_weights(const inq_names *vertices, inq_edge_list *pairs,
                                                 inq_graph **graph);

/* Merges the components of each edge's ends. */
void inq_graph_join_ends(const inq_edge_list *edges, inq_union_find *components);

INQ_MUST_CHECK inq_status inq_partition_from_sets(const inq_names *vertices,
                                                  const inq_union_find *components,
                                                  inq_partition **partition);

/* Null if no edge has these ends. */
inq_edge *inq_graph_find_edge(const inq_graph *graph, inq_edge ends);

/* The number of neighbours. */
static inline size_t inq_graph_degree(const inq_graph *graph, uint32_t vertex)
{
    return graph->starts[vertex + 1] - graph->starts[vertex];
}

/* Whether some weight is not 1. */
bool inq_graph_is_weighted(const inq_graph *graph);

/* The total weight among a set of vertices. */
double inq_graph_count(const inq_graph *graph, const uint64_t *set);

/* Unless the graph is a tree, fails with `failure` and names a cycle, or two vertices that no path
 * joins. The message begins with `subject`. */
INQ_MUST_CHECK inq_status inq_graph_require_tree(const inq_graph *graph, inq_status failure,
                                                 const char *subject);

/* A breadth-first search, whose memory serves for one origin after another. */
typedef struct {
    uint32_t *order; /* the vertices reached, nearest first */
    uint32_t size;
    uint32_t *hops;   /* INQ_NONE if not reached */
    uint32_t *parent; /* the next vertex towards the origin */
} inq_bfs;

INQ_MUST_CHECK inq_status inq_bfs_init(inq_bfs *bfs, uint32_t vertices);
void inq_bfs_clear(inq_bfs *bfs);
void inq_bfs_from(inq_bfs *bfs, const inq_graph *graph, uint32_t origin);

/* The hops to `vertex`, as a distance question would give them. */
double inq_bfs_distance(const inq_bfs *bfs, uint32_t vertex);
