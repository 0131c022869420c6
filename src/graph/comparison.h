/* Comparing a map with the hidden graph: what the three kinds of question share. */
#pragma once

#include "graph/learner.h"

typedef struct {
    inq_graph_learner *g;
    inq_graph_verdict *verdict;
    bool updates;   /* go on after a difference, and correct the map until none is left */
    inq_graph *map; /* a copy */
    double error;
    double tolerance; /* of lengths */
    size_t differences;

    /* Under distance: stop after so many questions unless 0, and the share of pairs then decided.
     */
    uint64_t most_questions;
    double decided;
} inq_graph_comparison;

/* Makes `graph` the map, as far as the kind of question can see it. */
INQ_MUST_CHECK inq_status inq_comparison_prepare(inq_graph_comparison *comparison,
                                                 const inq_graph *graph);
void inq_comparison_clear(inq_graph_comparison *comparison);

/* The comparison for each kind of question, in compare.c of its folder. */
typedef inq_status inq_comparison_method(inq_graph_comparison *comparison);
inq_comparison_method inq_compare_by_detection, inq_compare_by_counts, inq_compare_by_distances;

/* Asks some pairs, with the expected answers for weights, and sets the weight of those that differ
 * to 0. */
INQ_MUST_CHECK inq_status inq_compare_pairs(inq_graph_comparison *comparison, inq_edge *pairs,
                                            size_t size);

/* Asks each edge of the map by itself, under any or distance. */
INQ_MUST_CHECK inq_status inq_compare_edges(inq_graph_comparison *comparison);

/* Records that a question about a pair came out otherwise than the map has it, once repeats have
 * borne that out. The pair's weight is the answer that came. */
INQ_MUST_CHECK inq_status inq_comparison_witness(inq_graph_comparison *comparison, inq_edge pair,
                                                 double expected);

/* Records that a larger question did. Unless every answer is true, only a witness will count. */
static inline void inq_comparison_suspect(inq_graph_comparison *comparison)
{
    comparison->verdict->differs |= comparison->g->queries.plan->reliable;
}

/* Makes these edges the map, except those of weight 0. */
INQ_MUST_CHECK inq_status inq_comparison_replace(inq_graph_comparison *comparison,
                                                 inq_edge_list *edges);

/* In an update, gives one edge of the map another weight. */
INQ_MUST_CHECK inq_status inq_comparison_update(inq_graph_comparison *comparison, inq_edge edge);

/* Whether a verification has its result. */
static inline bool inq_comparison_is_over(const inq_graph_comparison *comparison)
{
    return comparison->verdict->differs && !comparison->updates;
}
