/* The constants of sketching. bench/tree/genomes.py shows the speed, error and reach that they
 * give. Saved sketches rest on the first three, so a change there needs a new version in store.c.
 */
#pragma once

#include "base/tuning.h"

enum {
    INQ_FEW_BINS = 1 << 13,
    INQ_MANY_BINS = 1 << 15,
    INQ_LARGE_GENOME = 1 << 18, /* distinct k-mers, from which hardly one of many bins is empty */

    INQ_DEFAULT_KMER = 21, /* as in mash, so that distances can be compared with its own */
    INQ_SHORTEST_KMER = 9,
    INQ_LONGEST_KMER = 31
};

/* clang-format off */
#define INQ_GENOME_TUNING(X) \
    /* A distance needs so many equal bins beyond chance, and so many deviations of chance more. */ \
    X(double, least_matches, 4) \
    X(double, chance_deviations, 5) \
    X(double, fullest, 0.01)            /* the share of all k-mers that one genome may hold */ \
    /* Files that are no assemblies. These follow from what the files are, not from a benchmark. */ \
    X(double, most_foreign, 0.01)       /* the share of letters that only proteins have */ \
    X(uint64_t, many_reads, 1000) \
    X(uint64_t, longest_short_read, 600) \
    X(double, most_copies, 3)           /* of the average k-mer; a diploid assembly has 2 */ \
    X(double, repetitive_genome, 2e8)   /* distinct k-mers, from which real genomes have more */ \
    X(uint32_t, relatives_tried, 64)    /* by each genome, before all count as unrelated */ \
    X(double, odd_size, 2)              /* times the median, or its inverse: worth a note */
/* clang-format on */

INQ_TUNING(inq_genome_tuning, INQ_GENOME_TUNING);
