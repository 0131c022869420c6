#include "tree/alignment/overlap.h"

#include "base/bits.h"
#include "base/memory.h"

/* Only columns that one of about so many sequences has are sampled, since most columns of a large
 * alignment may be rare insertions. */
static const uint32_t probes = 256;

/* If every sequence has this share of those columns, all pairs weigh much the same. */
static const double nearly_all = 0.9;

/* The 64 columns of a word that hold neither a gap nor an unknown letter. */
static uint64_t known_in(const inq_alignment *alignment, uint32_t row, size_t word)
{
    const size_t first = row * alignment->blocks;
    if (alignment->residues)
        return alignment->residues[first + word].known;
    return alignment->bases[first + word / INQ_BLOCK_WORDS].known[word % INQ_BLOCK_WORDS];
}

static bool has_gappy_row(const inq_alignment *alignment, const uint64_t *used, size_t words)
{
    const double most = (1 - nearly_all) * (double)inq_bits_count(used, words);
    for (uint32_t row = 0; row < inq_names_size(alignment->names); row++) {
        size_t gaps = 0;
        for (size_t word = 0; word < words; word++) {
            const uint64_t missing = used[word] & ~known_in(alignment, row, word);
            gaps += missing ? inq_bits_count(&missing, 1) : 0;
        }
        if ((double)gaps > most)
            return true;
    }
    return false;
}

inq_status inq_overlaps_sample(const inq_alignment *alignment, inq_overlaps *overlaps)
{
    const uint32_t rows = inq_names_size(alignment->names);
    const size_t words = inq_bits_words(alignment->columns);
    *overlaps = (inq_overlaps){0};
    INQ_AUTO uint64_t *used = NULL;
    INQ_TRY(INQ_NEW(used, words));
    for (uint32_t row = 0; row < rows; row += 1 + rows / probes)
        for (size_t word = 0; word < words; word++)
            used[word] |= known_in(alignment, row, word);
    if (!has_gappy_row(alignment, used, words))
        return INQ_OK;

    size_t columns[64 * INQ_SAMPLED_WORDS], size = 0;
    const uint64_t all = inq_bits_count(used, words), wanted = INQ_MIN(all, INQ_COUNT_OF(columns));
    for (size_t column = 0, seen = 0; size < wanted; column++)
        if (inq_bits_has(used, column) && seen++ == size * all / wanted)
            columns[size++] = column;
    overlaps->stride = (double)all / (double)size;
    INQ_TRY(INQ_NEW(overlaps->samples, rows));
    for (uint32_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < size; i++) {
            const uint64_t bit = known_in(alignment, row, columns[i] / 64) >> columns[i] % 64 & 1;
            overlaps->samples[row].known[i / 64] |= bit << i % 64;
        }
    }
    return INQ_OK;
}

/* Counts the bits of all words side by side, which compilers turn into vector code. */
double inq_overlaps_estimate(const inq_overlaps *overlaps, uint32_t a, uint32_t b)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < INQ_SAMPLED_WORDS; i++) {
        uint64_t bits = overlaps->samples[a].known[i] & overlaps->samples[b].known[i];
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        bytes += (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    const uint64_t pairs = (bytes + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    const uint32_t count = (uint32_t)(pairs * 0x0001000100010001 >> 48);
    return (count ? count : 0.25) * overlaps->stride;
}
