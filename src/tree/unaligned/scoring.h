/* Sequences as the aligner sees them, and the scores of their letters. */
#pragma once

#include "tree/alignment/alignment.h"
#include "tree/unaligned/tuning.h"

#include <glib.h>
#include <string.h>

/* A code is a place in one of the alphabets, or INQ_UNKNOWN for an ambiguous letter. Among the
 * bases, code ^ 1 is a transition away and code ^ 3 is the complement. */
#define INQ_BASE_LETTERS "AGCT"
enum {
    INQ_UNKNOWN = INQ_AMINO_ACIDS,
    INQ_CODES,
    INQ_WORD = 8,                /* codes that are read at once */
    INQ_CODE_PADDING = INQ_WORD, /* bytes that may be read beyond a sequence */
};

typedef struct {
    const uint8_t *at;
    int32_t size;
} inq_codes;

static inline inq_codes inq_codes_between(inq_codes codes, int32_t start, int32_t end)
{
    return (inq_codes){codes.at + start, end - start};
}

/* `to` may be the sequence's own place. */
static inline inq_codes inq_reverse_complement(inq_codes bases, uint8_t *to)
{
    for (int32_t i = 0, j = bases.size - 1; i <= j; i++, j--) {
        const uint8_t first = bases.at[i], last = bases.at[j];
        to[i] = last == INQ_UNKNOWN ? last : last ^ 3;
        to[j] = first == INQ_UNKNOWN ? first : first ^ 3;
    }
    return (inq_codes){to, bases.size};
}

static inline uint64_t inq_word_at(const uint8_t *codes)
{
    uint64_t word;
    memcpy(&word, codes, sizeof word);
    return GUINT64_FROM_LE(word);
}

#define INQ_EACH_BYTE UINT64_C(0x0101010101010101)

/* The sum must be below 256. */
static inline uint32_t inq_sum_bytes(uint64_t bytes)
{
    return (uint32_t)(bytes * INQ_EACH_BYTE >> 56);
}

/* A byte of 1 or 0 for each pair of bases. */
typedef struct {
    uint64_t known, different, transversions;
} inq_base_marks;

/* Compares from 1 to INQ_WORD bases at once. */
static inline inq_base_marks inq_mark_bases(const uint8_t *a, const uint8_t *b, int32_t size)
{
    _Static_assert(INQ_UNKNOWN >> 4 == 1, "one bit tells an unknown letter from a base");
    const uint64_t x = inq_word_at(a), y = inq_word_at(b);
    const uint64_t known = ~((x | y) >> 4) & INQ_EACH_BYTE >> 8 * (INQ_WORD - size);
    const uint64_t transversions = (x ^ y) >> 1 & known;
    return (inq_base_marks){known, transversions | ((x ^ y) & known), transversions};
}

/* Letters that stand against each other without a gap. */
typedef struct {
    int32_t a, b; /* where it starts in each sequence */
    int32_t size;
} inq_segment;

typedef struct {
    inq_pairwise_tuning tuning;
    bool is_protein;
    int16_t of[INQ_CODES][32]; /* 0 for an unknown letter; rows are padded to a power of two */
} inq_scoring;

inq_scoring inq_scoring_for(bool protein);

/* For the proteins of genes. */
inq_scoring inq_translated_scoring(void);

static inline int32_t inq_gap_cost(const inq_scoring *scoring, int32_t size)
{
    return size ? scoring->tuning.open + size * scoring->tuning.extend : 0;
}

/* The score that is so many bits beyond what unrelated sequences of these sizes reach. */
int32_t inq_significant_score(const inq_scoring *scoring, inq_codes a, inq_codes b, double bits);
