/* A graph as it is read: its edges in post-order, with leaves by name. It may lie outside the
 * class, which decomposition finds out. */
#pragma once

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
} inq_postfix_step;

/* All zeros is an empty form. */
typedef struct {
    INQ_ARRAY(inq_postfix_step) steps;
    INQ_ARRAY(char) labels;
    inq_indices targets;
    inq_indices marks;
    inq_table leaves; /* each key starts with the name for messages, and its terminating zero */
    uint32_t edges;
    uint32_t failed_at; /* the `where` of the step at which decomposition failed */
} inq_postfix;

void inq_postfix_reset(inq_postfix *postfix); /* keeps most of the memory */
void inq_postfix_clear(inq_postfix *postfix);

/* Stores `prefix` and then `size` bytes, for a step to refer to. */
INQ_MUST_CHECK inq_status inq_postfix_label(inq_postfix *postfix, const char *prefix,
                                            const char *bytes, size_t size, uint32_t *label);

/* Fills in the step's `first`. A bundle has no targets. */
INQ_MUST_CHECK inq_status inq_postfix_add(inq_postfix *postfix, inq_postfix_step step,
                                          const uint32_t *targets);

/* ---- Decomposition into a term ---- */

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
