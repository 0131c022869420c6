/* Segments that two sequences share beyond doubt, so that only the rest needs aligning. */
#pragma once

#include "base/memory.h"
#include "tree/unaligned/scoring.h"

typedef struct {
    inq_segment segment;
    int32_t score;
    int32_t total;    /* of the best chain that ends here */
    int32_t previous; /* in that chain, or -1 */
} inq_anchor;

/* All zeros is empty. It keeps its memory from pair to pair. */
typedef struct {
    INQ_ARRAY(inq_anchor) found;
    INQ_ARRAY(inq_segment) chain; /* in order, or empty if chance explains it */
    int32_t score;                /* of the chain */
    INQ_ARRAY(int32_t) index;     /* by the hash of a seed, its first place in `a` */
} inq_anchors;

INQ_MUST_CHECK inq_status inq_anchors_find(inq_anchors *anchors, const inq_scoring *scoring,
                                           inq_codes a, inq_codes b);
void inq_anchors_clear(inq_anchors *anchors);
