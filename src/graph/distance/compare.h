/* Comparing a map with the hidden graph by hop counts. */
#ifndef INQ_GRAPH_DISTANCE_COMPARE_H
#define INQ_GRAPH_DISTANCE_COMPARE_H

#include "graph/comparison.h"

INQ_MUST_CHECK inq_status inq_compare_by_distances(inq_graph_comparison *comparison);

#endif
