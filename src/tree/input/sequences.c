/* Clustal, A3M, and FASTA or PHYLIP whose sequences are digits. */
#include "tree/format/format.h"
#include "tree/input/readers.h"
#include "tree/input/table.h"
#include "tree/sites/sites.h"

static inq_status read_with(inq_status (*read)(inq_sequences *sequences), bool has_digits,
                            const inq_reading *reading, inq_input *input)
{
    INQ_AUTO_CLEAR(inq_sequences_clear)
    inq_sequences sequences = {.source = reading->source, .has_digits = has_digits};
    inq_source_limit(reading->source, 16384 * INQ_MIB, 256 * INQ_MIB);
    INQ_TRY(inq_names_new(&sequences.names));
    INQ_TRY(read(&sequences));
    return (has_digits ? inq_input_hold_characters : inq_input_hold_sequences)(&sequences, input);
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

bool inq_is_clustal(const inq_reading *reading, const char *head)
{
    (void)reading;
    head += strspn(head, " \t\n");
    const gssize size = next_line(head) - head;
    const bool is_title = g_strstr_len(head, size, "multiple sequence alignment") ||
                          g_strstr_len(head, size, "alignment in ClustalW format");
    return (is_title && !strchr(">;#", *head)) || g_str_has_prefix(head, "CLUSTAL ") ||
           g_str_has_prefix(head, "CLUSTAL\n");
}

inq_status inq_input_read_clustal(const inq_reading *reading, inq_input *input)
{
    return read_with(inq_clustal_read, false, reading, input);
}

/* By its name, or because only small letters make its sequences differ in length. */
bool inq_is_a3m(const inq_reading *reading, const char *head)
{
    if (reading->options->sequences == INQ_SEQUENCES_UNALIGNED && *head == '>')
        return false; /* as FASTA it keeps its insertions */
    const char *suffix = g_strrstr(inq_source_name(reading->source), ".a3m");
    const bool is_named =
        suffix && inq_word_is_among(suffix, ".a3m .a3m.gz .a3m.xz .a3m.zst .a3m.bz2");
    if (is_named || g_str_has_prefix(head, "#A3M#"))
        return true;
    size_t first_length = 0, first_columns = 0;
    bool is_ragged = false;
    for (const char *at = head + strspn(head, " \t\n"); *at == '>';) {
        size_t length = 0, columns = 0;
        for (at = next_line(at); *at && *at != '>'; at++) {
            length += !g_ascii_isspace(*at);
            columns += g_ascii_isupper(*at) || *at == '-';
        }
        if (!first_length) {
            first_length = length;
            first_columns = columns;
        }
        const bool may_be_cut = !*at && columns < first_columns && at - head >= 1 << 16;
        if (may_be_cut)
            break;
        if (columns != first_columns || !columns)
            return false;
        is_ragged |= length != first_length;
    }
    return is_ragged;
}

inq_status inq_input_read_a3m(const inq_reading *reading, inq_input *input)
{
    INQ_TRY(read_with(inq_a3m_read, false, reading, input));
    inq_text_add(&input->description, ", without A3M's insertions");
    return INQ_OK;
}

/* Goes by the first sequence. A PHYLIP matrix has one count in its first line, and not two. */
bool inq_is_characters(const inq_reading *reading, const char *head)
{
    (void)reading;
    head += strspn(head, " \t\n");
    const bool is_fasta = *head == '>';
    if (!is_fasta && !inq_starts_as_phylip_alignment(head))
        return false;
    const char *at = next_line(head);
    at += strspn(at, " \t\n");
    if (!is_fasta)
        at += strcspn(at, " \t\n");
    const size_t size = strspn(at, is_fasta ? "0123456789?-. \t\n" : "0123456789?-. \t");
    const bool ends = !at[size] || at[size] == (is_fasta ? '>' : '\n');
    return ends && strcspn(at, "0123456789") < size;
}

inq_status inq_input_read_characters(const inq_reading *reading, inq_input *input)
{
    const char *head;
    INQ_TRY(inq_source_peek(reading->source, &head));
    const bool is_phylip = inq_starts_as_phylip_alignment(head);
    const char first = head[strspn(head, " \t\n")];
    if (!is_phylip && first != '>' && first != ';')
        return inq_input_read_profiles(reading, input);
    return read_with(is_phylip ? inq_phylip_read : inq_fasta_read, true, reading, input);
}
