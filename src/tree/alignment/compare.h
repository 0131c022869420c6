/* The inner loops of a distance between sequences. */
#pragma once

#include "tree/alignment/alignment.h"

typedef struct {
    uint64_t shared;        /* columns known in both */
    uint64_t different;     /* of those; for amino acids, the sum of their costs */
    uint64_t transversions; /* of those; for nucleotides only */
} inq_comparison;

/* Of one amino acid for another. Rows are padded to a power of two. */
typedef struct {
    uint8_t of[INQ_AMINO_ACIDS][32];
} inq_costs;

typedef struct {
    inq_comparison (*bases)(const inq_bases *a, const inq_bases *b, size_t blocks);
    inq_comparison (*residues)(const inq_residues *a, const inq_residues *b, size_t blocks,
                               const inq_costs *costs);
} inq_comparer;

/* Compares the columns in which either sequence has a code for two bases, as two copies of a gene
 * each. So every column counts twice, and one base in common is one difference. */
inq_comparison inq_compare_ambiguities(const inq_alignment *alignment, uint32_t a, uint32_t b);

inq_comparer inq_portable_comparer(void);

/* The fastest that this processor can run. */
inq_comparer inq_fastest_comparer(void);
