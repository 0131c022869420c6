/* Comparing a map with the hidden graph by edge detection. */
#pragma once

#include "graph/comparison.h"

INQ_MUST_CHECK inq_status inq_compare_by_detection(inq_graph_comparison *comparison);
