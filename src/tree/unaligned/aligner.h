/* Aligns two sequences where they are related, on whichever strand they are. */
#pragma once

#include "tree/unaligned/anchors.h"
#include "tree/unaligned/gotoh.h"

/* Set `scoring` and leave the rest zero. It keeps its memory from pair to pair. */
typedef struct {
    const inq_scoring *scoring;
    inq_codes a, b;   /* of the last pair */
    bool is_reversed; /* `b` is now the reverse complement */
    inq_path path;    /* empty if they are no more alike than chance */

    inq_anchors anchors, other_anchors;
    inq_gotoh gotoh;
    INQ_ARRAY(uint8_t) reversed;
} inq_aligner;

/* Both of the next two steps. */
INQ_MUST_CHECK inq_status inq_aligner_align(inq_aligner *aligner, inq_codes a, inq_codes b);

/* Chooses the strand, finds `anchors`, and leaves `path` empty. */
INQ_MUST_CHECK inq_status inq_aligner_anchor(inq_aligner *aligner, inq_codes a, inq_codes b);

/* Finds `path`. */
INQ_MUST_CHECK inq_status inq_aligner_complete(inq_aligner *aligner);

/* Aligns the last pair from end to end, on the given strands, if that scores above 0. */
INQ_MUST_CHECK inq_status inq_aligner_align_whole(inq_aligner *aligner);
void inq_aligner_clear(inq_aligner *aligner);
