/* A graph on its way to becoming a term: its edges in post-order, with leaves by name. Whether it
 * lies in the class is yet to be seen. */
#ifndef INQ_GRAMMAR_OUTLINE_H
#define INQ_GRAMMAR_OUTLINE_H

#include "base/text.h"
#include "grammar/algebra.h"

/* Among an edge's targets: the root of a graph that earlier steps made. */
#define INQ_SUBGRAPH INQ_NONE

typedef struct {
    inq_operator_kind kind;
    uint32_t label; /* where it starts in `labels` */
    uint32_t size;  /* its targets, or a bundle's members */
    uint32_t first; /* in `targets` */
    uint32_t where; /* for the caller's messages */
} inq_step;

/* All zeros is an empty outline. */
typedef struct {
    INQ_ARRAY(inq_step) steps;
    INQ_ARRAY(char) labels;
    inq_indices targets;
    inq_indices marks;
    inq_table leaves; /* each key starts with the name for messages, and its terminating zero */
    uint32_t edges;
    uint32_t culprit; /* the `where` of the step at which decomposition failed */
} inq_outline;

void inq_outline_reset(inq_outline *outline); /* keeps most of the memory */
void inq_outline_clear(inq_outline *outline);

/* Stores `prefix` and then `size` bytes, for a step to refer to. */
INQ_MUST_CHECK inq_status inq_outline_label(inq_outline *outline, const char *prefix,
                                            const char *bytes, size_t size, uint32_t *label);

/* Fills in the step's `first`. A bundle has no targets. */
INQ_MUST_CHECK inq_status inq_outline_add(inq_outline *outline, inq_step step,
                                          const uint32_t *targets);

typedef enum {
    INQ_AS_WRITTEN,

    /* No leaf ever closes, so all must fall into one order, and the marks are ignored. */
    INQ_LEAVES_STAY_OPEN,

    /* Where leaves would leave an edge in another order than that of their numbers, an edge
     * INQ_STRAIGHTENER that lists them all goes above its last target, which must be a subgraph. */
    INQ_STRAIGHTENED,
} inq_decomposition;

#define INQ_STRAIGHTENER "~"

/* INQ_BAD_INPUT, naming the edge and the leaves, if the graph is outside the class. */
INQ_MUST_CHECK inq_status inq_outline_decompose(inq_outline *outline, inq_decomposition mode,
                                                inq_algebra *algebra, uint32_t *term);

#endif
