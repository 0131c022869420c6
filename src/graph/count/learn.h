/* Learning by counts. Each method ends with its own checks. */
#pragma once

#include "graph/learner.h"

inq_graph_method inq_learn_by_weighing, inq_learn_by_search;
inq_partition_method inq_partition_by_contraction, inq_partition_by_search;
