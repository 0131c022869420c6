/* Names the files that people have at hand and that no reader here takes. */
#include "tree/format/format.h"

inq_status inq_refuse_other_formats(const inq_source *source, const char *head)
{
    static const char is_tree[] = "this is a tree; add items to it, or let it simulate a black box";
    static const struct {
        const char *start, *message, *option;
    } others[] = {
        {"(", is_tree, "simulate"},
        {"[&", is_tree, "simulate"},
        {"#MEGA", "this is MEGA's format; export the alignment as FASTA, or the distances as CSV"},
        {"LOCUS   ", "this is GenBank's format; export the sequences as FASTA"},
        {"##maf", "this is MAF; join its blocks into one alignment in FASTA"},
        {"#FormatVersion Mauve", "this is XMFA; join its blocks into one alignment in FASTA"},
    };
    head += strspn(head, " \t\n");
    if (g_regex_match_simple("^@.*\\n[A-Za-z]+\\n\\+", head, G_REGEX_RAW, 0))
        return INQ_SOURCE_FAIL_AT(
            source, 1, 0, "this is FASTQ; assemble or denoise the reads, and give that as FASTA");
    for (size_t i = 0; i < INQ_COUNT_OF(others); i++) {
        if (g_ascii_strncasecmp(head, others[i].start, strlen(others[i].start)) != 0)
            continue;
        const inq_status status = INQ_SOURCE_FAIL_AT(source, 1, 0, "%s", others[i].message);
        inq_message_set_option(others[i].option);
        return status;
    }
    return INQ_OK;
}
