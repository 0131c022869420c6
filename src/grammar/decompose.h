#ifndef INQ_GRAMMAR_DECOMPOSE_H
#define INQ_GRAMMAR_DECOMPOSE_H

#include "grammar/postfix.h"

typedef enum {
    INQ_AS_WRITTEN,

    /* No leaf ever closes, so all must fall into one order, and the marks are ignored. */
    INQ_LEAVES_STAY_OPEN,

    /* Where an edge would report its leaves in another order than that of their numbers, an edge
     * INQ_REORDERING that lists them all goes above its last target, which must be a subgraph. */
    INQ_REORDERED,
} inq_decomposition;

#define INQ_REORDERING "~"

/* INQ_BAD_INPUT, naming the edge and the leaves, if the graph is outside the class. */
INQ_MUST_CHECK inq_status inq_decompose(inq_postfix *postfix, inq_decomposition mode,
                                        inq_algebra *algebra, uint32_t *term);

#endif
