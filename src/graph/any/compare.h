/* Comparing a map with the hidden graph by edge detection. */
#ifndef INQ_GRAPH_ANY_COMPARE_H
#define INQ_GRAPH_ANY_COMPARE_H

#include "graph/comparison.h"

INQ_MUST_CHECK inq_status inq_compare_by_detection(inq_graph_comparison *comparison);

#endif
