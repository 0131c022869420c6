/* FASTA: a line of ">", a name and perhaps a description, then lines of sequence.
 *
 * By custom a name is the line's first word, but people also write ">Homo sapiens 2". So sequences
 * go by their whole lines, which are cut to first words at the end if those tell them apart. */
#include "tree/format/format.h"

static inq_status start_sequence(inq_sequences *sequences, char *header)
{
    if (sequences->rows.size) /* so that unaligned genomes are refused before all are read */
        INQ_TRY(inq_sequences_check_length(sequences, sequences->rows.size - 1));
    return inq_sequences_add_row(sequences, g_strstrip(g_strdelimit(header, "\t", ' ')));
}

static inq_status read_sequences(inq_sequences *sequences)
{
    for (;;) {
        char *line;
        INQ_TRY(inq_sequences_line(sequences, &line));
        if (!line)
            return INQ_OK;
        line += strspn(line, " \t");
        if (*line == '\0' || *line == ';')
            continue;
        if (*line == '>')
            INQ_TRY(start_sequence(sequences, line + 1));
        else if (sequences->rows.size)
            INQ_TRY(inq_sequences_extend(sequences, sequences->rows.size - 1, line));
        else
            return INQ_SEQUENCES_FAIL(sequences, "FASTA must start with a line such as >name");
    }
}

static inq_status drop_descriptions(inq_sequences *sequences)
{
    g_autoptr(inq_names) words = NULL;
    INQ_AUTO inq_text word = {0};
    INQ_TRY(inq_names_new(&words));
    for (uint32_t row = 0; row < sequences->rows.size; row++) {
        const char *header = inq_names_at(sequences->names, row);
        uint32_t index;
        inq_text_reset(&word);
        inq_text_add_bytes(&word, header, strcspn(header, " "));
        INQ_TRY(word.status);
        INQ_TRY(inq_names_add(words, word.at, &index));
        if (index < row)
            return INQ_OK;
    }
    inq_names_free(sequences->names);
    sequences->names = g_steal_pointer(&words);
    return INQ_OK;
}

inq_status inq_fasta_read(inq_sequences *sequences)
{
    INQ_TRY(read_sequences(sequences));
    for (uint32_t row = 0; row < sequences->rows.size; row++)
        if (strchr(inq_names_at(sequences->names, row), ' '))
            return drop_descriptions(sequences);
    return INQ_OK;
}
