/* Evolutionary distances between aligned sequences. Each model sees how much of the two sequences'
 * similarity is left, between 1 for copies and 0 for unrelated ones, and takes its logarithm. */
#include "tree/alignment/model.h"

#include "base/memory.h"
#include "tree/alignment/overlap.h"
#include "tree/distance.h"
#include "tree/sites/sites.h"

#include <glib.h>
#include <math.h>

/* With less similarity left than this, the logarithm is all noise. */
static const double least_similarity = 0.02;

/* So is a power beyond this, which a small shape reaches with far more similarity left. */
static const double most_decay = 50;

const int8_t inq_blosum62[INQ_AMINO_ACIDS][INQ_AMINO_ACIDS] = {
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

/* Where rates follow a gamma distribution, a power replaces the logarithm (Jin and Nei, 1990). */
static double decay(const inq_correction *correction, double similarity)
{
    if (similarity < least_similarity)
        return INFINITY;
    const double plain = 0 - log(similarity), shape = correction->gamma;
    const double corrected = shape > 0 ? shape * expm1(plain / shape) : plain;
    return corrected > most_decay ? INFINITY : corrected;
}

double inq_correction_apply(const inq_correction *correction, inq_comparison counts)
{
    const double p = (double)counts.different / (double)counts.shared;
    switch (correction->model) {
    case INQ_MODEL_BLOSUM:
        return blosum_scale * decay(correction, 1 - p / blosum_unrelated);
    case INQ_MODEL_JC:
        return correction->is_protein ? 0.95 * decay(correction, 1 - p / 0.95)
                                      : 0.75 * decay(correction, 1 - p * (4.0 / 3));
    case INQ_MODEL_K2P: {
        const double across = (double)counts.transversions / (double)counts.shared;
        return decay(correction, 1 - 2 * p + across) / 2 + decay(correction, 1 - 2 * across) / 4;
    }
    default:
        return p;
    }
}

/* Under BLOSUM, a change costs the score that the two residues lose by not being matched each with
 * itself. */
static void set_costs(inq_correction *correction)
{
    for (size_t a = 0; a < INQ_AMINO_ACIDS; a++) {
        for (size_t b = 0; b < a; b++) {
            const int lost = inq_blosum62[a][a] + inq_blosum62[b][b] - 2 * inq_blosum62[a][b];
            correction->costs.of[a][b] = correction->costs.of[b][a] =
                correction->model == INQ_MODEL_BLOSUM ? (uint8_t)lost : 1;
        }
    }
}

inq_status inq_correction_for(inq_model model, double gamma, bool protein,
                              inq_correction *correction)
{
    if (model == INQ_MODEL_DEFAULT)
        model = protein ? INQ_MODEL_BLOSUM : INQ_MODEL_JC;
    if (model == (protein ? INQ_MODEL_K2P : INQ_MODEL_BLOSUM))
        return INQ_FAIL(INQ_BAD_INPUT, "the file holds %s, so its model must be p, jc or %s",
                        protein ? "amino acids" : "nucleotides", protein ? "blosum" : "k2p");
    *correction = (inq_correction){model, protein, .gamma = gamma};
    set_costs(correction);
    return INQ_OK;
}

/* ---- An alignment as a black box ---- */

typedef struct {
    inq_distances distances;
    const inq_alignment *alignment;
    inq_correction correction;
    inq_comparer compare;
    inq_overlaps overlaps;
} aligned_distances;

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

static double measure(const void *self, uint32_t a, uint32_t b)
{
    const aligned_distances *m = self;
    const size_t blocks = m->alignment->blocks;
    const inq_residues *residues = m->alignment->residues;
    const inq_comparison counts =
        residues ? m->compare.residues(residues + a * blocks, residues + b * blocks, blocks,
                                       &m->correction.costs)
                 : compare_bases(m, a, b);
    if (counts.shared == 0)
        return a == b ? 0 : NAN;
    return inq_correction_apply(&m->correction, counts);
}

static double weigh(const void *self, uint32_t a, uint32_t b)
{
    return inq_overlaps_estimate(&((const aligned_distances *)self)->overlaps, a, b);
}

static inq_status find_traits(const void *self, uint32_t *traits)
{
    g_autoptr(inq_sites) columns = NULL;
    INQ_TRY(inq_sites_from_alignment(((const aligned_distances *)self)->alignment, &columns));
    return inq_sites_rare_traits(columns, traits);
}

static void release(void *self)
{
    aligned_distances *m = self;
    INQ_FREE(m->overlaps.samples, m);
}

inq_status inq_oracle_from_columns(const inq_alignment *alignment, inq_model model, double gamma,
                                   inq_oracle **oracle)
{
    *oracle = NULL;
    inq_correction correction;
    INQ_TRY(inq_correction_for(model, gamma, inq_alignment_is_protein(alignment), &correction));
    INQ_AUTO aligned_distances *m = NULL;
    INQ_TRY(INQ_NEW(m, 1));
    INQ_TRY(inq_overlaps_sample(alignment, &m->overlaps));
    m->distances =
        (inq_distances){inq_names_size(alignment->names), measure, release,
                        .weight = m->overlaps.samples ? weigh : NULL, .rare_traits = find_traits};
    m->alignment = alignment;
    m->correction = correction;
    m->compare = inq_fastest_comparer();
    return inq_oracle_from_distances((inq_distances *)g_steal_pointer(&m), oracle);
}

inq_status inq_oracle_from_alignment(const inq_alignment *alignment, inq_model model,
                                     inq_oracle **oracle)
{
    return inq_oracle_from_columns(alignment, model, 0, oracle);
}
