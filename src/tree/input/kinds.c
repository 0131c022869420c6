/* Alignments and matrices as inputs. */
#include "tree/alignment/model.h"
#include "tree/input/readers.h"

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
    inq_alignment *alignment;
    INQ_TRY(INQ_NEW(alignment, 1));
    const inq_status status = inq_sequences_pack(sequences, alignment);
    if (status == INQ_OK)
        inq_input_hold_alignment(alignment, input);
    else
        inq_alignment_free(alignment);
    return status;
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
    inq_alignment *alignment;
    INQ_TRY(inq_alignment_read(reading->source, reading->options->format, &alignment));
    inq_input_hold_alignment(alignment, input);
    return INQ_OK;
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
