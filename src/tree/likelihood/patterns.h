/* The distinct columns of an alignment, a byte for each state. Here they are called sites. */
#pragma once

#include "base/memory.h"
#include "tree/alignment/alignment.h"
#include "tree/likelihood/kernels.h"

/* All zeros is empty. */
typedef struct {
    uint32_t sequences;
    size_t size;     /* the sites, without those that hold only gaps */
    size_t width;    /* the same, padded to whole blocks with unknown states of weight 0 */
    uint8_t *states; /* sequence after sequence */
    double *weights; /* how many columns each site stands for */
} inq_patterns;

INQ_MUST_CHECK inq_status inq_patterns_set(inq_patterns *patterns, const inq_alignment *alignment);
void inq_patterns_clear(inq_patterns *patterns);

static inline uint8_t *inq_patterns_sequence(const inq_patterns *patterns, uint32_t sequence)
{
    return patterns->states + sequence * patterns->width;
}

/* How often each state occurs in the alignment, the unknown one last. */
void inq_patterns_count(const inq_patterns *patterns, double counts[INQ_UNKNOWN_STATE + 1]);

/* Site i becomes the one that was order[i]. */
INQ_MUST_CHECK inq_status inq_patterns_reorder(inq_patterns *patterns, const uint32_t *order);

/* For each sequence, the first that equals it. */
INQ_MUST_CHECK inq_status inq_patterns_find_equals(const inq_patterns *patterns, uint32_t *first);
