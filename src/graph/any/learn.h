/* Learning by edge detection. Each method ends with its own checks. */
#pragma once

#include "graph/checks.h"

inq_graph_method inq_learn_by_even_odds, inq_learn_by_colouring;
inq_partition_method inq_partition_by_classes;

/* inq_learn_by_even_odds() with an old map for a start. */
INQ_MUST_CHECK inq_status inq_learn_by_detection(inq_graph_learner *g, const inq_graph *known,
                                                 inq_edge_list *edges);

/* Binary search. The vertices hold an edge, together with `extra` unless that is INQ_NONE; finds
 * the position of the first with which they do. */
INQ_MUST_CHECK inq_status inq_detect_first(inq_graph_learner *g, const uint32_t *vertices,
                                           size_t size, uint32_t extra, size_t *position);

/* `positives` lists sets that were answered yes, each ended by INQ_NONE. `known` is the map that
 * the run started from, or null. */
INQ_MUST_CHECK inq_status inq_check_detection(inq_graph_learner *g, const inq_edge_list *edges,
                                              const inq_indices *positives, const inq_graph *known);
