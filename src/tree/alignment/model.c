/* Evolutionary distances between aligned sequences. Each model sees how much of the two sequences'
 * similarity is left, between 1 for copies and 0 for unrelated ones, and takes its logarithm. */
#include "base/memory.h"
#include "tree/alignment/compare.h"
#include "tree/distance.h"

#include <math.h>

/* With less similarity left than this, the logarithm is all noise. */
static const double least_similarity = 0.02;

/* Henikoff and Henikoff's BLOSUM62 (1992), in half bits, in the order of INQ_AMINO_LETTERS. */
static const int8_t blosum62[INQ_AMINO_ACIDS][INQ_AMINO_ACIDS] = {
    {4},
    {-1, 5},
    {-2, 0, 6},
    {-2, -2, 1, 6},
    {0, -3, -3, -3, 9},
    {-1, 1, 0, 0, -3, 5},
    {-1, 0, 0, 2, -4, 2, 5},
    {0, -2, 0, -1, -3, -2, -2, 6},
    {-2, 0, 1, -1, -3, 0, 0, -2, 8},
    {-1, -3, -3, -3, -1, -3, -3, -4, -3, 4},
    {-1, -2, -3, -4, -1, -2, -3, -4, -3, 2, 4},
    {-1, 2, 0, -1, -3, 1, 1, -2, -1, -3, -2, 5},
    {-1, -1, -2, -3, -1, 0, -2, -3, -2, 1, 2, -1, 5},
    {-2, -3, -3, -3, -2, -3, -3, -3, -1, 0, 0, -3, 0, 6},
    {-1, -2, -2, -1, -3, -1, -1, -2, -2, -3, -3, -1, -2, -4, 7},
    {1, -1, 1, 0, -1, 0, 0, 0, -1, -2, -2, 0, -1, -2, -1, 4},
    {0, -1, 0, -1, -1, -1, -1, -2, -2, -1, -1, -1, -1, -2, -1, 1, 5},
    {-3, -3, -4, -4, -2, -2, -3, -2, -2, -3, -2, -3, -1, 1, -4, -3, -2, 11},
    {-2, -2, -2, -3, -2, -1, -2, -3, 2, -1, -1, -2, -1, 3, -3, -2, -2, 2, 7},
    {0, -3, -3, -3, -1, -2, -2, -3, -3, 3, 1, -2, 1, -1, -2, -2, 0, -3, -1, 4},
};

/* The mean cost, as set_costs() counts it, between two amino acids drawn at random. */
static const double blosum_unrelated = 12.4;

/* Brings the BLOSUM distance to about one for each substitution at a site. */
static const double blosum_scale = 1.3;

typedef struct {
    inq_distances distances;
    const inq_alignment *alignment;
    inq_model model;
    inq_comparer compare;
    inq_costs costs;
} aligned_distances;

static double decay(double similarity)
{
    return similarity < least_similarity ? INFINITY : 0 - log(similarity);
}

static inq_comparison compare_bases(const aligned_distances *m, uint32_t a, uint32_t b)
{
    const size_t blocks = m->alignment->blocks;
    const inq_bases *bases = m->alignment->bases;
    const bool *is_ambiguous = m->alignment->is_ambiguous;
    const inq_comparison plain = m->compare.bases(bases + a * blocks, bases + b * blocks, blocks);
    if (!is_ambiguous || !(is_ambiguous[a] || is_ambiguous[b]))
        return plain;
    const inq_comparison halves = inq_compare_ambiguities(m->alignment, a, b);
    return (inq_comparison){2 * plain.shared + halves.shared,
                            2 * plain.different + halves.different,
                            2 * plain.transversions + halves.transversions};
}

static double measure_bases(const void *self, uint32_t a, uint32_t b)
{
    const aligned_distances *m = self;
    const inq_comparison counts = compare_bases(m, a, b);
    if (counts.shared == 0)
        return a == b ? 0 : NAN;
    const double p = (double)counts.different / (double)counts.shared;
    if (m->model == INQ_MODEL_JC)
        return 0.75 * decay(1 - p * (4.0 / 3));
    if (m->model == INQ_MODEL_P)
        return p;
    const double across = (double)counts.transversions / (double)counts.shared;
    return decay(1 - 2 * p + across) / 2 + decay(1 - 2 * across) / 4;
}

static double measure_residues(const void *self, uint32_t a, uint32_t b)
{
    const aligned_distances *m = self;
    const size_t blocks = m->alignment->blocks;
    const inq_residues *residues = m->alignment->residues;
    const inq_comparison counts =
        m->compare.residues(residues + a * blocks, residues + b * blocks, blocks, &m->costs);
    if (counts.shared == 0)
        return a == b ? 0 : NAN;
    const double mean = (double)counts.different / (double)counts.shared;
    if (m->model == INQ_MODEL_BLOSUM)
        return blosum_scale * decay(1 - mean / blosum_unrelated);
    return m->model == INQ_MODEL_JC ? 0.95 * decay(1 - mean / 0.95) : mean;
}

/* Under BLOSUM, a change costs the score that the two residues lose by not being matched each with
 * itself. */
static void set_costs(aligned_distances *m)
{
    for (size_t a = 0; a < INQ_AMINO_ACIDS; a++) {
        for (size_t b = 0; b < a; b++) {
            const int lost = blosum62[a][a] + blosum62[b][b] - 2 * blosum62[a][b];
            m->costs.of[a][b] = m->costs.of[b][a] =
                m->model == INQ_MODEL_BLOSUM ? (uint8_t)lost : 1;
        }
    }
}

inq_status inq_oracle_from_alignment(const inq_alignment *alignment, inq_model model,
                                     inq_oracle **oracle)
{
    *oracle = NULL;
    const bool protein = inq_alignment_is_protein(alignment);
    if (model == INQ_MODEL_DEFAULT)
        model = protein ? INQ_MODEL_BLOSUM : INQ_MODEL_JC;
    if (model == (protein ? INQ_MODEL_K2P : INQ_MODEL_BLOSUM))
        return INQ_FAIL(INQ_BAD_INPUT, "the alignment holds %s, so its model must be p, jc or %s",
                        protein ? "amino acids" : "nucleotides", protein ? "blosum" : "k2p");
    aligned_distances *m;
    INQ_TRY(INQ_NEW(m, 1));
    m->distances = (inq_distances){inq_names_size(alignment->names),
                                   protein ? measure_residues : measure_bases, inq_free};
    m->alignment = alignment;
    m->model = model;
    m->compare = inq_fastest_comparer();
    set_costs(m);
    return inq_oracle_from_distances(&m->distances, oracle);
}
