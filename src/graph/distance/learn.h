/* Learning by distances. Each method ends with its own checks. */
#ifndef INQ_GRAPH_DISTANCE_LEARN_H
#define INQ_GRAPH_DISTANCE_LEARN_H

#include "graph/learner.h"

inq_graph_method inq_learn_by_landmarks, inq_learn_by_insertion, inq_learn_by_longest_path;
inq_partition_method inq_partition_by_shuffling, inq_partition_by_representatives;

#endif
