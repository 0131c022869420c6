#ifndef INQ_TREE_ALIGNMENT_PACK_H
#define INQ_TREE_ALIGNMENT_PACK_H

#include "tree/alignment/sequences.h"

/* Fills an empty alignment, which takes over the names. */
INQ_MUST_CHECK inq_status inq_sequences_pack(inq_sequences *sequences, inq_alignment *alignment);

#endif
