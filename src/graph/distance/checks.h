/* The checks of a graph that was learned from hop counts. */
#pragma once

#include "graph/learner.h"

/* INQ_CONTRADICTION unless every distance asked counts hops along `edges`. Then repeats those that
 * are the only witness of some pair. No pair may have been asked twice, and those with the same
 * first vertex should come together. */
INQ_MUST_CHECK inq_status inq_check_hops(inq_graph_learner *g, const inq_edge_list *edges);

/* The same for a map that was brought up to date with so many changes, each of them confirmed. */
INQ_MUST_CHECK inq_status inq_check_updated_hops(inq_graph_learner *g, const inq_graph *map,
                                                 size_t changes);

/* For qsort(): by weight, and then by the second end. */
int inq_distance_compare(const void *left, const void *right);
