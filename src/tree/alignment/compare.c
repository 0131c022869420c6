#include "tree/alignment/compare.h"

#include "base/memory.h"

static inline uint64_t count_bits(uint64_t bits)
{
    return (uint64_t)__builtin_popcountll(bits);
}

static inq_comparison compare_bases(const inq_bases *a, const inq_bases *b, size_t blocks)
{
    inq_comparison counts = {0};
    for (const inq_bases *end = a + blocks; a < end; a++, b++) {
        for (size_t i = 0; i < INQ_BLOCK_WORDS; i++) {
            const uint64_t shared = a->known[i] & b->known[i];
            const uint64_t across = (a->pyrimidine[i] ^ b->pyrimidine[i]) & shared;
            const uint64_t different = across | ((a->keto[i] ^ b->keto[i]) & shared);
            counts.shared += count_bits(shared);
            counts.different += count_bits(different);
            counts.transversions += count_bits(across);
        }
    }
    return counts;
}

static uint64_t differing(const inq_bases *a, const inq_bases *b, size_t i)
{
    return (a->pyrimidine[i] ^ b->pyrimidine[i]) | (a->keto[i] ^ b->keto[i]);
}

inq_comparison inq_compare_ambiguities(const inq_alignment *alignment, uint32_t a, uint32_t b)
{
    inq_comparison counts = {0};
    for (size_t block = 0; block < alignment->blocks; block++) {
        const size_t of_a = a * alignment->blocks + block, of_b = b * alignment->blocks + block;
        const inq_bases *a1 = &alignment->bases[of_a], *a2 = &alignment->second_bases[of_a];
        const inq_bases *b1 = &alignment->bases[of_b], *b2 = &alignment->second_bases[of_b];
        for (size_t i = 0; i < INQ_BLOCK_WORDS; i++) {
            const uint64_t shared = a2->known[i] & b2->known[i] & ~(a1->known[i] & b1->known[i]);
            if (!shared)
                continue;
            const uint64_t first = differing(a1, b1, i), second = differing(a2, b2, i);
            const uint64_t disjoint = first & second & differing(a1, b2, i) & differing(a2, b1, i);
            counts.shared += 2 * count_bits(shared);
            counts.different +=
                count_bits((first | second) & shared) + count_bits(disjoint & shared);
            counts.transversions += count_bits((a1->pyrimidine[i] ^ b1->pyrimidine[i]) & shared) +
                                    count_bits((a2->pyrimidine[i] ^ b2->pyrimidine[i]) & shared);
        }
    }
    return counts;
}

static inline uint64_t sum_costs(const inq_residues *a, const inq_residues *b, uint64_t columns,
                                 const inq_costs *costs)
{
    uint64_t sum = 0;
    for (; columns; columns &= columns - 1) {
        const int column = __builtin_ctzll(columns);
        sum += costs->of[a->residue[column]][b->residue[column]];
    }
    return sum;
}

static inq_comparison compare_residues(const inq_residues *a, const inq_residues *b, size_t blocks,
                                       const inq_costs *costs)
{
    inq_comparison counts = {0};
    for (const inq_residues *end = a + blocks; a < end; a++, b++) {
        counts.shared += count_bits(a->known & b->known);
        counts.different += sum_costs(a, b, a->known & b->known, costs);
    }
    return counts;
}

inq_comparer inq_portable_comparer(void)
{
    return (inq_comparer){compare_bases, compare_residues};
}

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load(const void *bytes)
{
    return _mm256_loadu_si256(bytes);
}

/* Adds the number of bits in each byte, looked up by halves (Muła, Kurz and Lemire, 2018). */
AVX2 static inline __m256i add_bits(__m256i counts, __m256i bits)
{
    const __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i half = _mm256_set1_epi8(15);
    const __m256i low = _mm256_shuffle_epi8(table, bits & half);
    const __m256i high = _mm256_shuffle_epi8(table, _mm256_srli_epi16(bits, 4) & half);
    return _mm256_add_epi8(counts, _mm256_add_epi8(low, high));
}

AVX2 static inline uint64_t sum_bytes(__m256i bytes)
{
    const __m256i sums = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    return (uint64_t)(sums[0] + sums[1] + sums[2] + sums[3]);
}

AVX2 static inq_comparison compare_bases_avx2(const inq_bases *a, const inq_bases *b, size_t blocks)
{
    const size_t most_at_once = 255 / 8; /* before a byte's count could overflow */
    inq_comparison counts = {0};
    while (blocks) {
        const size_t run = INQ_MIN(blocks, most_at_once);
        __m256i shared = {0}, different = {0}, transversions = {0};
        for (const inq_bases *end = a + run; a < end; a++, b++) {
            const __m256i both = load(a->known) & load(b->known);
            const __m256i across = (load(a->pyrimidine) ^ load(b->pyrimidine)) & both;
            shared = add_bits(shared, both);
            different = add_bits(different, across | ((load(a->keto) ^ load(b->keto)) & both));
            transversions = add_bits(transversions, across);
        }
        counts.shared += sum_bytes(shared);
        counts.different += sum_bytes(different);
        counts.transversions += sum_bytes(transversions);
        blocks -= run;
    }
    return counts;
}

AVX2 static inline uint64_t equal_bytes(const uint8_t *a, const uint8_t *b)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(a), load(b)));
}

/* Only the columns that differ have a cost to look up. */
AVX2 static inq_comparison compare_residues_avx2(const inq_residues *a, const inq_residues *b,
                                                 size_t blocks, const inq_costs *costs)
{
    inq_comparison counts = {0};
    for (const inq_residues *end = a + blocks; a < end; a++, b++) {
        const uint64_t equal = equal_bytes(a->residue, b->residue) |
                               equal_bytes(a->residue + 32, b->residue + 32) << 32;
        counts.shared += count_bits(a->known & b->known);
        counts.different += sum_costs(a, b, a->known & b->known & ~equal, costs);
    }
    return counts;
}

#endif

inq_comparer inq_fastest_comparer(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return (inq_comparer){compare_bases_avx2, compare_residues_avx2};
#endif
    return inq_portable_comparer();
}
