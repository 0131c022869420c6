/* A fixed sample of a genome's k-mers, and the distance that two samples show. */
#pragma once

#include "base/status.h"
#include "tree/genomes/kernels.h"
#include "tree/genomes/tuning.h"

/* All zeros is none. */
typedef struct {
    uint16_t *tags; /* little-endian, and 0 for an empty bin; release them with inq_free() */
    uint32_t bins;  /* INQ_FEW_BINS or INQ_MANY_BINS */
    uint64_t kmers; /* an estimate of how many distinct ones the genome has */
} inq_sketch;

/* A sketch in the making. */
typedef struct {
    uint32_t k;
    const inq_kernels *kernels;
    uint64_t kmers; /* sampled so far, with repeats */
    size_t size;    /* of the letters that wait */
    char letters[INQ_KERNEL_KMERS + INQ_KERNEL_SLACK];
    uint64_t least[INQ_MANY_BINS];
} inq_sketcher;

void inq_sketcher_begin(inq_sketcher *sketcher, uint32_t k);

/* Takes the A, C, G, T and U of either case with which the string starts, and returns the rest. */
const char *inq_sketcher_add(inq_sketcher *sketcher, const char *text);

/* No k-mer spans a break. */
void inq_sketcher_break(inq_sketcher *sketcher);

INQ_MUST_CHECK inq_status inq_sketcher_finish(inq_sketcher *sketcher, inq_sketch *sketch);

/* The share of all possible k-mers that the genome holds. */
double inq_sketch_fullness(const inq_sketch *sketch, uint32_t k);

/* Substitutions a site, or INFINITY if the two share hardly more than chance would give. */
double inq_sketch_distance(const inq_sketch *a, const inq_sketch *b, uint32_t k);

uint64_t inq_sketch_digest(const inq_sketch *sketch);
