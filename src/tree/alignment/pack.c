/* From the letters that were read to the form in which sequences are compared. */
#include "tree/alignment/sequences.h"

#include "base/bits.h"

#include <string.h>

/* The columns that hold this letter. */
static inline uint64_t columns_of(const inq_letters *word, char letter)
{
    uint64_t columns = UINT64_MAX;
#pragma GCC unroll 5
    for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
        columns &= letter >> bit & 1 ? word->plane[bit] : ~word->plane[bit];
    return columns;
}

/* The columns that hold any of these letters. */
static inline uint64_t columns_of_any(const inq_letters *word, const char *letters)
{
    uint64_t columns = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < strlen(letters); i++)
        columns |= columns_of(word, letters[i]);
    return columns;
}

/* A dot is usually a gap, but PAML and alignment editors write it for "as in the first sequence".
 * Then no later sequence spells out one of the first's letters, as real relatives are bound to. */
static bool dots_match_first(const inq_sequences *sequences, size_t words)
{
    const inq_letters *first = sequences->words.at + sequences->rows.at->start;
    for (size_t row = 1; row < sequences->rows.size; row++) {
        const inq_letters *other = sequences->words.at + sequences->rows.at[row].start;
        for (size_t i = 0; i < words; i++) {
            uint64_t same = ~columns_of(&first[i], 0) & ~columns_of(&first[i], 'N') &
                            ~columns_of(&first[i], 'X');
            for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
                same &= ~(first[i].plane[bit] ^ other[i].plane[bit]);
            if (same || columns_of(&first[i], INQ_DOT))
                return false;
        }
    }
    return true;
}

static void spell_out_dots(inq_sequences *sequences, size_t words)
{
    const inq_letters *first = sequences->words.at + sequences->rows.at->start;
    for (size_t row = 1; row < sequences->rows.size; row++) {
        inq_letters *other = sequences->words.at + sequences->rows.at[row].start;
        for (size_t i = 0; i < words; i++) {
            const uint64_t dots = columns_of(&other[i], INQ_DOT);
            for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
                other[i].plane[bit] ^= dots & (other[i].plane[bit] ^ first[i].plane[bit]);
        }
    }
}

/* A, C, G and T are a quarter of a protein. N and X say nothing, since either kind uses them for
 * what is not known; two-fold ambiguity codes can fill an alignment of variable sites. */
bool inq_sequences_are_protein(const inq_sequences *sequences)
{
    size_t bases = 0, foreign = 0;
    for (size_t row = 0; row < sequences->rows.size; row++) {
        for (size_t i = 0; i < inq_bits_words(sequences->rows.at[row].columns); i++) {
            const inq_letters *word = &sequences->words.at[sequences->rows.at[row].start + i];
            const uint64_t only_amino = columns_of_any(word, "EFILPQ");
            const uint64_t plain = columns_of_any(word, "ACGTU");
            foreign += only_amino ? inq_bits_count(&only_amino, 1) : 0;
            bases += inq_bits_count(&plain, 1);
        }
    }
    return foreign * 20 > bases || bases == 0;
}

static void pack_bases(const inq_letters *words, size_t size, inq_bases *blocks)
{
    for (size_t i = 0; i < size; i++) {
        inq_bases *block = &blocks[i / INQ_BLOCK_WORDS];
        block->known[i % INQ_BLOCK_WORDS] = columns_of_any(&words[i], "ACGTU");
        block->pyrimidine[i % INQ_BLOCK_WORDS] = columns_of_any(&words[i], "CTUY");
        block->keto[i % INQ_BLOCK_WORDS] = columns_of_any(&words[i], "GTUSK");
    }
}

static void pack_second_bases(const inq_letters *words, size_t size, inq_bases *blocks)
{
    for (size_t i = 0; i < size; i++) {
        inq_bases *block = &blocks[i / INQ_BLOCK_WORDS];
        block->known[i % INQ_BLOCK_WORDS] = columns_of_any(&words[i], "ACGTURYMWSK");
        block->pyrimidine[i % INQ_BLOCK_WORDS] = columns_of_any(&words[i], "CTUYMWSK");
        block->keto[i % INQ_BLOCK_WORDS] = columns_of_any(&words[i], "GTURYWK");
    }
}

static bool has_two_base_code(const inq_letters *words, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (columns_of_any(&words[i], "RYMWSK"))
            return true;
    return false;
}

static inq_status pack_ambiguities(const inq_sequences *sequences, inq_alignment *alignment)
{
    const size_t rows = sequences->rows.size, size = inq_bits_words(alignment->columns);
    for (size_t row = 0; row < rows; row++) {
        if (!has_two_base_code(sequences->words.at + sequences->rows.at[row].start, size))
            continue;
        if (!alignment->is_ambiguous)
            INQ_TRY(INQ_NEW(alignment->is_ambiguous, rows));
        alignment->is_ambiguous[row] = true;
    }
    if (!alignment->is_ambiguous)
        return INQ_OK;
    INQ_TRY(INQ_NEW(alignment->second_bases, rows * alignment->blocks));
    for (size_t row = 0; row < rows; row++)
        pack_second_bases(sequences->words.at + sequences->rows.at[row].start, size,
                          alignment->second_bases + row * alignment->blocks);
    return INQ_OK;
}

static void pack_residues(const inq_letters *words, size_t size, inq_residues *blocks)
{
    for (size_t i = 0; i < size; i++) {
        for (size_t residue = 0; residue < INQ_AMINO_ACIDS; residue++) {
            uint64_t columns = columns_of(&words[i], INQ_AMINO_LETTERS[residue]);
            blocks[i].known |= columns;
            for (; columns; columns &= columns - 1)
                blocks[i].residue[__builtin_ctzll(columns)] = (uint8_t)residue;
        }
    }
}

inq_status inq_sequences_pack(inq_sequences *sequences, inq_alignment *alignment)
{
    for (size_t row = 0; row < sequences->rows.size; row++)
        INQ_TRY(inq_sequences_check_length(sequences, row));

    const size_t columns = sequences->rows.at->columns;
    if (dots_match_first(sequences, inq_bits_words(columns)))
        spell_out_dots(sequences, inq_bits_words(columns));
    const bool protein = inq_sequences_are_protein(sequences);
    const size_t width = protein ? 64 : INQ_BLOCK_COLUMNS;
    const size_t blocks = (columns + width - 1) / width;
    INQ_TRY(protein ? INQ_NEW(alignment->residues, blocks * sequences->rows.size)
                    : INQ_NEW(alignment->bases, blocks * sequences->rows.size));

    for (size_t row = 0; row < sequences->rows.size; row++) {
        const inq_letters *words = sequences->words.at + sequences->rows.at[row].start;
        if (protein)
            pack_residues(words, inq_bits_words(columns), alignment->residues + row * blocks);
        else
            pack_bases(words, inq_bits_words(columns), alignment->bases + row * blocks);
    }
    alignment->columns = columns;
    alignment->blocks = blocks;
    alignment->names = g_steal_pointer(&sequences->names);
    return protein ? INQ_OK : pack_ambiguities(sequences, alignment);
}
