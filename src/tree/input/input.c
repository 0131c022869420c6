/* Choosing a reader for a user's files. */
#include "tree/input/input.h"

#include "io/format.h"
#include "tree/input/readers.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_input, inq_input_free)

/* A row for each format: its name, its reader, and further members of `reader` by name. Unless the
 * format is given, the first row that recognizes the file reads it. */
#define FORMATS(ROW)                                                \
    ROW("fasta", inq_input_read_alignment)                          \
    ROW("phylip", inq_input_read_by_first_line)                     \
    ROW("stockholm", inq_input_read_alignment)                      \
    ROW("nexus", inq_input_read_nexus, inq_is_nexus)                \
    ROW("clustal", inq_input_read_clustal, inq_is_clustal)          \
    ROW("a3m", inq_input_read_a3m, inq_is_a3m)                      \
    ROW("characters", inq_input_read_characters, inq_is_characters) \
    ROW("vcf", inq_input_read_vcf, inq_is_vcf)                      \
    ROW("pairs", inq_input_read_pair_list, inq_is_pair_list)        \
    ROW("profiles", inq_input_read_profiles, inq_is_profiles)       \
    ROW("genomes", inq_input_read_genomes)                          \
    ROW("csv", inq_input_read_matrix)                               \
    ROW("tsv", inq_input_read_matrix)

typedef struct {
    const char *name;
    inq_status (*read)(const inq_reading *reading, inq_input *input);
    bool (*recognizes)(const inq_reading *reading, const char *head); /* optional */
} reader;

#define AS_NAME(name, ...) name,
#define AS_READER(...) {__VA_ARGS__},
const char *const inq_input_formats[] = {FORMATS(AS_NAME) NULL};
static const reader readers[] = {FORMATS(AS_READER)};

static inq_status choose_reader(const inq_reading *reading, const reader **chosen)
{
    static const reader otherwise = {.read = inq_input_read_by_first_line};
    size_t row = 0;
    if (reading->options->format) {
        INQ_TRY(INQ_FORMAT_FIND(readers, reading->options->format, "trees are built from", &row));
    } else {
        const char *head;
        INQ_TRY(inq_source_peek(reading->source, &head));
        while (row < INQ_COUNT_OF(readers) &&
               !(readers[row].recognizes && readers[row].recognizes(reading, head)))
            row++;
    }
    *chosen = row < INQ_COUNT_OF(readers) ? &readers[row] : &otherwise;
    return INQ_OK;
}

static inq_status set_gamma(double gamma, inq_input *input)
{
    if (gamma == 0)
        return INQ_OK;
    if (!(gamma >= 0.05 && gamma <= 1000))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "gamma", "the shape must be from 0.05 to 1,000");
    if (!input->kind->has_models)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "gamma",
                               "a gamma correction is for DNA, RNA or protein sequences, and the "
                               "input was read as %s; leave it out",
                               inq_input_description(input));
    if (input->model == INQ_MODEL_P)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "gamma",
                               "the model p corrects nothing; choose another for gamma rates");
    input->gamma = gamma;
    inq_text_format(&input->description, ", with gamma rates of shape %g", gamma);
    return INQ_OK;
}

static inq_status read_input(const inq_reading *reading, inq_input **input)
{
    const reader *chosen;
    INQ_TRY(choose_reader(reading, &chosen));

    g_autoptr(inq_input) read = NULL;
    INQ_TRY(INQ_NEW(read, 1));
    read->model = reading->options->model;
    read->layout = reading->options->sequences;
    INQ_TRY(chosen->read(reading, read));
    if (read->layout != INQ_SEQUENCES_AUTO && !read->kind->has_models)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "only DNA, RNA or protein sequences are aligned or unaligned, and the "
                        "input was read as %s; leave out that option",
                        inq_input_description(read));
    if (read->model != INQ_MODEL_DEFAULT && !read->kind->has_models)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "model",
                               "a model is for alignments, and %s was read as %s; leave it out",
                               inq_source_name(reading->source), inq_input_description(read));
    INQ_TRY(set_gamma(reading->options->gamma, read));
    if (reading->source && inq_source_note(reading->source))
        inq_input_add_note(read, "%s", inq_source_note(reading->source));
    INQ_TRY(read->description.status);
    INQ_TRY(read->note.status);
    *input = g_steal_pointer(&read);
    return INQ_OK;
}

static inq_status check_one_file(const char *const *paths, size_t count,
                                 const inq_genome_options *genomes)
{
    if (count == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no file to read");
    if (count > 1)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "from",
                               "in this format %s holds the items of a whole tree, so '%s' is too "
                               "much; for genomes, name no format",
                               paths[0], paths[1]);
    const char *option = genomes->names       ? "genomes"
                         : genomes->sketches  ? "sketches"
                         : genomes->kmer      ? "kmer"
                         : genomes->assembled ? "assembled"
                                              : NULL;
    if (!option)
        return INQ_OK;
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, option,
                           "%s is not read as a genome, so an option for genomes has no use",
                           paths[0]);
}

static const inq_input_options default_options;

inq_status inq_input_open(const char *const *paths, size_t count, const inq_input_options *options,
                          inq_input **input)
{
    *input = NULL;
    options = options ? options : &default_options;
    const inq_genome_options *genomes = &options->genomes;
    if (options->format ? strcmp(options->format, "genomes") == 0
                        : count > 1 || genomes->names || genomes->sketches) {
        inq_input_options chosen = *options;
        chosen.format = "genomes";
        return read_input(&(inq_reading){NULL, paths, count, &chosen}, input);
    }
    INQ_TRY(check_one_file(paths, count, genomes));
    g_autoptr(inq_source) source = NULL;
    INQ_TRY(inq_source_open(paths[0], &source));
    INQ_TRY(inq_source_set_encoding(source, options->encoding));
    return read_input(&(inq_reading){source, paths, count, options}, input);
}

inq_status inq_input_read(inq_source *source, const inq_input_options *options, inq_input **input)
{
    *input = NULL;
    return read_input(&(inq_reading){source, NULL, 1, options ? options : &default_options}, input);
}

void inq_input_free(inq_input *input)
{
    if (!input)
        return;
    if (input->kind)
        input->kind->free(input->data);
    INQ_FREE(input->description.at, input->note.at, input);
}

const inq_names *inq_input_names(const inq_input *input)
{
    return input->names;
}

const inq_alignment *inq_input_alignment(const inq_input *input)
{
    return input->alignment;
}

inq_status inq_input_for_likelihood(const inq_input *input, const inq_alignment **alignment)
{
    *alignment = input ? input->alignment : NULL;
    if (*alignment)
        return INQ_OK;
    return INQ_FAIL_OPTION(
        INQ_BAD_INPUT, "ml",
        "a likelihood needs an alignment of DNA or protein, but %s%s. Do without "
        "likelihood, or if these are sequences, align them, by MAFFT for example",
        input ? "this was read as " : "a black box gives only distances",
        input ? inq_input_description(input) : "");
}

const inq_matrix *inq_input_matrix(const inq_input *input)
{
    return input->matrix;
}

bool inq_input_holds_distances(const inq_input *input)
{
    return input->matrix || input->pairs;
}

const char *inq_input_description(const inq_input *input)
{
    return inq_text_string(&input->description);
}

const char *inq_input_note(const inq_input *input)
{
    return input->note.size ? input->note.at : NULL;
}

uint64_t inq_input_digest(const inq_input *input)
{
    return input->digest;
}

inq_status inq_oracle_from_input(const inq_input *input, inq_oracle **oracle)
{
    *oracle = NULL;
    return input->kind->new_oracle(input, oracle);
}
