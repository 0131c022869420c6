/* Proteins stay alike long after the bases of their genes have ceased to align. So distant genes
 * are aligned in translation, which also takes a ninth of the cells, and that alignment is carried
 * back to their bases. */
#include "tree/unaligned/codons.h"

/* An anchor out of phase shows a frameshift, or that a frame is open by chance. */
static bool anchors_keep_frames(const inq_aligner *genes, inq_frame a, inq_frame b)
{
    for (size_t i = 0; i < genes->anchors.chain.size; i++) {
        const inq_segment s = genes->anchors.chain.at[i];
        if (((s.a - a.offset) - (s.b - b.offset)) % 3)
            return false;
    }
    return true;
}

static inq_codes translate(inq_codes gene, inq_frame frame, uint8_t *residues)
{
    return inq_translate(inq_codes_between(gene, frame.offset, gene.size), residues);
}

inq_status inq_align_codons(inq_codon_aligner *aligner, inq_aligner *genes, inq_frame a,
                            inq_frame b)
{
    if (genes->anchors.score >= inq_distant_score * INQ_MIN(genes->a.size, genes->b.size))
        return INQ_OK;
    if (!a.is_open || !b.is_open || genes->is_reversed || !anchors_keep_frames(genes, a, b))
        return INQ_OK;
    INQ_TRY(INQ_RESIZE(aligner->residues,
                       (size_t)(genes->a.size + genes->b.size) / 3 + INQ_CODE_PADDING));
    const inq_codes first = translate(genes->a, a, aligner->residues.at);
    const inq_codes second = translate(genes->b, b, aligner->residues.at + first.size);
    if (!first.size || !second.size)
        return INQ_OK;
    INQ_TRY(inq_aligner_align(&aligner->proteins, first, second));

    const inq_path *path = &aligner->proteins.path;
    for (size_t i = 0; i < path->segments.size; i++) {
        const inq_segment s = path->segments.at[i];
        INQ_TRY(INQ_PUSH(genes->path.segments,
                         (inq_segment){a.offset + 3 * s.a, b.offset + 3 * s.b, 3 * s.size}));
    }
    genes->path.gaps = path->gaps;
    return INQ_OK;
}

void inq_codon_aligner_clear(inq_codon_aligner *aligner)
{
    inq_aligner_clear(&aligner->proteins);
    inq_free(aligner->residues.at);
}
