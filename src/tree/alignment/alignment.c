#include "io/format.h"
#include "tree/format/format.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_alignment, inq_alignment_free)

static const struct {
    const char *name;
    inq_status (*read)(inq_sequences *sequences);
} readers[] = {
    {"fasta", inq_fasta_read}, {"phylip", inq_phylip_read}, {"stockholm", inq_stockholm_read}};

static const char *guess_format(const char *head)
{
    head += strspn(head, " \t\n");
    if (*head == '>' || (*head == ';' && strstr(head, "\n>")))
        return "fasta";
    if (g_ascii_strncasecmp(head, "# STOCKHOLM", strlen("# STOCKHOLM")) == 0)
        return "stockholm";
    return inq_starts_as_phylip_alignment(head) ? "phylip" : NULL;
}

inq_status inq_alignment_recognize(inq_source *source, bool *recognized)
{
    const char *head;
    *recognized = false;
    INQ_TRY(inq_source_peek(source, &head));
    *recognized = guess_format(head) != NULL;
    return INQ_OK;
}

inq_status inq_sequences_read(inq_sequences *sequences, const char *format)
{
    inq_source *source = sequences->source;
    const char *head;
    inq_source_limit(source, 16384 * INQ_MIB, 256 * INQ_MIB);
    INQ_TRY(inq_source_peek(source, &head));
    if (!format && !(format = guess_format(head))) {
        INQ_TRY(inq_refuse_other_formats(source, head));
        return INQ_SOURCE_FAIL_AT(source, 1, 0,
                                  "this is not an alignment in FASTA, PHYLIP or Stockholm format");
    }
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(readers, format, "alignments are read from", &row));
    sequences->format = readers[row].name;
    INQ_TRY(inq_names_new(&sequences->names));
    INQ_TRY(readers[row].read(sequences));
    if (sequences->rows.size == 0)
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "the file holds no sequences");
    return INQ_OK;
}

inq_status inq_alignment_from_sequences(inq_sequences *sequences, inq_alignment **alignment)
{
    g_autoptr(inq_alignment) packed = NULL;
    INQ_TRY(INQ_NEW(packed, 1));
    INQ_TRY(inq_sequences_pack(sequences, packed));
    *alignment = g_steal_pointer(&packed);
    return INQ_OK;
}

inq_status inq_alignment_read(inq_source *source, const char *format, inq_alignment **alignment)
{
    *alignment = NULL;
    INQ_AUTO_CLEAR(inq_sequences_clear) inq_sequences sequences = {.source = source};
    INQ_TRY(inq_sequences_read(&sequences, format));
    return inq_alignment_from_sequences(&sequences, alignment);
}

void inq_alignment_free(inq_alignment *alignment)
{
    if (!alignment)
        return;
    inq_names_free(alignment->names);
    INQ_FREE(alignment->bases, alignment->second_bases, alignment->is_ambiguous,
             alignment->residues, alignment);
}

const inq_names *inq_alignment_names(const inq_alignment *alignment)
{
    return alignment->names;
}

size_t inq_alignment_columns(const inq_alignment *alignment)
{
    return alignment->columns;
}

bool inq_alignment_is_protein(const inq_alignment *alignment)
{
    return alignment->residues != NULL;
}
