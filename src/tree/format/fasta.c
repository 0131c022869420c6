/* FASTA: a line of ">", a name and perhaps a description, then lines of sequence.
 *
 * By custom a name is the line's first word, but people also write ">Homo sapiens 2". So sequences
 * go by their whole lines, which are cut to first words at the end if those tell them apart.
 *
 * A3M is FASTA in which small letters are insertions, and have no column. */
#include "tree/format/format.h"

static inq_status start_sequence(inq_sequences *sequences, char *header)
{
    return inq_sequences_add_row(sequences, g_strstrip(g_strdelimit(header, "\t", ' ')));
}

/* HH-suite keeps secondary structure and the like as sequences with these names. */
static bool is_annotation(const char *header)
{
    static const char *const starts[] = {">ss_pred", ">ss_conf", ">ss_dssp",
                                         ">sa_dssp", ">aa_pred", ">aa_dssp"};
    for (size_t i = 0; i < INQ_COUNT_OF(starts); i++)
        if (g_str_has_prefix(header, starts[i]))
            return true;
    return false;
}

/* Leaves only what belongs to the alignment's columns. */
static void clean_a3m_line(char *line, bool *in_annotation)
{
    if (*line == '>')
        *in_annotation = is_annotation(line);
    if (*in_annotation || *line == '#')
        *line = '\0';
    if (*line == '>')
        return;
    char *kept = line;
    for (; *line; line++)
        if (!g_ascii_islower(*line) && *line != '.')
            *kept++ = *line;
    *kept = '\0';
}

static inq_status read_sequences(inq_sequences *sequences, bool is_a3m)
{
    for (bool in_annotation = false;;) {
        char *line;
        INQ_TRY(inq_sequences_line(sequences, &line));
        if (!line)
            return INQ_OK;
        line += strspn(line, " \t");
        if (is_a3m)
            clean_a3m_line(line, &in_annotation);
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

static inq_status read_file(inq_sequences *sequences, bool is_a3m)
{
    INQ_TRY(read_sequences(sequences, is_a3m));
    for (uint32_t row = 0; row < sequences->rows.size; row++)
        if (strchr(inq_names_at(sequences->names, row), ' '))
            return drop_descriptions(sequences);
    return INQ_OK;
}

inq_status inq_fasta_read(inq_sequences *sequences)
{
    return read_file(sequences, false);
}

inq_status inq_a3m_read(inq_sequences *sequences)
{
    return read_file(sequences, true);
}
