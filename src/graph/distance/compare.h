/* Comparing a map with the hidden graph by hop counts. */
#pragma once

#include "graph/comparison.h"

INQ_MUST_CHECK inq_status inq_compare_by_distances(inq_graph_comparison *comparison);
