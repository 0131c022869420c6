#include "tree/likelihood/patterns.h"

#include "base/table.h"

#include <string.h>
#include <xxhash.h>

static uint8_t state_at(const inq_alignment *alignment, uint32_t sequence, size_t column)
{
    const size_t first = sequence * alignment->blocks, bit = column % 64;
    if (alignment->residues) {
        const inq_residues *block = &alignment->residues[first + column / 64];
        return block->known >> bit & 1 ? block->residue[bit] : INQ_UNKNOWN_STATE;
    }
    const inq_bases *block = &alignment->bases[first + column / INQ_BLOCK_COLUMNS];
    const size_t word = column / 64 % INQ_BLOCK_WORDS;
    const uint64_t base = 2 * (block->keto[word] >> bit & 1) + (block->pyrimidine[word] >> bit & 1);
    return block->known[word] >> bit & 1 ? (uint8_t)base : INQ_UNKNOWN_STATE;
}

typedef struct {
    uint32_t first;    /* the first column that equals it in the sequences so far */
    uint32_t split;    /* the first column that left its class, */
    uint32_t split_by; /* if this is the present sequence, counted from 1 */
    uint32_t count;    /* of the columns whose `first` it is */
} column_class;

/* Each sequence splits the classes of columns further. Column 0 stands for one of only gaps. */
static inq_status classify(const inq_alignment *alignment, column_class *classes)
{
    INQ_AUTO uint8_t *states = NULL;
    INQ_TRY(INQ_NEW(states, alignment->columns + 1));
    states[0] = INQ_UNKNOWN_STATE;
    for (uint32_t sequence = 0; sequence < inq_names_size(alignment->names); sequence++) {
        for (uint32_t column = 1; column <= alignment->columns; column++) {
            states[column] = state_at(alignment, sequence, column - 1);
            uint32_t first = classes[column].first;
            for (; states[first] != states[column]; first = classes[first].split) {
                if (classes[first].split_by != sequence + 1) {
                    classes[first].split_by = sequence + 1;
                    classes[first].split = column;
                }
            }
            classes[column].first = first;
        }
    }
    for (uint32_t column = 1; column <= alignment->columns; column++)
        classes[classes[column].first].count++;
    return INQ_OK;
}

inq_status inq_patterns_set(inq_patterns *patterns, const inq_alignment *alignment)
{
    INQ_AUTO column_class *classes = NULL;
    INQ_AUTO inq_indices kept = {0};
    INQ_TRY(INQ_NEW(classes, alignment->columns + 1));
    INQ_TRY(classify(alignment, classes));
    for (uint32_t column = 0; column < alignment->columns; column++)
        if (classes[column + 1].count)
            INQ_TRY(INQ_PUSH(kept, column));

    patterns->sequences = inq_names_size(alignment->names);
    patterns->size = kept.size;
    patterns->width = (kept.size + INQ_LANES - 1) / INQ_LANES * INQ_LANES;
    INQ_TRY(INQ_NEW(patterns->states, patterns->sequences * patterns->width));
    INQ_TRY(INQ_NEW(patterns->weights, patterns->width));
    for (size_t site = 0; site < kept.size; site++)
        patterns->weights[site] = classes[kept.at[site] + 1].count;
    for (uint32_t sequence = 0; sequence < patterns->sequences; sequence++) {
        uint8_t *states = inq_patterns_sequence(patterns, sequence);
        for (size_t site = 0; site < kept.size; site++)
            states[site] = state_at(alignment, sequence, kept.at[site]);
        memset(states + kept.size, INQ_UNKNOWN_STATE, patterns->width - kept.size);
    }
    return INQ_OK;
}

void inq_patterns_clear(inq_patterns *patterns)
{
    INQ_FREE(patterns->states, patterns->weights);
    *patterns = (inq_patterns){0};
}

void inq_patterns_count(const inq_patterns *patterns, double counts[INQ_UNKNOWN_STATE + 1])
{
    memset(counts, 0, (INQ_UNKNOWN_STATE + 1) * sizeof *counts);
    for (uint32_t sequence = 0; sequence < patterns->sequences; sequence++)
        for (size_t site = 0; site < patterns->size; site++)
            counts[inq_patterns_sequence(patterns, sequence)[site]] += patterns->weights[site];
}

inq_status inq_patterns_reorder(inq_patterns *patterns, const uint32_t *order)
{
    const size_t size = patterns->size;
    INQ_AUTO double *weights = NULL;
    INQ_AUTO uint8_t *old = NULL;
    INQ_TRY(INQ_CLONE(weights, patterns->weights, size));
    INQ_TRY(INQ_NEW(old, size));
    for (size_t site = 0; site < size; site++)
        patterns->weights[site] = weights[order[site]];
    for (uint32_t sequence = 0; sequence < patterns->sequences; sequence++) {
        uint8_t *states = inq_patterns_sequence(patterns, sequence);
        memcpy(old, states, size);
        for (size_t site = 0; site < size; site++)
            states[site] = old[order[site]];
    }
    return INQ_OK;
}

inq_status inq_patterns_find_equals(const inq_patterns *patterns, uint32_t *first)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table digests = {0};
    INQ_AUTO uint32_t *owners = NULL; /* of each digest */
    INQ_TRY(INQ_NEW(owners, patterns->sequences));
    for (uint32_t sequence = 0; sequence < patterns->sequences; sequence++) {
        const XXH128_hash_t digest =
            XXH3_128bits(inq_patterns_sequence(patterns, sequence), patterns->size);
        const uint32_t known = inq_table_size(&digests);
        uint32_t number;
        INQ_TRY(inq_table_add(&digests, &digest, sizeof digest, &number));
        if (number == known)
            owners[number] = sequence;
        first[sequence] = owners[number];
    }
    return INQ_OK;
}
