/* The two hot loops of sketching, in vector code for each processor. All give the same results. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    INQ_KERNEL_KMERS = 2048, /* the most in one call, whose hashes stay in the first cache */
    INQ_KERNEL_SLACK = 16,   /* letters that may be read past the last */
    INQ_BIN_SHIFT = 49       /* a hash's top bits are its bin */
};

typedef struct {
    uint32_t equal, empty; /* bins; those that are empty in both count as equal too */
} inq_bin_counts;

typedef struct {
    /* Lowers each bin of `least` to the least hash among `count` k-mers, on whichever strand sorts
     * first. The letters are A, C, G, T and U of either case. */
    void (*sample)(const char *letters, size_t count, uint32_t k, uint64_t *least);

    /* `bins` is a multiple of 32, and at most 2^16. */
    inq_bin_counts (*compare)(const uint16_t *a, const uint16_t *b, size_t bins);
} inq_kernels;

/* Those that this processor can run, from the fastest at rank 0. Null past the last. */
const inq_kernels *inq_kernels_at(size_t rank);
