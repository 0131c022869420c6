/* A column of numbers that is no locus would add to nearly every distance, and break up clusters.
 * Only its heading can show it. */
#include "tree/input/loci.h"

#include "tree/sites/profiles.h"

enum {
    COLUMNS_NAMED = 8,
    SHORTEST_HASH = 16, /* that is not taken for the name of a locus */
};

static const char name_headings[] = "FILE #FILE sample name #Name id isolate strain #Strain genome";
static const char other_headings[] =
    "ST cgST rST wgST MLST cgMLST wgMLST CC clonal_complex CT lineage sublineage LINcode scheme "
    "species barcode aliases country region year month day date source host serotype serovar "
    "cluster age sex patient ward hospital lab run coverage depth N50 contigs latitude longitude";
static const char other_endings[] = "id date year type cluster missing ST";

void inq_loci_clear(inq_loci *loci)
{
    inq_names_free(loci->names);
    inq_free(loci->columns.at);
}

bool inq_starts_typing_header(inq_table_cell cell)
{
    cell.size = INQ_MIN(cell.size, strcspn(cell.at, " "));
    return inq_cell_is_among(cell, "FILE #FILE #Name #Strain #ST ST cgST #Missing");
}

static inq_table_cell first_word(const char *heading, const char *ends)
{
    return (inq_table_cell){heading, strcspn(heading, ends)};
}

/* PubMLST and SeqSphere put a locus's other names in brackets. */
static bool has_several_words(const char *heading)
{
    const char *space = strchr(heading, ' ');
    return space && space[1] != '(';
}

/* EnteroBase's HC5 and the like. */
static bool names_clusters(const char *heading)
{
    return g_str_has_prefix(heading, "HC") && g_ascii_isdigit(heading[2]) &&
           !g_ascii_isalnum(heading[2 + strspn(heading + 2, "0123456789")]) &&
           !strchr(heading, '_');
}

/* GrapeTree passes over columns that start with #. */
static bool is_locus(const char *heading, bool loci_are_single_words)
{
    const char *ending = heading + strlen(heading);
    while (ending > heading && !strchr(" _.", ending[-1]))
        ending--;
    const inq_table_cell start = first_word(heading, " (");
    return *heading != '#' && !names_clusters(heading) &&
           !(loci_are_single_words && has_several_words(heading)) &&
           !inq_cell_is_among(start, name_headings) && !inq_cell_is_among(start, other_headings) &&
           !inq_word_is_among(ending, other_endings);
}

/* pandas and R number the rows in a first column without a heading, and SeqSphere starts with a
 * count of missing loci. */
static size_t find_name_column(const char *const *header, size_t width, const char *first_cell)
{
    if ((*header[0] && !g_str_has_prefix(header[0], "#Missing ")) ||
        !inq_cell_is_numeric(inq_cell_of(first_cell)))
        return 0;
    for (size_t column = 1; column < width; column++)
        if (inq_cell_is_among(first_word(header[column], " _."), name_headings))
            return column;
    return 0;
}

static bool is_hexadecimal_hash(const char *text)
{
    return strlen(text) >= SHORTEST_HASH && !text[strspn(text, "0123456789abcdefABCDEF")];
}

/* What is wrong with a table that has the shape of profiles, and is none; or null. */
static const char *other_table(const char *const *header, size_t width)
{
    if (inq_word_is_among(header[0], "Gene Genes #GeneId Locus #Locus Loci Target"))
        return "this table has a row for each gene; transpose it, so that it has one for each "
               "sample";
    if (width > 2 && strcmp(header[1], "EXC") == 0 && strcmp(header[2], "INF") == 0)
        return "these are chewBBACA's statistics; its profiles are in results_alleles.tsv";
    if (is_hexadecimal_hash(header[width - 1]))
        return "this row holds alleles; put a header above it that names the loci";
    if (width > 3 && g_regex_match_simple("^\\w+\\([-~?,\\d]+\\)$", header[3], G_REGEX_RAW, 0))
        return "this table has no header; `mlst --legacy --scheme NAME` writes one";
    return NULL;
}

inq_status inq_loci_find(const inq_reading *reading, const char *const *header, size_t width,
                         size_t line, const char *const *first_row, inq_input *input,
                         inq_loci *loci)
{
    const inq_source *source = reading->source;
    const char *fault = reading->options->format ? NULL : other_table(header, width);
    if (fault)
        return INQ_SOURCE_FAIL_AT(source, line, 0, "%s", fault);
    loci->width = width;
    loci->name_column = find_name_column(header, width, first_row[0]);
    loci->is_typing = inq_starts_typing_header(inq_cell_of(header[0])) ||
                      inq_starts_typing_header(inq_cell_of(header[loci->name_column]));
    if (loci->name_column)
        inq_input_add_note(input, "%s: took the names from the column %.100s",
                           inq_source_name(source), header[loci->name_column]);

    size_t wordy = 0, left_out = 0;
    for (size_t column = 1; column < width; column++)
        wordy += has_several_words(header[column]);
    INQ_AUTO inq_text others = {0};
    INQ_TRY(inq_names_new(&loci->names));
    for (uint32_t column = 1, locus; column < width; column++) {
        if (column == loci->name_column)
            continue;
        if (!is_locus(header[column], 10 * wordy < width)) {
            if (left_out++ < COLUMNS_NAMED)
                inq_text_format(&others, "%s%s", others.size ? ", " : "", header[column]);
            continue;
        }
        if (!*header[column] || inq_names_find(loci->names, header[column]) != INQ_NONE)
            return INQ_SOURCE_FAIL_AT(source, line, 0,
                                      "column %u is headed '%.100s'; the header must give each "
                                      "locus a name of its own",
                                      column + 1, header[column]);
        INQ_TRY(inq_names_add(loci->names, header[column], &locus));
        INQ_TRY(INQ_PUSH(loci->columns, column));
    }
    INQ_TRY(others.status);
    if (loci->columns.size == 0)
        return INQ_SOURCE_FAIL_AT(source, line, 0, "this header names no locus");
    if (loci->columns.size > INQ_MOST_LOCI)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %d loci, the limit", inq_source_name(source),
                        INQ_MOST_LOCI);
    if (left_out)
        inq_input_add_note(
            input, "%s: left out %s: %s%s", inq_source_name(source),
            INQ_COUNTED(left_out, "column that is no locus|columns that are no loci"), others.at,
            left_out > COLUMNS_NAMED ? " and more" : "");
    return INQ_OK;
}
