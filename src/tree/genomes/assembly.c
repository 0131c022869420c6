#include "tree/genomes/assembly.h"

#include "base/memory.h"
#include "io/source.h"

#include <inttypes.h>
#include <string.h>

enum {
    HEAD = 256, /* letters of each sequence that are held against those of the one before */
    SHORTEST_HEAD = 32,
    PAUSE_AFTER = 1 << 20
};

/* What tells an assembly from other files of sequences. */
typedef struct {
    uint64_t sequences, shortest, longest, letters;
    uint64_t gaps, foreign; /* letters that only proteins have */
    uint64_t alike;         /* sequences that start much as the one before them */

    uint64_t length; /* of the sequence being read */
    char head[HEAD], last_head[HEAD];
} file_survey;

static bool starts_as_the_last(const file_survey *survey)
{
    size_t compared = 0, equal = 0;
    for (size_t i = 0; i < INQ_MIN(survey->length, HEAD); i++) {
        const char letter = g_ascii_toupper(survey->head[i]);
        compared += letter != 'N';
        equal += letter != 'N' && letter == g_ascii_toupper(survey->last_head[i]);
    }
    return compared >= SHORTEST_HEAD && 2 * equal > compared;
}

static void end_sequence(file_survey *survey)
{
    if (survey->length == 0)
        return;
    survey->sequences++;
    survey->letters += survey->length;
    survey->shortest = INQ_MIN(survey->shortest, survey->length);
    survey->longest = INQ_MAX(survey->longest, survey->length);
    survey->alike += survey->shortest == survey->longest && starts_as_the_last(survey);
    memcpy(survey->last_head, survey->head, HEAD);
    survey->length = 0;
}

static inq_status read_letters(const inq_source *source, const char *line, size_t size,
                               inq_sketcher *sketcher, file_survey *survey)
{
    if (survey->length < HEAD)
        memcpy(survey->head + survey->length, line, INQ_MIN(size, HEAD - survey->length));
    survey->length += size;
    for (const char *at = line; *(at = inq_sketcher_add(sketcher, at)); at++) {
        if (g_ascii_isalpha(*at) || *at == '?' || *at == '*') {
            survey->foreign += strchr("EFIJLOPQZ", g_ascii_toupper(*at)) != NULL;
            inq_sketcher_break(sketcher);
        } else if (*at == '-' || *at == '.') {
            survey->gaps++;
        } else if (!g_ascii_isspace(*at) && !g_ascii_isdigit(*at)) {
            return INQ_SOURCE_FAIL_AT(source, inq_source_line_number(source),
                                      (size_t)(at - line) + 1, "'%c' is no nucleotide; %s",
                                      g_ascii_isprint(*at) ? *at : '?',
                                      *at == '>' ? "a name must start a line of its own"
                                                 : "the file is damaged, or is not FASTA");
        }
    }
    return INQ_OK;
}

static inq_status check_start(inq_source *source)
{
    const char *head;
    INQ_TRY(inq_source_peek(source, &head));
    head += strspn(head, " \t\n");
    if (*head == '>' || *head == ';')
        return INQ_OK;
    return INQ_SOURCE_FAIL_AT(
        source, 0, 0, "%s",
        !*head         ? "the file is empty; fetch or assemble this genome again, or leave it out"
        : *head == '@' ? "this looks like reads (FASTQ or SAM), not a genome; assemble them "
                         "first, with SPAdes or Flye for instance"
                       : "this is not FASTA. Several files are read as one genome each, in "
                         "FASTA; any other input is one file");
}

static inq_status read_sequences(inq_source *source, const inq_assembly_options *options,
                                 inq_sketcher *sketcher, file_survey *survey)
{
    for (size_t unpaused = 0, size;; unpaused += size) {
        char *line;
        INQ_TRY(inq_source_line(source, &line, &size));
        if (!line)
            break;
        const char *start = *line == ' ' || *line == '\t' ? line + strspn(line, " \t") : line;
        if (*start == '>') {
            end_sequence(survey);
            inq_sketcher_break(sketcher);
        } else if (*start != ';') {
            INQ_TRY(read_letters(source, line, size, sketcher, survey));
        }
        if (unpaused >= PAUSE_AFTER && options->pause) {
            INQ_TRY(options->pause(options->context));
            unpaused = 0;
        }
    }
    end_sequence(survey);
    return INQ_OK;
}

static inq_status check_letters(const inq_source *source, const file_survey *survey,
                                const inq_sketcher *sketcher, const inq_sketch *sketch)
{
    if ((double)survey->foreign > inq_genome_tuning.most_foreign * (double)survey->letters)
        return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                  "these are proteins; give the genome's nucleotides");
    if (sketcher->kmers == 0)
        return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                  "nowhere are there %" PRIu32 " known bases in a row; fetch or "
                                  "assemble this genome again, or leave it out",
                                  sketcher->k);
    if (inq_sketch_fullness(sketch, sketcher->k) > inq_genome_tuning.fullest)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "kmer",
                               "%s: a genome of this size has many k-mers of %" PRIu32
                               " bases by chance; choose longer ones",
                               inq_source_name(source), sketcher->k);
    return INQ_OK;
}

static inq_status check_assembled(const inq_source *source, const file_survey *survey,
                                  const inq_sketcher *sketcher, const inq_sketch *sketch)
{
    const double copies = (double)sketcher->kmers / (double)sketch->kmers;
    const char *suspicion;
    if (survey->sequences > 1 && survey->shortest == survey->longest &&
        (survey->gaps || 2 * survey->alike >= survey->sequences))
        suspicion = "an alignment. Several files are read as one genome each; join the alignments "
                    "of several genes into one file, with a row for each taxon";
    else if (survey->sequences >= inq_genome_tuning.many_reads &&
             survey->longest <= inq_genome_tuning.longest_short_read)
        suspicion = "short reads; assemble them first, with SPAdes for instance";
    else if (survey->sequences > 1 && copies > inq_genome_tuning.most_copies &&
             (double)sketch->kmers < inq_genome_tuning.repetitive_genome)
        suspicion = "reads or several genomes, since they repeat each other. Assemble reads first, "
                    "and give each genome a file of its own";
    else
        return INQ_OK;
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "assembled",
                           "%s: its %" PRIu64 " sequences look like %s. If they are one assembled "
                           "genome after all, say so",
                           inq_source_name(source), survey->sequences, suspicion);
}

inq_status inq_assembly_sketch(inq_source *source, const inq_assembly_options *options,
                               inq_sketcher *sketcher, inq_sketch *sketch)
{
    file_survey survey = {.shortest = UINT64_MAX};
    inq_source_limit(source, 65536 * INQ_MIB, 2048 * INQ_MIB);
    INQ_TRY(inq_source_keep_code_page(source, "FASTA"));
    INQ_TRY(check_start(source));
    inq_sketcher_begin(sketcher, options->k);
    INQ_TRY(read_sequences(source, options, sketcher, &survey));
    INQ_TRY(inq_sketcher_finish(sketcher, sketch));
    inq_status status = check_letters(source, &survey, sketcher, sketch);
    if (status == INQ_OK && !options->is_assembled)
        status = check_assembled(source, &survey, sketcher, sketch);
    if (status != INQ_OK)
        g_clear_pointer(&sketch->tags, inq_free);
    return status;
}
