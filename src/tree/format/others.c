/* Files that people have at hand and that no reader here takes, so that a refusal names the cause.
 */
#include "tree/format/format.h"

static bool starts_with(const char *text, const char *start)
{
    return g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

/* A table as chewBBACA, EnteroBase and PubMLST write it. A matrix with the same corner would name
 * its first row after its first column. */
static bool holds_profiles(const char *head)
{
    static const char *const corners[] = {"FILE\t", "#Name\t", "#Strain\t", "#ST\t", "ST\t"};
    const char *row = strchr(head, '\n');
    for (size_t i = 0; row && i < INQ_COUNT_OF(corners); i++) {
        if (!starts_with(head, corners[i]))
            continue;
        const char *column = head + strlen(corners[i]);
        return strncmp(column, row + 1, strcspn(column, "\t\n")) != 0;
    }
    return false;
}

inq_status inq_refuse_other_formats(const inq_source *source, const char *head)
{
    static const char is_tree[] = "this is a tree; add items to it, or let it simulate a black box";
    static const char is_clustal[] = "this is Clustal's format; export the alignment as FASTA";
    static const struct {
        const char *start, *message, *option;
    } others[] = {
        {"(", is_tree, "simulate"},
        {"[&", is_tree, "simulate"},
        {"#NEXUS", "this is NEXUS; export its alignment as FASTA, or its distances as CSV"},
        {"#MEGA", "this is MEGA's format; export the alignment as FASTA, or the distances as CSV"},
        {"CLUSTAL ", is_clustal},
        {"MUSCLE (3.", is_clustal},
        {"LOCUS   ", "this is GenBank's format; export the sequences as FASTA, and align them"},
        {"#A3M#", "this is A3M; remove its insertions, which are in lower case, and this line"},
        {"##maf", "this is MAF; join its blocks into one alignment in FASTA"},
        {"#FormatVersion Mauve", "this is XMFA; join its blocks into one alignment in FASTA"},
        {"##fileformat=VCF", "this is VCF; convert it to an alignment, as vcf2phylip does"},
    };
    head += strspn(head, " \t\n");
    for (size_t i = 0; i < INQ_COUNT_OF(others); i++) {
        if (!starts_with(head, others[i].start))
            continue;
        const inq_status status = INQ_SOURCE_FAIL_AT(source, 1, 0, "%s", others[i].message);
        inq_message_set_option(others[i].option);
        return status;
    }
    if (holds_profiles(head))
        return INQ_SOURCE_FAIL_AT(source, 1, 0,
                                  "these are allele profiles; compute the distances between them "
                                  "first, as cgmlst-dists does");
    return INQ_OK;
}
