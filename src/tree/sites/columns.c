/* An alignment's columns as sites, for counting differences as snp-dists does. */
#include "tree/alignment/compare.h"
#include "tree/sites/sites.h"

typedef struct {
    inq_sites sites;
    const inq_alignment *alignment;
    inq_comparer comparer;
    inq_costs costs; /* 1 for every change */
} columns;

static inq_differences compare(const void *self, uint32_t a, uint32_t b)
{
    const columns *c = self;
    const size_t blocks = c->alignment->blocks;
    const inq_bases *bases = c->alignment->bases;
    const inq_residues *residues = c->alignment->residues;
    const inq_comparison counts =
        bases
            ? c->comparer.bases(bases + a * blocks, bases + b * blocks, blocks)
            : c->comparer.residues(residues + a * blocks, residues + b * blocks, blocks, &c->costs);
    return (inq_differences){(double)counts.different, counts.shared};
}

static uint8_t base_code(const inq_bases *blocks, size_t column)
{
    const inq_bases *block = &blocks[column / INQ_BLOCK_COLUMNS];
    const size_t word = column / 64 % INQ_BLOCK_WORDS, bit = column % 64;
    const uint64_t base = 2 * (block->pyrimidine[word] >> bit & 1) + (block->keto[word] >> bit & 1);
    return (uint8_t)((block->known[word] >> bit & 1) * (1 + base));
}

static uint8_t residue_code(const inq_residues *blocks, size_t column)
{
    const inq_residues *block = &blocks[column / 64];
    return block->known >> column % 64 & 1 ? (uint8_t)(1 + block->residue[column % 64]) : 0;
}

static void spell(const void *self, uint32_t item, uint8_t *codes)
{
    const inq_alignment *alignment = ((const columns *)self)->alignment;
    const size_t start = item * alignment->blocks;
    for (size_t i = 0; i < alignment->columns; i++)
        codes[i] = alignment->bases ? base_code(alignment->bases + start, i)
                                    : residue_code(alignment->residues + start, i);
}

inq_status inq_sites_from_alignment(const inq_alignment *alignment, inq_sites **sites)
{
    columns *c;
    INQ_TRY(INQ_NEW(c, 1));
    c->sites = (inq_sites){.compare = compare,
                           .spell = spell,
                           .free = inq_free,
                           .names = alignment->names,
                           .count = alignment->columns,
                           .width = alignment->columns,
                           .codes = 1 + (alignment->bases ? 4 : INQ_AMINO_ACIDS),
                           .least_difference = 1,
                           .difference = "differing column"};
    c->alignment = alignment;
    c->comparer = inq_fastest_comparer();
    for (size_t a = 0; a < INQ_AMINO_ACIDS; a++)
        for (size_t b = 0; b < INQ_AMINO_ACIDS; b++)
            c->costs.of[a][b] = a != b;
    *sites = &c->sites;
    return INQ_OK;
}
