/* A gene may have several frames without a stop, above all if it is short or rich in G and C. Its
 * relatives then decide: the right frame has the tripeptides of the genes that have only one. */
#include "tree/unaligned/frames.h"

/* Amino acids, in the order of INQ_AMINO_LETTERS. */
enum {
    A,
    R,
    N,
    D,
    C,
    Q,
    E,
    G,
    H,
    I,
    L,
    K,
    M,
    F,
    P,
    S,
    T,
    W,
    Y,
    V,
    X = INQ_UNKNOWN
};

/* A codon is a number in base 4, with the digits of INQ_BASE_LETTERS. */
enum {
    ATG = 0 * 16 + 3 * 4 + 1,
    TAA = 3 * 16 + 0 * 4 + 0,
    TAG = 3 * 16 + 0 * 4 + 1,
    TGA = 3 * 16 + 1 * 4 + 0,
    AMBIGUOUS = 64,
};

enum {
    CLOSED = INT32_MIN,
    TRIPEPTIDES = INQ_CODES * INQ_CODES * INQ_CODES,
};

/* The standard code. Others differ in too few codons to change an alignment. */
static const uint8_t amino_acid_of[AMBIGUOUS + 1] = {
    K, K, N, N, R, R, S, S, T, T, T, T, I, M, I, I, /* A.. */
    E, E, D, D, G, G, G, G, A, A, A, A, V, V, V, V, /* G.. */
    Q, Q, H, H, R, R, R, R, P, P, P, P, L, L, L, L, /* C.. */
    X, X, Y, Y, X, W, C, C, S, S, S, S, L, L, F, F, /* T.. */
    X,
};

static int codon_of(int first, int second, int third)
{
    return (first | second | third) > 3 ? AMBIGUOUS : first * 16 + second * 4 + third;
}

static int codon_at(inq_codes bases, bool is_reversed, int32_t place)
{
    if (!is_reversed)
        return codon_of(bases.at[place], bases.at[place + 1], bases.at[place + 2]);
    const uint8_t *end = bases.at + bases.size - place;
    return codon_of(end[-1] ^ 3, end[-2] ^ 3, end[-3] ^ 3);
}

/* Signs for a frame less those against it, or CLOSED. TGA is only a sign, since it is tryptophan in
 * mitochondria and mycoplasmas. */
static int32_t signs_for(inq_codes gene, inq_frame frame)
{
    int32_t signs = 0;
    for (int32_t place = frame.offset; place + 3 <= gene.size; place += 3) {
        const int codon = codon_at(gene, frame.is_reversed, place);
        const bool is_last = place + 3 == gene.size;
        if (codon == TAA || codon == TAG || codon == TGA) {
            if (!is_last && codon != TGA)
                return CLOSED;
            signs += is_last ? 1 : -1;
        }
        signs += place == 0 && codon == ATG;
    }
    return signs;
}

/* Sums the logarithms of the counts of a frame's tripeptides, and adds `step` to each count. */
static int32_t tally(inq_codes gene, inq_frame frame, uint32_t *counts, uint32_t step)
{
    int32_t sum = 0;
    size_t tripeptide = 0;
    for (int32_t place = frame.offset; place + 3 <= gene.size; place += 3) {
        const uint8_t last = amino_acid_of[codon_at(gene, frame.is_reversed, place)];
        tripeptide = (tripeptide * INQ_CODES + last) % TRIPEPTIDES;
        sum += 63 - __builtin_clzll((uint64_t)counts[tripeptide] + 1);
        counts[tripeptide] += step;
    }
    return sum;
}

/* Returns the number of open frames. Without counts, only the signs choose among them. */
static int choose_frame(inq_codes gene, uint32_t *counts, inq_frame *best)
{
    int open = 0;
    int32_t most = CLOSED;
    for (uint8_t i = 0; i < 6; i++) {
        const inq_frame frame = {true, i >= 3, i % 3};
        int32_t score = signs_for(gene, frame);
        if (score == CLOSED)
            continue;
        open++;
        score += counts ? tally(gene, frame, counts, 0) : 0;
        if (score > most) {
            most = score;
            *best = frame;
        }
    }
    return open;
}

static inq_codes gene_at(const uint8_t *bases, const size_t *starts, uint32_t i)
{
    return (inq_codes){bases + starts[i], (int32_t)(starts[i + 1] - starts[i])};
}

inq_status inq_find_frames(const uint8_t *bases, const size_t *starts, uint32_t count,
                           inq_frame *frames)
{
    INQ_AUTO uint32_t *counts = NULL;
    INQ_AUTO bool *is_in_doubt = NULL;
    INQ_TRY(INQ_NEW(counts, TRIPEPTIDES));
    INQ_TRY(INQ_NEW(is_in_doubt, count));
    for (uint32_t i = 0; i < count; i++) {
        frames[i] = (inq_frame){0};
        const int open = choose_frame(gene_at(bases, starts, i), NULL, &frames[i]);
        is_in_doubt[i] = open > 1;
        if (open == 1)
            tally(gene_at(bases, starts, i), frames[i], counts, 1);
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_in_doubt[i])
            choose_frame(gene_at(bases, starts, i), counts, &frames[i]);
    return INQ_OK;
}

inq_codes inq_translate(inq_codes bases, uint8_t *residues)
{
    for (int32_t i = 0; i < bases.size / 3; i++)
        residues[i] = amino_acid_of[codon_at(bases, false, 3 * i)];
    return (inq_codes){residues, bases.size / 3};
}
