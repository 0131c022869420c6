/* Comparing a map with the hidden graph by counts. */
#pragma once

#include "graph/comparison.h"

INQ_MUST_CHECK inq_status inq_compare_by_counts(inq_graph_comparison *comparison);
