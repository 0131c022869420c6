/* The algorithms behind inq_graph_learn(), inq_partition_learn() and inq_graph_verify(). Each is
 * given at least one vertex, and leaves what it has found in its output even when it fails. */
#ifndef INQ_GRAPH_METHODS_H
#define INQ_GRAPH_METHODS_H

#include "base/union_find.h"
#include "graph/probe.h"

/* ---- Graphs ---- */

typedef inq_status inq_graph_method(inq_probe *probe, inq_edge_list *edges);

inq_graph_method inq_learn_by_weighing, inq_learn_by_search;
inq_graph_method inq_learn_by_landmarks, inq_learn_by_insertion, inq_learn_by_longest_path;
inq_graph_method inq_learn_by_even_odds, inq_learn_by_colouring;

/* inq_learn_by_even_odds() with an old map for a start. */
inq_status inq_learn_by_detection(inq_probe *probe, const inq_graph *known, inq_edge_list *edges);

/* Binary search by edge detection. The vertices hold an edge, together with `extra` unless that is
 * INQ_NONE; finds the position of the first with which they do. */
inq_status inq_detect_first(inq_probe *probe, const uint32_t *vertices, size_t size, uint32_t extra,
                            size_t *position);

/* INQ_CONTRADICTION unless each answer, a pair with its distance for a weight, counts hops along
 * `edges`. Answers with the same first vertex should come together. */
inq_status inq_check_hops(const inq_probe *probe, const inq_edge_list *answers,
                          const inq_edge_list *edges);

/* A few fresh questions, whose answers `graph` must predict. */
inq_status inq_spot_check(inq_probe *probe, const inq_graph *graph);

/* Unless the graph is a tree, fails with `failure` and names a cycle, or two vertices that no path
 * joins. The message begins with `subject`. */
inq_status inq_graph_require_tree(const inq_graph *graph, inq_status failure, const char *subject);

/* ---- Partitions, with their spot checks ---- */

typedef inq_status inq_partition_method(inq_probe *probe, inq_union_find *pieces);

inq_partition_method inq_part_by_contraction, inq_part_by_search;
inq_partition_method inq_part_by_shuffling, inq_part_by_representatives;
inq_partition_method inq_part_by_classes, inq_part_by_graph;

/* Asks for a few random unions of pieces, whose weights are `inner` at their leaders. */
inq_status inq_spot_check_counts(inq_probe *probe, const inq_union_find *pieces,
                                 const int64_t *inner);

/* ---- Differences from a map ---- */

typedef struct {
    inq_probe *probe;
    bool mends;     /* go on after a difference, and correct the map until none is left */
    inq_graph *map; /* a copy, which the caller releases */
    bool tree;      /* the hidden graph is promised to be one */
    double error;
    double tolerance; /* of lengths */
    inq_graph_verdict verdict;
} inq_audit;

typedef inq_status inq_audit_method(inq_audit *audit);

inq_audit_method inq_audit_by_counts, inq_audit_by_distances, inq_audit_by_detection;

/* Asks each edge of the map by itself, under any or distance. */
inq_audit_method inq_audit_edges;

/* Records that a question about this pair came out otherwise than the map has it. */
void inq_audit_witness(inq_audit *audit, uint32_t a, uint32_t b, double expected, double found);

/* Makes these edges the map, except those of weight 0. */
inq_status inq_audit_replace(inq_audit *audit, inq_edge_list *edges);

/* Gives one edge of the map another weight. */
inq_status inq_audit_mend(inq_audit *audit, inq_edge edge);

/* Whether an audit that does not mend has its result. */
static inline bool inq_audit_is_over(const inq_audit *audit)
{
    return audit->verdict.differs && !audit->mends;
}

/* Makes `graph` the map, as far as the probe's kind of question can see it. */
inq_status inq_audit_prepare(inq_audit *audit, const inq_graph *graph,
                             const inq_graph_options *options);

#endif
