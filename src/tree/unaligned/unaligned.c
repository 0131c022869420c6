#include "tree/unaligned/unaligned.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_unaligned, inq_unaligned_free)

/* From eight bits to eight bytes of 0 or 1. */
static uint64_t spread(uint64_t bits)
{
    const uint64_t one_in_each = (bits & 255) * INQ_EACH_BYTE & 0x8040201008040201;
    return (one_in_each + 0x7F7F7F7F7F7F7F7F) >> 7 & INQ_EACH_BYTE;
}

inq_codes inq_sequences_spell(const inq_sequences *sequences, size_t row, bool protein,
                              bool keep_gaps, uint8_t *codes)
{
    uint8_t code_of[1 << INQ_LETTER_BITS];
    memset(code_of, INQ_UNKNOWN, sizeof code_of);
    const char *alphabet = protein ? INQ_AMINO_LETTERS : INQ_BASE_LETTERS;
    for (uint8_t code = 0; alphabet[code]; code++)
        code_of[alphabet[code] & 31] = code;
    if (!protein)
        code_of['U' & 31] = code_of['T' & 31];
    const uint32_t kept = keep_gaps ? UINT32_MAX : ~(1U | 1U << INQ_DOT);

    const inq_letters *words = sequences->words.at + sequences->rows.at[row].start;
    const size_t columns = sequences->rows.at[row].columns;
    int32_t size = 0;
    for (size_t column = 0; column < columns; column += 8) {
        uint64_t letters = 0;
#pragma GCC unroll 5
        for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
            letters |= spread(words[column / 64].plane[bit] >> column % 64) << bit;
        for (size_t left = INQ_MIN(columns - column, 8); left; left--, letters >>= 8) {
            codes[size] = code_of[letters & 31];
            size += (int32_t)(kept >> (letters & 31) & 1);
        }
    }
    return (inq_codes){codes, size};
}

static inq_status find_full_length(inq_unaligned *unaligned, uint32_t count)
{
    INQ_AUTO uint32_t *sizes = NULL;
    INQ_TRY(INQ_NEW(sizes, count));
    for (uint32_t item = 0; item < count; item++)
        sizes[item] = (uint32_t)inq_unaligned_at(unaligned, item).size;
    inq_indices_sort(sizes, count);
    unaligned->full_length = (int32_t)sizes[(size_t)(inq_full_length_quantile * count)];
    return INQ_OK;
}

/* Puts each gene on the strand that codes. */
static inq_status find_frames(inq_unaligned *unaligned, uint32_t count)
{
    INQ_AUTO inq_frame *frames = NULL;
    INQ_TRY(INQ_NEW(frames, count));
    INQ_TRY(inq_find_frames(unaligned->codes, unaligned->starts, count, frames));
    uint32_t open = 0;
    for (uint32_t item = 0; item < count; item++)
        open += frames[item].is_open;
    if (open < inq_coding_share * count)
        return INQ_OK;
    for (uint32_t item = 0; item < count; item++) {
        if (frames[item].is_reversed)
            inq_reverse_complement(inq_unaligned_at(unaligned, item),
                                   unaligned->codes + unaligned->starts[item]);
        frames[item].is_reversed = false;
    }
    unaligned->frames = g_steal_pointer(&frames);
    return INQ_OK;
}

inq_status inq_unaligned_from_sequences(inq_sequences *sequences, inq_unaligned **unaligned)
{
    const uint32_t count = (uint32_t)sequences->rows.size;
    size_t columns = 0;
    for (uint32_t row = 0; row < count; row++) {
        INQ_TRY(inq_sequences_check_filled(sequences, row));
        columns += sequences->rows.at[row].columns;
    }
    g_autoptr(inq_unaligned) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(INQ_NEW(made->starts, (size_t)count + 1));
    INQ_TRY(INQ_NEW(made->codes, columns + INQ_CODE_PADDING));
    made->is_protein = inq_sequences_are_protein(sequences);
    for (uint32_t row = 0; row < count; row++) {
        const inq_codes codes = inq_sequences_spell(sequences, row, made->is_protein, false,
                                                    made->codes + made->starts[row]);
        if (codes.size > INQ_MOST_LETTERS)
            return INQ_FAIL(INQ_TOO_LARGE,
                            "%s:%zu: '%s' has more than %d letters, the limit for sequences that "
                            "are not aligned; give genomes as one file each",
                            inq_source_name(sequences->source), sequences->rows.at[row].line,
                            inq_names_at(sequences->names, row), INQ_MOST_LETTERS);
        made->starts[row + 1] = made->starts[row] + (size_t)codes.size;
    }
    INQ_TRY(find_full_length(made, count));
    if (!made->is_protein)
        INQ_TRY(find_frames(made, count));
    made->names = g_steal_pointer(&sequences->names);
    *unaligned = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_unaligned_free(inq_unaligned *unaligned)
{
    if (!unaligned)
        return;
    inq_names_free(unaligned->names);
    INQ_FREE(unaligned->starts, unaligned->codes, unaligned->frames, unaligned);
}
