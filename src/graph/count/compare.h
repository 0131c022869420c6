/* Comparing a map with the hidden graph by counts. */
#ifndef INQ_GRAPH_COUNT_COMPARE_H
#define INQ_GRAPH_COUNT_COMPARE_H

#include "graph/comparison.h"

INQ_MUST_CHECK inq_status inq_compare_by_counts(inq_graph_comparison *comparison);

#endif
