/* A column holds how many copies of one allele each sample has, at three bits a sample. A site of
 * two alleles needs one column, where each copy more or less is half a difference. Any other site
 * has a column for each allele, where a copy is a quarter, since a change shows in two columns. */
#include "tree/sites/genotypes.h"

typedef struct {
    uint64_t called, one_or_more, two;
} copies;

typedef INQ_ARRAY(copies) copies_row;

typedef struct {
    size_t columns;
    copies_row *rows; /* by sample */
    copies *open;     /* by sample: the word after its row, kept apart so that adding is quick */
} column_set;

enum {
    BIALLELIC,
    FIRST_OF_MANY,
    REST_OF_MANY,
    SETS
};

struct inq_genotypes {
    inq_sites sites;
    column_set sets[SETS];
    inq_indices alleles; /* of the site being added */
};

typedef struct {
    uint64_t copies, columns;
} tally;

INQ_ALWAYS_INLINE void count_word(const copies *x, const copies *y, tally *sum)
{
    const uint64_t both = x->called & y->called;
    sum->columns += (uint64_t)__builtin_popcountll(both);
    sum->copies += (uint64_t)__builtin_popcountll(both & (x->one_or_more ^ y->one_or_more));
    sum->copies += (uint64_t)__builtin_popcountll(both & (x->two ^ y->two));
}

INQ_ALWAYS_INLINE inq_differences compare(const void *self, uint32_t a, uint32_t b)
{
    tally sums[SETS] = {0};
    for (size_t s = 0; s < SETS; s++) {
        const column_set *set = &((const inq_genotypes *)self)->sets[s];
        for (size_t i = 0; i < set->rows[a].size; i++)
            count_word(&set->rows[a].at[i], &set->rows[b].at[i], &sums[s]);
        count_word(&set->open[a], &set->open[b], &sums[s]);
    }
    const uint64_t quarters =
        2 * sums[BIALLELIC].copies + sums[FIRST_OF_MANY].copies + sums[REST_OF_MANY].copies;
    return (inq_differences){(double)quarters / 4,
                             sums[BIALLELIC].columns + sums[FIRST_OF_MANY].columns};
}

INQ_WITH_POPCOUNT(compare)

static void spell(const void *self, uint32_t sample, uint8_t *codes)
{
    const column_set *set = &((const inq_genotypes *)self)->sets[BIALLELIC];
    const copies_row *row = &set->rows[sample];
    for (size_t i = 0; i < set->columns; i++) {
        const copies *word = i / 64 < row->size ? &row->at[i / 64] : &set->open[sample];
        codes[i] = (uint8_t)((word->called >> i % 64 & 1) + (word->one_or_more >> i % 64 & 1) +
                             (word->two >> i % 64 & 1));
    }
}

static void release(void *self)
{
    inq_genotypes *g = self;
    for (column_set *set = g->sets; set < g->sets + SETS; set++) {
        for (uint32_t i = 0; set->rows && i < inq_names_size(g->sites.names); i++)
            inq_free(set->rows[i].at);
        INQ_FREE(set->rows, set->open);
    }
    inq_names_free(g->sites.names);
    INQ_FREE(g->alleles.at, g);
}

inq_status inq_genotypes_new(const inq_names *samples, inq_input *input, inq_genotypes **genotypes)
{
    g_autoptr(inq_names) names = NULL;
    inq_genotypes *g;
    INQ_TRY(inq_names_copy(samples, &names));
    INQ_TRY(INQ_NEW(g, 1));
    g->sites = (inq_sites){.compare = fastest_compare(),
                           .spell = spell,
                           .free = release,
                           .names = g_steal_pointer(&names),
                           .codes = 4,
                           .least_difference = 1,
                           .difference = "differing site"};
    inq_input_hold_sites(&g->sites, input);
    for (column_set *set = g->sets; set < g->sets + SETS; set++) {
        INQ_TRY(INQ_NEW(set->rows, inq_names_size(samples)));
        INQ_TRY(INQ_NEW(set->open, inq_names_size(samples)));
    }
    *genotypes = g;
    return INQ_OK;
}

static inq_status add_column(inq_genotypes *g, column_set *set, const inq_genotype *calls,
                             uint32_t allele)
{
    const uint32_t samples = inq_names_size(g->sites.names);
    const size_t bit = set->columns++ % 64;
    for (uint32_t i = 0; i < samples; i++) {
        const bool first = calls[i].first == allele, second = calls[i].second == allele;
        set->open[i].called |= (uint64_t)(calls[i].first != INQ_NONE) << bit;
        set->open[i].one_or_more |= (uint64_t)(first || second) << bit;
        set->open[i].two |= (uint64_t)(first && second) << bit;
        if (first != second)
            g->sites.least_difference = 0.5;
    }
    for (uint32_t i = 0; bit == 63 && i < samples; i++) {
        INQ_TRY(INQ_PUSH(set->rows[i], set->open[i]));
        set->open[i] = (copies){0};
    }
    return INQ_OK;
}

static inq_status note_allele(inq_indices *alleles, uint32_t allele)
{
    for (size_t i = 0; i < alleles->size; i++)
        if (alleles->at[i] == allele)
            return INQ_OK;
    return INQ_PUSH(*alleles, allele);
}

inq_status inq_genotypes_add(inq_genotypes *g, const inq_genotype *calls)
{
    const uint32_t samples = inq_names_size(g->sites.names);
    inq_genotype previous = {INQ_NONE, INQ_NONE};
    size_t changes = 0;
    g->alleles.size = 0;
    for (uint32_t i = 0; i < samples; i++) {
        const inq_genotype call = {INQ_MIN(calls[i].first, calls[i].second),
                                   INQ_MAX(calls[i].first, calls[i].second)};
        if (call.first == INQ_NONE ||
            (call.first == previous.first && call.second == previous.second))
            continue;
        previous = call;
        changes++;
        INQ_TRY(note_allele(&g->alleles, call.first));
        INQ_TRY(note_allele(&g->alleles, call.second));
    }
    if (changes < 2)
        return INQ_OK;

    g->sites.count++;
    if (g->alleles.size == 2) {
        g->sites.width++;
        return add_column(g, &g->sets[BIALLELIC], calls, g->alleles.at[0]);
    }
    for (size_t i = 0; i < g->alleles.size; i++)
        INQ_TRY(add_column(g, &g->sets[i ? REST_OF_MANY : FIRST_OF_MANY], calls, g->alleles.at[i]));
    return INQ_OK;
}

inq_status inq_genotypes_finish(inq_genotypes *g)
{
    if (g->sites.count)
        return INQ_OK;
    INQ_AUTO inq_genotype *calls = NULL;
    INQ_TRY(INQ_NEW(calls, inq_names_size(g->sites.names)));
    g->sites.count = g->sites.width = 1;
    return add_column(g, &g->sets[BIALLELIC], calls, 0);
}
