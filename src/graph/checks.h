/* The checks with which a run ends. A learner queues them all, and inq_checks_finish() asks them.
 *
 * Most wrong answers clash with another. The rest are those on which some part of the result rests
 * alone, and only a repeat can tell. A run repeats a small share of them in any case, and more if
 * it has checked so few answers that errors could have gone unnoticed. */
#pragma once

#include "graph/learner.h"

/* How far a result is exposed to wrong answers of one sort. */
typedef struct {
    size_t sole;    /* the answers that it rests on alone */
    size_t harmful; /* as many answers could have been wrong without a clash */
    size_t checked; /* the answers that would have clashed, had they been wrong */
} inq_exposure;

/* How many of the sole answers to repeat. */
size_t inq_checks_repeats(const inq_graph_learner *g, inq_exposure exposure);

/* Queues the set, whose answer is known or implied, to be answered once more. */
INQ_MUST_CHECK inq_status inq_checks_queue_repeat(inq_graph_learner *g, double expected);

/* Does so for enough of these pairs, whose weights are their answers. Reorders them. */
INQ_MUST_CHECK inq_status inq_checks_repeat_pairs(inq_graph_learner *g, inq_edge_list *pairs,
                                                  size_t harmful, size_t checked);

/* Queues a few random questions, whose answers `graph` must predict. */
INQ_MUST_CHECK inq_status inq_checks_sample(inq_graph_learner *g, const inq_graph *graph);

INQ_MUST_CHECK inq_status inq_checks_finish(inq_graph_learner *g);
