/* Sequences that are not aligned, as an input. */
#include "tree/unaligned/unaligned.h"

#include "tree/input/readers.h"

static inq_status align_pairs(const inq_input *input, inq_oracle **oracle)
{
    return inq_oracle_from_unaligned(input->data, input->model, input->gamma, oracle);
}

static void free_unaligned(void *unaligned)
{
    inq_unaligned_free(unaligned);
}

inq_status inq_input_hold_unaligned(inq_sequences *sequences, inq_input *input)
{
    static const inq_input_kind kind = {align_pairs, free_unaligned, .has_models = true};
    inq_unaligned *unaligned;
    INQ_TRY(inq_unaligned_from_sequences(sequences, &unaligned));
    input->kind = &kind;
    input->data = unaligned;
    input->names = unaligned->names;
    inq_text_format(&input->description, "unaligned %s sequences",
                    unaligned->is_protein ? "protein" : "nucleotide");
    return INQ_OK;
}
