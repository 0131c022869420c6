#include "tree/unaligned/scoring.h"

#include "tree/alignment/model.h"

static int score_bases(const inq_pairwise_tuning *tuning, int a, int b)
{
    return a == b ? tuning->match : (a ^ b) == 1 ? tuning->transition : tuning->transversion;
}

static inq_scoring tabulate(const inq_pairwise_tuning *tuning, bool protein)
{
    inq_scoring scoring = {*tuning, protein};
    for (int a = 0; a < (protein ? INQ_AMINO_ACIDS : 4); a++)
        for (int b = 0; b <= a; b++)
            scoring.of[a][b] = scoring.of[b][a] =
                (int16_t)(protein ? inq_blosum62[a][b] : score_bases(tuning, a, b));
    return scoring;
}

inq_scoring inq_scoring_for(bool protein)
{
    return tabulate(protein ? &inq_residue_tuning : &inq_base_tuning, protein);
}

inq_scoring inq_translated_scoring(void)
{
    inq_pairwise_tuning tuning = inq_residue_tuning;
    tuning.clip = tuning.fall = inq_translated_clip;
    return tabulate(&tuning, true);
}

/* By Karlin and Altschul (1990), chance reaches about log2 of the number of pairs of letters. */
int32_t inq_significant_score(const inq_scoring *scoring, inq_codes a, inq_codes b, double bits)
{
    const int by_chance = 63 - __builtin_clzll((uint64_t)a.size * (uint64_t)b.size | 1);
    return (int32_t)((by_chance + bits) * scoring->tuning.per_bit);
}
