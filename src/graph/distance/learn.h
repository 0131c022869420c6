/* Learning by distances. Each method ends with its own checks. */
#pragma once

#include "graph/checks.h"

inq_graph_method inq_learn_by_landmarks, inq_learn_by_insertion, inq_learn_by_longest_path;
inq_partition_method inq_partition_by_shuffling, inq_partition_by_representatives;

/* INQ_CONTRADICTION unless every distance asked counts hops along `edges`. Then repeats those that
 * are the only witness of some pair. No pair may have been asked twice, and those with the same
 * first vertex should come together. */
INQ_MUST_CHECK inq_status inq_check_hops(inq_graph_learner *g, const inq_edge_list *edges);

/* The same for a map that was brought up to date with so many changes, each of them confirmed. */
INQ_MUST_CHECK inq_status inq_check_updated_hops(inq_graph_learner *g, const inq_graph *map,
                                                 size_t changes);

/* For qsort(): by weight, and then by the second end. */
int inq_distance_compare(const void *left, const void *right);
