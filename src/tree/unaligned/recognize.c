/* Telling sequences that are not aligned from an alignment. Lengths and gaps mostly show which they
 * are. But trimmed amplicons are equally long and have no gaps, and so are some true alignments.
 * There the letters decide: after an insertion or on the other strand, a sequence matches its
 * neighbour in the file well, but in other columns than its own. */
#include "base/bits.h"
#include "tree/unaligned/aligner.h"
#include "tree/unaligned/unaligned.h"

static uint64_t letters_in(const inq_letters *word)
{
    const uint64_t *plane = word->plane;
    const uint64_t dots = plane[0] & plane[1] & ~plane[2] & plane[3] & plane[4];
    return (plane[0] | plane[1] | plane[2] | plane[3] | plane[4]) & ~dots;
}

typedef struct {
    size_t gaps;    /* but for the last column, where a protein's stop reads as one */
    bool is_parted; /* some lie between letters */
} gap_survey;

static gap_survey survey_gaps(const inq_sequences *sequences, size_t index)
{
    const inq_sequence *row = &sequences->rows.at[index];
    size_t letters = 0, first = 0, end = 0;
    for (size_t i = 0; i < inq_bits_words(row->columns); i++) {
        const uint64_t present = letters_in(&sequences->words.at[row->start + i]);
        if (!present)
            continue;
        first = letters ? first : 64 * i + (size_t)__builtin_ctzll(present);
        end = 64 * i + 64 - (size_t)__builtin_clzll(present);
        letters += inq_bits_count(&present, 1);
    }
    return (gap_survey){row->columns - letters - (end < row->columns), end - first > letters};
}

/* Whether they differ in some stretch of columns about as much as unrelated sequences do. */
static bool differ_somewhere(const inq_sequences *sequences, size_t a, size_t b)
{
    const inq_letters *x = sequences->words.at + sequences->rows.at[a].start;
    const inq_letters *y = sequences->words.at + sequences->rows.at[b].start;
    uint64_t before = 0;
    for (size_t i = 0; i < inq_bits_words(sequences->rows.at->columns); i++) {
        uint64_t different = 0;
        for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
            different |= x[i].plane[bit] ^ y[i].plane[bit];
        const uint64_t astride = before >> 32 | different << 32;
        if (INQ_MAX(inq_bits_count(&different, 1), inq_bits_count(&astride, 1)) >=
            INQ_SUSPECT_DIFFERENCES)
            return true;
        before = different;
    }
    return false;
}

static int32_t score_of(const inq_scoring *scoring, const uint8_t *a, const uint8_t *b,
                        int32_t size)
{
    int32_t score = 0;
    for (int32_t i = 0; i < size; i++)
        score += scoring->of[a[i]][b[i]];
    return score;
}

/* Whether letters of `a` that are unlike those of `b` in their own columns match others of `b`. */
static bool is_shifted(const inq_aligner *aligner, inq_codes b, double bits)
{
    const inq_scoring *scoring = aligner->scoring;
    const inq_codes a = aligner->a;
    int32_t evidence = 0;
    for (size_t i = 0; i < aligner->anchors.chain.size; i++) {
        const inq_segment s = aligner->anchors.chain.at[i];
        if (score_of(scoring, a.at + s.a, b.at + s.a, s.size) < 0)
            evidence += score_of(scoring, a.at + s.a, aligner->b.at + s.b, s.size);
    }
    return evidence >= inq_significant_score(scoring, a, b, bits);
}

static inq_status find_shift(const inq_sequences *sequences, bool *found)
{
    const size_t rows = sequences->rows.size, room = sequences->rows.at->columns + INQ_CODE_PADDING;
    const inq_scoring scoring = inq_scoring_for(inq_sequences_are_protein(sequences));
    const double bits = INQ_SHIFT_BITS + (63 - __builtin_clzll(rows));
    INQ_AUTO_CLEAR(inq_aligner_clear) inq_aligner aligner = {&scoring};
    INQ_AUTO uint8_t *codes = NULL;
    INQ_TRY(INQ_NEW(codes, 2 * room));
    size_t allowance = INQ_MOST_EXAMINED;
    for (size_t row = 1; row < rows && allowance >= room && !*found; row++) {
        if (!differ_somewhere(sequences, row - 1, row))
            continue;
        allowance -= room;
        const inq_codes a =
            inq_sequences_spell(sequences, row - 1, scoring.is_protein, true, codes);
        const inq_codes b =
            inq_sequences_spell(sequences, row, scoring.is_protein, true, codes + room);
        INQ_TRY(inq_aligner_anchor(&aligner, a, b));
        *found = is_shifted(&aligner, b, bits);
    }
    return INQ_OK;
}

inq_status inq_sequences_look_unaligned(const inq_sequences *sequences, bool *unaligned)
{
    *unaligned = false;
    const size_t rows = sequences->rows.size, columns = sequences->rows.at->columns;
    size_t ragged = 0, gapped = 0;
    bool is_parted = false;
    for (size_t row = 0; row < rows; row++) {
        const gap_survey survey = survey_gaps(sequences, row);
        is_parted |= survey.is_parted;
        gapped += survey.gaps > 0;
        ragged += sequences->rows.at[row].columns != columns;
    }
    if (ragged) /* a single odd length among gaps is rather an alignment that was cut off */
        *unaligned = !gapped || (ragged > 1 && gapped <= rows / INQ_ROWS_FOR_A_STRAY_GAP);
    else if (!is_parted && columns <= INQ_MOST_LETTERS)
        return find_shift(sequences, unaligned);
    return INQ_OK;
}
