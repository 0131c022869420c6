/* The traits of a sequence are a sample of its k-mers. A k-mer that few others have shows the
 * nearest relatives, but those may not be in the tree yet. So each item gets one k-mer from each
 * class of rarity. Relatives choose alike, since each takes the least hash of a class. */
#include "tree/unaligned/tuning.h"
#include "tree/unaligned/unaligned.h"

#include <inquest/oracle.h>

typedef struct {
    const inq_unaligned *sequences;
    uint16_t *holders; /* by the first bits of a hash; k-mers that collide count together */
    uint32_t shift;
    INQ_ARRAY(uint32_t) sample;
} kmer_census;

static void clear_census(kmer_census *census)
{
    INQ_FREE(census->holders, census->sample.at);
}

/* Sets the sample to the hashes of one k-mer in so many. The strand plays no part. */
static inq_status sample_kmers(kmer_census *census, uint32_t item)
{
    const inq_codes codes = inq_unaligned_at(census->sequences, item);
    const bool is_protein = census->sequences->is_protein;
    const uint32_t bits = is_protein ? 5 : 2, k = INQ_TRAIT_BITS / bits;
    const uint64_t mask = (UINT64_C(1) << k * bits) - 1;
    uint64_t forward = 0, reverse = 0;
    census->sample.size = 0;
    for (uint32_t i = 0, known = 0; i < (uint32_t)codes.size; i++) {
        const uint64_t code = codes.at[i] == INQ_UNKNOWN ? 0 : codes.at[i];
        known = codes.at[i] == INQ_UNKNOWN ? 0 : known + 1;
        forward = (forward << bits | code) & mask;
        reverse = is_protein ? forward : reverse >> 2 | (code ^ 3) << 2 * (k - 1);
        const uint64_t hash = (INQ_MIN(forward, reverse) + 1) * UINT64_C(0x9e3779b97f4a7c15);
        if (known >= k && (hash >> 16 & UINT16_MAX) * INQ_TRAIT_STRIDE <= UINT16_MAX)
            INQ_TRY(INQ_PUSH(census->sample, (uint32_t)(hash >> 32) | 1));
    }
    return INQ_OK;
}

/* The classes have 2 or 3 holders, 4 to 7, and so on. */
static void choose(const kmer_census *census, uint32_t *traits)
{
    uint32_t least[INQ_RARE_TRAITS] = {0};
    for (size_t i = 0; i < census->sample.size; i++) {
        const uint32_t hash = census->sample.at[i],
                       holders = census->holders[hash >> census->shift];
        const uint32_t class = 30 - (uint32_t)__builtin_clz(holders);
        if (class < INQ_RARE_TRAITS && (!least[class] || hash < least[class]))
            least[class] = hash;
    }
    for (size_t class = 0; class < INQ_RARE_TRAITS; class ++)
        if (least[class])
            *traits++ = least[class];
}

inq_status inq_unaligned_rare_traits(const inq_unaligned *sequences, uint32_t *traits)
{
    const uint32_t size = inq_names_size(sequences->names);
    INQ_AUTO_CLEAR(clear_census) kmer_census census = {sequences};
    const uint32_t bits = g_bit_storage(sequences->starts[size] / INQ_TRAIT_STRIDE);
    census.shift = 32 - INQ_MIN(bits, INQ_CENSUS_BITS);
    INQ_TRY(INQ_NEW(census.holders, (size_t)1 << (32 - census.shift)));
    for (uint32_t item = 0; item < size; item++) {
        INQ_TRY(sample_kmers(&census, item));
        for (size_t i = 0; i < census.sample.size; i++) {
            uint16_t *holders = &census.holders[census.sample.at[i] >> census.shift];
            *holders = (uint16_t)INQ_MIN(*holders + 1, UINT16_MAX);
        }
    }
    for (uint32_t item = 0; item < size; item++) {
        INQ_TRY(sample_kmers(&census, item));
        choose(&census, traits + (size_t)item * INQ_RARE_TRAITS);
    }
    return INQ_OK;
}
