/* Under edge detection a wrong answer often clashes with nothing, so each edge and each other pair
 * needs a second witness. An edge's witness is a set that holds no other edge and was answered yes.
 */
#pragma once

#include "graph/learner.h"

/* `positives` lists sets that were answered yes, each ended by INQ_NONE. `known` is the map that
 * the run started from, or null. */
INQ_MUST_CHECK inq_status inq_check_detection(inq_graph_learner *g, const inq_edge_list *edges,
                                              const inq_indices *positives, const inq_graph *known);
