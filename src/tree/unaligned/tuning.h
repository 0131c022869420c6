/* The constants of comparing sequences in pairs. bench/tree/unaligned.py measures their effect. No
 * benchmark fixes a single value: all are choices made against those figures, or limits. */
#pragma once

#include <stdint.h>

typedef struct {
    int32_t match, transition, transversion; /* scores of bases; amino acids have BLOSUM62 */
    int32_t open, extend;                    /* a gap costs the first, and the second a letter */
    int32_t overhang;                        /* the cost of one sequence going on past the other */
    int32_t clip;                            /* and of leaving out letters of both, at an end */
    int32_t fall; /* a loss between anchors that marks letters as unrelated */

    int32_t seed;   /* letters, at most 8 */
    int32_t drop;   /* an anchor grows until its score falls by this much */
    int32_t margin; /* letters at each end of an anchor that are aligned afresh */

    /* One gap explains a stretch of at most so many columns, if each scores so much on average. */
    int32_t plain_size;
    double plain_score;

    double per_bit;      /* the score that halves the odds of a match by chance */
    double related_bits; /* by which a pair must beat chance */
} inq_pairwise_tuning;

static const inq_pairwise_tuning inq_base_tuning = {
    .match = 4,
    .transition = -1,
    .transversion = -5,
    .open = 14,
    .extend = 2,
    .overhang = 30,
    .clip = 250, /* less drops the variable parts of distant genes, which then look near */
    .fall = 250,
    .seed = 8,
    .drop = 28,
    .margin = 10,
    .plain_size = 48,
    .plain_score = 1.9,
    .per_bit = 2.8,
    .related_bits = 10,
};

static const inq_pairwise_tuning inq_residue_tuning = {
    .open = 11,
    .extend = 1,
    .overhang = 15,
    .clip = 22, /* more lets an alignment run through unrelated domains */
    .fall = 35,
    .seed = 4,
    .drop = 16,
    .margin = 20,
    .plain_size = 48,
    .plain_score = 3.5,
    .per_bit = 2.6,
    .related_bits = 4,
};

/* Genes are taken to code for proteins if this share of them have an open frame. A pair is then
 * translated if its anchors score less than this for each base. */
static const double inq_coding_share = 0.8, inq_distant_score = 1.5;

/* As with the bases of genes, it takes a great loss to leave out part of their translation. */
static const int32_t inq_translated_clip = 200;

enum {
    INQ_MOST_LETTERS = 1 << 20, /* in a sequence */
    INQ_MOST_CELLS = 1 << 22,   /* of dynamic programming at once */
    INQ_END_REACH = 2000,       /* letters beyond an anchor; its square is within those cells */
    INQ_CHAIN_LOOKBACK = 32,    /* earlier anchors that one may follow */
};

/* A fragment is shorter than this share of the length at this quantile. */
static const double inq_fragment_share = 0.75, inq_full_length_quantile = 0.9;

/* A primer, tail or tag is shorter than this in bases, or a third of it in residues. A match that
 * is no longer shows no kinship, unless it covers this share of the shorter sequence. */
static const double inq_tag_bases = 120, inq_least_coverage = 1.0 / 3;

/* Among sequences of different lengths, one in so many may hold gaps or inner stops. */
enum {
    INQ_ROWS_FOR_A_STRAY_GAP = 10
};

/* The k-mers that hint at a sequence's relatives. */
enum {
    INQ_TRAIT_BITS = 40,  /* 20 bases, or 8 amino acids */
    INQ_TRAIT_STRIDE = 4, /* one in so many is taken */
    INQ_CENSUS_BITS = 27, /* of a hash, at most, by which their holders are counted */
};

/* Seeking shifted sequences in what may be an alignment. */
enum {
    INQ_SUSPECT_DIFFERENCES = 20, /* in 64 columns, make a pair worth examining */
    INQ_MOST_EXAMINED = 1 << 22,  /* columns, in all such pairs */
    INQ_SHIFT_BITS = 16,          /* by which a shifted match must beat chance in the whole file */
};
