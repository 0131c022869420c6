/* The distance between two sequences that are not aligned: align them, count the columns that
 * differ and one more for each gap, and correct that as for an alignment. */
#include "tree/alignment/model.h"
#include "tree/distance.h"
#include "tree/unaligned/codons.h"
#include "tree/unaligned/unaligned.h"

#include <math.h>

typedef struct {
    inq_distances distances;
    const inq_unaligned *sequences;
    inq_correction correction;
    inq_scoring scoring, translated_scoring;
    uint64_t gap_cost; /* that of an average change */
} pairwise_distances;

typedef struct {
    inq_aligner letters;
    inq_codon_aligner codons;
} aligners;

static uint64_t mean_cost(const inq_costs *costs)
{
    uint64_t sum = 0;
    for (size_t a = 0; a < INQ_AMINO_ACIDS; a++)
        for (size_t b = 0; b < a; b++)
            sum += costs->of[a][b];
    return sum / (INQ_AMINO_ACIDS * (INQ_AMINO_ACIDS - 1) / 2);
}

static void count_bases(const uint8_t *a, const uint8_t *b, int32_t size, inq_comparison *counts)
{
    for (int32_t i = 0; i < size; i += INQ_WORD) {
        const inq_base_marks marks = inq_mark_bases(a + i, b + i, INQ_MIN(size - i, INQ_WORD));
        counts->shared += inq_sum_bytes(marks.known);
        counts->different += inq_sum_bytes(marks.different);
        counts->transversions += inq_sum_bytes(marks.transversions);
    }
}

static void count_residues(const uint8_t *a, const uint8_t *b, int32_t size, const inq_costs *costs,
                           inq_comparison *counts)
{
    for (int32_t i = 0; i < size; i++) {
        if (a[i] != INQ_UNKNOWN && b[i] != INQ_UNKNOWN) {
            counts->shared++;
            counts->different += costs->of[a[i]][b[i]];
        }
    }
}

static inq_comparison count(const pairwise_distances *p, const inq_aligner *aligner)
{
    const uint64_t gaps = aligner->path.gaps;
    inq_comparison counts = {gaps, gaps * p->gap_cost, .transversions = gaps};
    for (size_t i = 0; i < aligner->path.segments.size; i++) {
        const inq_segment s = aligner->path.segments.at[i];
        const uint8_t *a = aligner->a.at + s.a, *b = aligner->b.at + s.b;
        if (p->scoring.is_protein)
            count_residues(a, b, s.size, &p->correction.costs, &counts);
        else
            count_bases(a, b, s.size, &counts);
    }
    return counts;
}

/* Longer first, and then by their letters, so that copies of a sequence get the same answers. */
static int compare_sequences(inq_codes a, inq_codes b)
{
    return a.size != b.size ? b.size - a.size : memcmp(a.at, b.at, (size_t)a.size);
}

static double tag_size(const inq_unaligned *sequences)
{
    return sequences->is_protein ? inq_tag_bases / 3 : inq_tag_bases;
}

/* Whether the path may be a mere primer, tail or tag, which would put strangers at distance 0. */
static bool is_slight(const inq_unaligned *sequences, const inq_aligner *aligner)
{
    int32_t size = 0;
    for (size_t i = 0; i < aligner->path.segments.size; i++)
        size += aligner->path.segments.at[i].size;
    return size < tag_size(sequences) && size < inq_least_coverage * aligner->b.size;
}

/* Whether two sequences may be different parts of one gene. */
static bool may_lie_apart(const inq_unaligned *sequences, int32_t a, int32_t b)
{
    return INQ_MAX(a, b) < inq_fragment_share * sequences->full_length ||
           INQ_MAX(a, b) + (1 - inq_least_coverage) * INQ_MIN(a, b) < sequences->full_length;
}

static inq_status measure_pair(const pairwise_distances *p, aligners *with, uint32_t longer,
                               uint32_t shorter, double *distance)
{
    inq_aligner *aligner = &with->letters;
    const inq_codes a = inq_unaligned_at(p->sequences, longer);
    const inq_codes b = inq_unaligned_at(p->sequences, shorter);
    const inq_frame *frames = p->sequences->frames;
    INQ_TRY(inq_aligner_anchor(aligner, a, b));
    if (frames)
        INQ_TRY(inq_align_codons(&with->codons, aligner, frames[longer], frames[shorter]));
    if (!aligner->path.segments.size)
        INQ_TRY(inq_aligner_complete(aligner));

    const bool must_overlap = !may_lie_apart(p->sequences, a.size, b.size);
    if (is_slight(p->sequences, aligner)) {
        inq_path_empty(&aligner->path);
        if (must_overlap)
            INQ_TRY(inq_aligner_align_whole(aligner));
    }
    const inq_comparison counts = count(p, aligner);
    if (counts.shared)
        *distance = inq_correction_apply(&p->correction, counts);
    else
        *distance = must_overlap ? INFINITY : NAN;
    return INQ_OK;
}

static inq_status measure(const void *self, void **scratch, uint32_t first, uint32_t second,
                          double *distance)
{
    const pairwise_distances *p = self;
    if (!*scratch)
        INQ_TRY(inq_allocate(scratch, 1, sizeof(aligners)));
    aligners *with = *scratch;
    with->letters.scoring = &p->scoring;
    with->codons.proteins.scoring = &p->translated_scoring;
    const int order = compare_sequences(inq_unaligned_at(p->sequences, first),
                                        inq_unaligned_at(p->sequences, second));
    *distance = 0;
    if (order == 0)
        return INQ_OK;
    return order < 0 ? measure_pair(p, with, first, second, distance)
                     : measure_pair(p, with, second, first, distance);
}

/* The processor finds the rest of a long sequence by itself. */
static void prefetch(const void *self, uint32_t item)
{
    const int32_t line = 64, most = 5 * line;
    const inq_codes codes = inq_unaligned_at(((const pairwise_distances *)self)->sequences, item);
    for (int32_t i = 0; i < INQ_MIN(codes.size, most); i += line)
        __builtin_prefetch(codes.at + i);
}

/* Only their alignment would show how far two fragments overlap, so they count as sharing half of
 * the shorter. */
static double weigh(const void *self, uint32_t first, uint32_t second)
{
    const inq_unaligned *sequences = ((const pairwise_distances *)self)->sequences;
    const int32_t a = inq_unaligned_at(sequences, first).size;
    const int32_t b = inq_unaligned_at(sequences, second).size;
    const double shorter = INQ_MIN(INQ_MIN(a, b), sequences->full_length);
    return first != second && may_lie_apart(sequences, a, b) ? shorter / 2 : shorter;
}

static inq_status find_traits(const void *self, uint32_t *traits)
{
    return inq_unaligned_rare_traits(((const pairwise_distances *)self)->sequences, traits);
}

static void free_aligners(void *scratch)
{
    aligners *with = scratch;
    inq_aligner_clear(&with->letters);
    inq_codon_aligner_clear(&with->codons);
    inq_free(with);
}

inq_status inq_oracle_from_unaligned(const inq_unaligned *unaligned, inq_model model, double gamma,
                                     inq_oracle **oracle)
{
    inq_correction correction;
    INQ_TRY(inq_correction_for(model, gamma, unaligned->is_protein, &correction));
    pairwise_distances *p;
    INQ_TRY(INQ_NEW(p, 1));
    p->distances =
        (inq_distances){inq_names_size(unaligned->names), .free = inq_free,     .compute = measure,
                        .free_scratch = free_aligners,    .prefetch = prefetch, .weight = weigh,
                        .rare_traits = find_traits};
    p->sequences = unaligned;
    p->correction = correction;
    p->scoring = inq_scoring_for(unaligned->is_protein);
    p->translated_scoring = inq_translated_scoring();
    p->gap_cost = unaligned->is_protein ? mean_cost(&correction.costs) : 1;
    return inq_oracle_from_distances(&p->distances, oracle);
}
