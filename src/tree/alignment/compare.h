/* The inner loop of a distance between nucleotide sequences. */
#ifndef INQ_TREE_ALIGNMENT_COMPARE_H
#define INQ_TREE_ALIGNMENT_COMPARE_H

#include "tree/alignment/alignment.h"

typedef struct {
    uint64_t shared;        /* columns known in both */
    uint64_t different;     /* of those */
    uint64_t transversions; /* of those */
} inq_comparison;

typedef inq_comparison (*inq_comparer)(const inq_bases *a, const inq_bases *b, size_t blocks);

inq_comparison inq_compare_portably(const inq_bases *a, const inq_bases *b, size_t blocks);

/* The fastest that this processor can run. */
inq_comparer inq_fastest_comparer(void);

#endif
