/* The checks of what was learned from counts. */
#ifndef INQ_GRAPH_COUNT_CHECKS_H
#define INQ_GRAPH_COUNT_CHECKS_H

#include "graph/learner.h"

INQ_MUST_CHECK inq_status inq_check_counts(inq_graph_learner *g, const inq_edge_list *edges);

/* A link along which two components were merged. */
typedef struct {
    uint32_t a, b; /* a vertex of each */
    int64_t count; /* of the two together */
    bool opens;    /* the first of a group, whose links all refer to the components before it */
} inq_merge;

typedef INQ_ARRAY(inq_merge) inq_merge_list;

/* The components' weights are `inner` at their leaders. */
INQ_MUST_CHECK inq_status inq_check_component_counts(inq_graph_learner *g,
                                                     const inq_union_find *components,
                                                     const int64_t *inner,
                                                     const inq_merge_list *merges);

/* Puts a vertex's component into the question. */
void inq_graph_form_component(inq_graph_learner *g, const inq_union_find *components,
                              uint32_t vertex);

#endif
