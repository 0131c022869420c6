/* Aligns two genes by the proteins that they code for. */
#pragma once

#include "tree/unaligned/aligner.h"
#include "tree/unaligned/frames.h"

/* Set the aligner's `scoring` and leave the rest zero. It keeps its memory from pair to pair. */
typedef struct {
    inq_aligner proteins;
    INQ_ARRAY(uint8_t) residues;
} inq_codon_aligner;

/* Gives `genes` a path of whole codons, after inq_aligner_anchor(). It stays empty if they are
 * close enough to align as bases, if a frame is not open, if an anchor contradicts the frames, or
 * if the proteins are no more alike than chance. The frames must not be reversed. */
INQ_MUST_CHECK inq_status inq_align_codons(inq_codon_aligner *aligner, inq_aligner *genes,
                                           inq_frame a, inq_frame b);
void inq_codon_aligner_clear(inq_codon_aligner *aligner);
