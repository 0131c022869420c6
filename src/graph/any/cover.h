/* Sets that hold no edge of a graph, and between them all its other pairs. Each is grown greedily,
 * by the vertex that brings the most pairs that are not yet covered. */
#pragma once

#include "graph/learner.h"
#include "graph/pairs.h"

typedef struct {
    inq_graph_learner *g;
    const inq_graph *graph;
    inq_pairs uncovered;
    uint64_t *allowed;  /* the vertices that may still join the set */
    uint32_t *gain;     /* the uncovered pairs that each would bring */
    inq_indices chosen; /* the vertices of the sets, in the order of their choice */
} inq_pair_cover;

/* Clear the cover even after a failure. */
INQ_MUST_CHECK inq_status inq_pair_cover_init(inq_pair_cover *cover, inq_graph_learner *g,
                                              const inq_graph *graph);
void inq_pair_cover_clear(inq_pair_cover *cover);

/* Forms the next set as the learner's question, and adds it to `chosen`. Some pair must be
 * uncovered. */
INQ_MUST_CHECK inq_status inq_pair_cover_next(inq_pair_cover *cover);
