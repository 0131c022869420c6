/* One-permutation MinHash (Li, Owen and Zhang, 2012). The top bits of a k-mer's hash choose a bin,
 * which keeps the least hash that it sees, and in the end only 16 bits of that. Two genomes agree
 * in a bin as often as a k-mer of either is in both. So making a sketch needs no heap, and
 * comparing two is one pass of vector code.
 *
 * A large genome gets more bins. Its first INQ_FEW_BINS tags are the sketch that a small genome
 * would get, so any two can be compared.
 *
 * The distance follows Mash (Ondov and others, 2016), with two changes that make it add up along a
 * tree. Shared k-mers are divided by the geometric mean of the two sizes, so that what one genome
 * lacks, or alone has, lengthens its own branch and no other. And repeated changes are corrected
 * as by Jukes and Cantor. */
#include "tree/genomes/sketch.h"

#include "base/memory.h"

#include <endian.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

enum {
    SPLIT = INQ_MANY_BINS / INQ_FEW_BINS
};
_Static_assert(UINT64_MAX >> INQ_BIN_SHIFT == INQ_MANY_BINS - 1, "a hash's top bits are its bin");

static const uint64_t empty = UINT64_MAX;

void inq_sketcher_begin(inq_sketcher *sketcher, uint32_t k)
{
    sketcher->k = k;
    sketcher->size = sketcher->kmers = 0;
    sketcher->kernels = inq_kernels_at(0);
    memset(sketcher->least, 0xff, sizeof sketcher->least);
}

/* Samples the waiting k-mers, and keeps the letters with which the next would begin. */
static void flush(inq_sketcher *sketcher)
{
    if (sketcher->size < sketcher->k)
        return;
    const size_t kept = sketcher->k - 1, count = sketcher->size - kept;
    sketcher->kernels->sample(sketcher->letters, count, sketcher->k, sketcher->least);
    sketcher->kmers += count;
    memmove(sketcher->letters, sketcher->letters + count, kept);
    sketcher->size = kept;
}

const char *inq_sketcher_add(inq_sketcher *sketcher, const char *text)
{
    const char *end = text + strspn(text, "ACGTUacgtu");
    while (text < end) {
        const size_t size = INQ_MIN((size_t)(end - text), INQ_KERNEL_KMERS - sketcher->size);
        memcpy(sketcher->letters + sketcher->size, text, size);
        text += size;
        if ((sketcher->size += size) == INQ_KERNEL_KMERS)
            flush(sketcher);
    }
    return end;
}

void inq_sketcher_break(inq_sketcher *sketcher)
{
    flush(sketcher);
    sketcher->size = 0;
}

/* The most likely number, if hashes fall as a Poisson process: those found, over the share of the
 * hashes' range that was searched for them. */
static uint64_t count_distinct(const inq_sketcher *sketcher)
{
    const uint64_t width = UINT64_C(1) << INQ_BIN_SHIFT;
    uint64_t found = 0, searched = 0;
    for (size_t bin = 0; bin < INQ_MANY_BINS; bin++) {
        found += sketcher->least[bin] != empty;
        searched += sketcher->least[bin] & (width - 1);
    }
    return (uint64_t)ceil((double)found * 0x1p64 / ((double)searched + (double)width));
}

static uint16_t tag_of(uint64_t hash)
{
    return hash == empty ? 0 : htole16(INQ_MAX((uint16_t)hash, (uint16_t)1));
}

inq_status inq_sketcher_finish(inq_sketcher *sketcher, inq_sketch *sketch)
{
    inq_sketcher_break(sketcher);
    sketch->kmers = count_distinct(sketcher);
    sketch->bins = sketch->kmers < INQ_LARGE_GENOME ? INQ_FEW_BINS : INQ_MANY_BINS;
    INQ_TRY(INQ_NEW(sketch->tags, sketch->bins));
    for (size_t bin = 0; bin < INQ_FEW_BINS; bin++) {
        const uint64_t *parts = &sketcher->least[SPLIT * bin];
        uint64_t least = parts[0];
        for (size_t part = 1; part < SPLIT; part++)
            least = INQ_MIN(least, parts[part]);
        sketch->tags[bin] = tag_of(least);
    }
    for (size_t bin = INQ_FEW_BINS; bin < sketch->bins; bin++)
        sketch->tags[bin] =
            tag_of(sketcher->least[SPLIT * (bin % INQ_FEW_BINS) + bin / INQ_FEW_BINS]);
    return INQ_OK;
}

double inq_sketch_fullness(const inq_sketch *sketch, uint32_t k)
{
    return (double)sketch->kmers / (double)(UINT64_C(1) << (2 * k - 1));
}

double inq_sketch_distance(const inq_sketch *a, const inq_sketch *b, uint32_t k)
{
    const uint32_t bins = INQ_MIN(a->bins, b->bins);
    const inq_bin_counts counts = inq_kernels_at(0)->compare(a->tags, b->tags, bins);
    if (counts.equal == bins)
        return 0;

    /* Unrelated genomes agree where they have a k-mer in common, or only its tag. */
    const double filled = bins - counts.empty, matches = counts.equal - counts.empty;
    const double x = inq_sketch_fullness(a, k), y = inq_sketch_fullness(b, k);
    const double chance = filled * (x * y / (x + y - x * y) + 1.0 / UINT16_MAX);
    if (matches - chance <
        inq_genome_tuning.least_matches + inq_genome_tuning.chance_deviations * sqrt(chance))
        return INFINITY;

    const double jaccard = (matches - chance) / (filled - chance);
    const double intact = jaccard / (1 + jaccard) * (x + y) / sqrt(x * y);
    const double changed = 1 - pow(fmin(intact, 1), 1.0 / k);
    return changed < 0.75 ? 0 - 0.75 * log(1 - changed / 0.75) : INFINITY;
}

uint64_t inq_sketch_digest(const inq_sketch *sketch)
{
    return XXH3_64bits_withSeed(sketch->tags, sketch->bins * sizeof *sketch->tags, sketch->kmers);
}
