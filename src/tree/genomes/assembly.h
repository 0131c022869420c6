/* Sketching the FASTA file of one genome. */
#pragma once

#include "tree/genomes/sketch.h"

typedef struct {
    uint32_t k;
    bool is_assembled;                  /* a promise, against the signs of reads or an alignment */
    inq_status (*pause)(void *context); /* optional; called after each million letters or so */
    void *context;
} inq_assembly_options;

/* Reads at most 64 GiB, in lines of at most 2 GiB. `sketcher` is scratch space. Refuses what is not
 * the nucleotides of one assembly, and then leaves no sketch. */
INQ_MUST_CHECK inq_status inq_assembly_sketch(inq_source *source,
                                              const inq_assembly_options *options,
                                              inq_sketcher *sketcher, inq_sketch *sketch);
