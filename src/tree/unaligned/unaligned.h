/* Sequences that are not aligned, as a black box. */
#pragma once

#include "tree/alignment/sequences.h"
#include "tree/unaligned/frames.h"

typedef struct {
    inq_names *names;
    bool is_protein;
    int32_t full_length; /* of a sequence that is no fragment */
    size_t *starts;      /* of each sequence in `codes`, and then the end of the last */
    uint8_t *codes;
    inq_frame *frames; /* null unless most code for proteins; none is reversed */
} inq_unaligned;

/* Writes the codes of a row, without its gaps or with INQ_UNKNOWN for each. `codes` must have room
 * for its columns and INQ_CODE_PADDING more. */
inq_codes inq_sequences_spell(const inq_sequences *sequences, size_t row, bool protein,
                              bool keep_gaps, uint8_t *codes);

/* Takes over the names. */
INQ_MUST_CHECK inq_status inq_unaligned_from_sequences(inq_sequences *sequences,
                                                       inq_unaligned **unaligned);
void inq_unaligned_free(inq_unaligned *unaligned);

static inline inq_codes inq_unaligned_at(const inq_unaligned *unaligned, uint32_t item)
{
    const size_t *start = &unaligned->starts[item];
    return (inq_codes){unaligned->codes + start[0], (int32_t)(start[1] - start[0])};
}

/* As in inq_facts. */
INQ_MUST_CHECK inq_status inq_unaligned_rare_traits(const inq_unaligned *sequences,
                                                    uint32_t *traits);

/* Re-entrant. Borrows the sequences. */
INQ_MUST_CHECK inq_status inq_oracle_from_unaligned(const inq_unaligned *unaligned, inq_model model,
                                                    double gamma, inq_oracle **oracle);

/* Whether what was read is plainly no alignment. A broken alignment does not count. */
INQ_MUST_CHECK inq_status inq_sequences_look_unaligned(const inq_sequences *sequences,
                                                       bool *unaligned);
