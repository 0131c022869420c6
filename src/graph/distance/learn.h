/* Learning by distances. Each method ends with its own checks. */
#pragma once

#include "graph/learner.h"

inq_graph_method inq_learn_by_landmarks, inq_learn_by_insertion, inq_learn_by_longest_path;
inq_partition_method inq_partition_by_shuffling, inq_partition_by_representatives;
