/* The inside of an alignment. */
#pragma once

#include <inquest/tree.h>

enum {
    INQ_BLOCK_WORDS = 4, /* one AVX2 register */
    INQ_BLOCK_COLUMNS = 64 * INQ_BLOCK_WORDS,
    INQ_AMINO_ACIDS = 20,
};

/* The order in which amino acids are numbered. */
#define INQ_AMINO_LETTERS "ARNDCQEGHILKMFPSTWYV"

/* 256 columns of nucleotides, a bit for each in each plane. Two bases differ by a transversion if
 * they differ in `pyrimidine`, and by a transition if in `keto` alone. */
typedef struct {
    uint64_t known[INQ_BLOCK_WORDS];      /* neither a gap nor ambiguous */
    uint64_t pyrimidine[INQ_BLOCK_WORDS]; /* C or T */
    uint64_t keto[INQ_BLOCK_WORDS];       /* G or T */
} inq_bases;

/* 64 columns of amino acids. */
typedef struct {
    uint64_t known;
    uint8_t residue[64]; /* places in INQ_AMINO_LETTERS */
} inq_residues;

struct inq_alignment {
    inq_names *names;
    size_t columns;
    size_t blocks;    /* in each sequence, of whichever of the next two is not null */
    inq_bases *bases; /* sequence after sequence */
    inq_residues *residues;

    /* Null unless some code stands for two bases. Then `bases` has the earlier in the order AGCT,
     * though not as known, and this has the later. A plain base is in both, and known in both. */
    inq_bases *second_bases;
    bool *is_ambiguous; /* each sequence that has such a code */
};
