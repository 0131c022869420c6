/* Alignments and matrices as inputs. */
#include "tree/alignment/model.h"
#include "tree/input/readers.h"
#include "tree/unaligned/unaligned.h"

#include <string.h>

static inq_status compare_sequences(const inq_input *input, inq_oracle **oracle)
{
    return inq_oracle_from_columns(input->alignment, input->model, input->gamma, oracle);
}

static void free_alignment(void *alignment)
{
    inq_alignment_free(alignment);
}

void inq_input_hold_alignment(inq_alignment *alignment, inq_input *input)
{
    static const inq_input_kind kind = {compare_sequences, free_alignment, .has_models = true};
    input->kind = &kind;
    input->data = alignment;
    input->alignment = alignment;
    input->names = inq_alignment_names(alignment);
    const char *noun = inq_alignment_is_protein(alignment) ? "protein column" : "nucleotide column";
    inq_text_format(&input->description, "an alignment of %s",
                    INQ_COUNTED(inq_alignment_columns(alignment), noun));
}

inq_status inq_input_hold_sequences(inq_sequences *sequences, inq_input *input)
{
    if (sequences->rows.size == 0)
        return INQ_SOURCE_FAIL_AT(sequences->source, 0, 0, "the file holds no sequences");
    if (input->layout == INQ_SEQUENCES_UNALIGNED)
        return inq_input_hold_unaligned(sequences, input);
    inq_alignment *alignment;
    INQ_TRY(inq_alignment_from_sequences(sequences, &alignment));
    inq_input_hold_alignment(alignment, input);
    return INQ_OK;
}

static inq_status look_up_entries(const inq_input *input, inq_oracle **oracle)
{
    return inq_oracle_from_matrix(input->matrix, oracle);
}

static void free_matrix(void *matrix)
{
    inq_matrix_free(matrix);
}

void inq_input_hold_matrix(inq_matrix *matrix, inq_input *input)
{
    static const inq_input_kind kind = {look_up_entries, free_matrix};
    input->kind = &kind;
    input->data = matrix;
    input->matrix = matrix;
    input->names = inq_matrix_names(matrix);
    inq_text_add(&input->description, "a matrix");
}

inq_status inq_input_read_alignment(const inq_reading *reading, inq_input *input)
{
    INQ_AUTO_CLEAR(inq_sequences_clear) inq_sequences sequences = {.source = reading->source};
    INQ_TRY(inq_sequences_read(&sequences, reading->options->format));
    bool unaligned = false;
    if (input->layout == INQ_SEQUENCES_AUTO && sequences.words.size &&
        strcmp(sequences.format, "fasta") == 0)
        INQ_TRY(inq_sequences_look_unaligned(&sequences, &unaligned));
    return (unaligned ? inq_input_hold_unaligned : inq_input_hold_sequences)(&sequences, input);
}

inq_status inq_input_read_matrix(const inq_reading *reading, inq_input *input)
{
    inq_matrix *matrix;
    INQ_TRY(inq_matrix_read(reading->source, reading->options->format, &matrix));
    inq_input_hold_matrix(matrix, input);
    return INQ_OK;
}

inq_status inq_input_read_by_first_line(const inq_reading *reading, inq_input *input)
{
    bool aligned;
    INQ_TRY(inq_alignment_recognize(reading->source, &aligned));
    return (aligned ? inq_input_read_alignment : inq_input_read_matrix)(reading, input);
}
