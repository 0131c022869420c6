/* The Variant Call Format: a line for each site, with a genotype for each sample. */
#include "tree/input/readers.h"
#include "tree/input/table.h"
#include "tree/sites/genotypes.h"

#include <string.h>

enum {
    ALT = 4,
    FILTER = 6,
    FORMAT = 8,
    FIXED_COLUMNS = 9,
    MOST_ALLELES = 1000,
};

typedef struct {
    inq_source *source;
    inq_names *samples;
    inq_genotypes *genotypes; /* null before the header */
    inq_genotype *calls;
    uint32_t alleles, overlapped; /* of the site; the second is its allele "*", or INQ_NONE */
    size_t verdict; /* the place of FT among a call's fields; 0 if the site has none */
    uint64_t passed, filtered, uncalled, failed;
} vcf_reader;

static void vcf_reader_clear(vcf_reader *r)
{
    inq_names_free(r->samples);
    inq_free(r->calls);
}

bool inq_is_vcf(const inq_reading *reading, const char *head)
{
    (void)reading;
    head += strspn(head, " \t\n");
    return g_str_has_prefix(head, "##fileformat=VCF") || g_str_has_prefix(head, "#CHROM\t") ||
           (g_str_has_prefix(head, "##") && strstr(head, "\n#CHROM\t"));
}

static inq_status read_header(vcf_reader *r, char *line, inq_input *input)
{
    if (r->genotypes)
        return INQ_SOURCE_FAIL(r->source, "a second header starts here; join VCF files with "
                                          "`bcftools merge` or `bcftools concat`");
    INQ_TRY(inq_names_new(&r->samples));
    for (size_t column = 0; line; column++) {
        const char *name = g_strstrip(inq_next_field(&line, '\t'));
        uint32_t sample;
        if (column < FIXED_COLUMNS)
            continue;
        INQ_TRY(inq_input_add_name(r->source, r->samples, name, &sample));
    }
    if (inq_names_size(r->samples) < 2)
        return INQ_SOURCE_FAIL(r->source,
                               "this VCF has %s, in columns parted by tabs; a tree needs all "
                               "samples in one file, as joint calling gives them",
                               INQ_COUNTED(inq_names_size(r->samples), "sample"));
    INQ_TRY(INQ_NEW(r->calls, inq_names_size(r->samples)));
    return inq_genotypes_new(r->samples, input, &r->genotypes);
}

static inq_status count_alleles(vcf_reader *r, char *alternatives)
{
    r->overlapped = INQ_NONE;
    for (r->alleles = 1; alternatives; r->alleles++) {
        const char *allele = inq_next_field(&alternatives, ',');
        if (strcmp(allele, "*") == 0)
            r->overlapped = r->alleles;
    }
    if (r->alleles > MOST_ALLELES)
        return INQ_FAIL(INQ_TOO_LARGE, "%s:%zu: more than %d alleles, the limit",
                        inq_source_name(r->source), inq_source_line_number(r->source),
                        MOST_ALLELES);
    return INQ_OK;
}

/* Steps over one allele. "*" stands for a deletion that has a line of its own, so it is no call. */
static bool parse_allele(const vcf_reader *r, const char **text, uint32_t *allele)
{
    const char *start = *text;
    if (*start == '.') {
        ++*text;
        *allele = INQ_NONE;
        return true;
    }
    uint32_t number = 0;
    for (; g_ascii_isdigit(**text) && number < r->alleles; ++*text)
        number = 10 * number + (uint32_t)(**text - '0');
    *allele = number == r->overlapped ? INQ_NONE : number;
    return *text > start && number < r->alleles;
}

static inline bool is_separator(char character)
{
    return character == '/' || character == '|';
}

/* Leaves `text` behind the genotype. */
static inq_status read_call(vcf_reader *r, uint32_t sample, const char **text)
{
    const char *start = *text;
    inq_genotype *call = &r->calls[sample];
    *text += is_separator(**text); /* VCF 4.4 may give the first allele's phase */
    bool is_valid = parse_allele(r, text, &call->first);
    call->second = call->first;
    if (is_valid && is_separator(**text)) {
        ++*text;
        is_valid = parse_allele(r, text, &call->second);
    }
    if (!is_valid || (**text && **text != '\t' && **text != ':'))
        return INQ_SOURCE_FAIL(
            r->source, "the genotype '%.*s' of '%s' %s", (int)INQ_MIN(strcspn(start, ":\t"), 40),
            start, inq_names_at(r->samples, sample),
            is_valid && is_separator(**text)
                ? "has more than two alleles; only haploid and diploid calls can be read"
                : "is not made of this line's alleles, as 0, 0/1 or ./. would be");
    if (call->first == INQ_NONE || call->second == INQ_NONE) {
        *call = (inq_genotype){INQ_NONE, INQ_NONE};
        r->uncalled++;
    }
    return INQ_OK;
}

/* `fields` are those behind the genotype, each after a colon. */
static bool has_failed(const vcf_reader *r, const char *fields)
{
    for (size_t field = 1; field < r->verdict && *fields == ':'; field++)
        fields += 1 + strcspn(fields + 1, ":\t");
    return r->verdict && *fields == ':' &&
           !inq_cell_is_among((inq_table_cell){fields + 1, strcspn(fields + 1, ":\t")}, "PASS .");
}

static inq_status refuse_width(const vcf_reader *r, const char *comparison)
{
    return INQ_SOURCE_FAIL(r->source, "this line has %s columns than the header; is it damaged?",
                           comparison);
}

static inq_status read_site(vcf_reader *r, char *line)
{
    char *fixed[FIXED_COLUMNS];
    for (size_t column = 0; column < FIXED_COLUMNS; column++) {
        fixed[column] = inq_next_field(&line, '\t');
        if (!line)
            return refuse_width(r, "fewer");
    }
    if (g_ascii_strcasecmp(fixed[FILTER], "PASS") != 0 && strcmp(fixed[FILTER], ".") != 0) {
        r->filtered++;
        return INQ_OK;
    }
    if (strcmp(inq_next_field(&fixed[FORMAT], ':'), "GT") != 0)
        return INQ_SOURCE_FAIL(r->source, "this site has no genotypes, since its FORMAT does not "
                                          "start with GT; call them, as `bcftools call` does");
    r->verdict = 0;
    for (size_t field = 1; fixed[FORMAT]; field++)
        if (strcmp(inq_next_field(&fixed[FORMAT], ':'), "FT") == 0)
            r->verdict = field;
    INQ_TRY(count_alleles(r, fixed[ALT]));
    const uint32_t samples = inq_names_size(r->samples);
    const char *text = line;
    for (uint32_t sample = 0; sample < samples; sample++) {
        if (sample > 0 && !*text++)
            return refuse_width(r, "fewer");
        INQ_TRY(read_call(r, sample, &text));
        if (has_failed(r, text) && r->calls[sample].first != INQ_NONE) {
            r->calls[sample] = (inq_genotype){INQ_NONE, INQ_NONE};
            r->failed++;
        }
        if (*text == ':')
            text += strcspn(text, "\t");
    }
    r->passed++;
    return *text ? refuse_width(r, "more") : inq_genotypes_add(r->genotypes, r->calls);
}

static inq_status describe(const vcf_reader *r, inq_input *input)
{
    static const char merged[] = "A merge of files that list only variants leaves the reference "
                                 "allele uncalled; `bcftools merge -0` fills it in";
    const double calls = (double)r->passed * inq_names_size(r->samples);
    const bool seems_merged = (double)r->uncalled > calls / 4;
    const char *name = inq_source_name(r->source);
    if (!r->passed)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0, "%s",
                                  r->filtered ? "no site has PASS or . as its FILTER"
                                              : "the file holds no sites");
    if (input->sites->count == 0 && seems_merged)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0, "no two called genotypes differ. %s", merged);
    if (r->filtered)
        inq_input_add_note(input, "%s: left out %s whose FILTER is not PASS", name,
                           INQ_COUNTED(r->filtered, "site"));
    if (r->failed)
        inq_input_add_note(input, "%s: left out %s whose FT is not PASS", name,
                           INQ_COUNTED(r->failed, "call"));
    if (seems_merged)
        inq_input_add_note(input, "%s: %.0f%% of the genotypes are missing. %s", name,
                           100 * (double)r->uncalled / calls, merged);
    inq_text_format(&input->description, "genotypes at %s",
                    INQ_COUNTED(input->sites->count, "variable site"));
    return INQ_OK;
}

inq_status inq_input_read_vcf(const inq_reading *reading, inq_input *input)
{
    INQ_AUTO_CLEAR(vcf_reader_clear) vcf_reader r = {.source = reading->source};
    inq_source_limit(r.source, 1024 * 1024 * INQ_MIB, 256 * INQ_MIB);
    for (;;) {
        char *line;
        INQ_TRY(inq_source_line(r.source, &line, NULL));
        if (!line)
            break;
        INQ_TRY(inq_reading_advance_by_line(reading));
        if (g_str_has_prefix(g_strchomp(line), "#CHROM"))
            INQ_TRY(read_header(&r, line, input));
        else if (*line && *line != '#' && r.genotypes)
            INQ_TRY(read_site(&r, line));
        else if (*line && *line != '#')
            break;
    }
    if (!r.genotypes)
        return INQ_SOURCE_FAIL(r.source, "the line #CHROM, which names the samples, is missing");
    INQ_TRY(describe(&r, input));
    return inq_genotypes_finish(r.genotypes);
}
