/* The sketches of a run's genomes: each made from its file, or taken from those saved. */
#pragma once

#include "base/memory.h"
#include "tree/genomes/store.h"

#include <inquest/input.h>

typedef enum {
    INQ_GENOME_UNREAD,
    INQ_GENOME_NEW,      /* sketched, and not saved before */
    INQ_GENOME_SAME,     /* sketched again, to the same result */
    INQ_GENOME_CHANGED,  /* sketched again, to another */
    INQ_GENOME_REUSED,   /* saved, and its file is as it was, or was not named */
    INQ_GENOME_ORPHANED, /* saved, and the file that was named is gone */
} inq_genome_state;

typedef struct {
    const char *file; /* as the caller gave it, or null for one that is only saved */
    inq_stored stored;
    inq_genome_state state;
} inq_genome;

typedef struct {
    inq_names *names;
    INQ_ARRAY(inq_genome) list;
    uint32_t k;
    bool is_unsaved; /* there are new sketches, and the file of saved ones is read-only */
} inq_genomes;

/* `genomes` arrives as all zeros; clear it even after a failure. The sketches made before a failure
 * are saved all the same. */
INQ_MUST_CHECK inq_status inq_genomes_sketch(const char *const *paths, size_t count,
                                             const inq_input_options *options,
                                             inq_genomes *genomes);
void inq_genomes_clear(inq_genomes *genomes);
