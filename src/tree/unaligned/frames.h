/* Genes that code for proteins: their reading frames, and their translation. */
#pragma once

#include "base/memory.h"
#include "tree/unaligned/scoring.h"

typedef struct {
    bool is_open;     /* no stop lies inside it; if false, the rest means nothing */
    bool is_reversed; /* it lies on the other strand */
    uint8_t offset;   /* bases before the first codon, on its strand */
} inq_frame;

/* Gives each of the genes its likeliest frame. Gene i is from `starts[i]` up to `starts[i + 1]`. */
INQ_MUST_CHECK inq_status inq_find_frames(const uint8_t *bases, const size_t *starts,
                                          uint32_t count, inq_frame *frames);

/* Writes the amino acid of each whole codon, or INQ_UNKNOWN for a stop or an ambiguous codon. */
inq_codes inq_translate(inq_codes bases, uint8_t *residues);
