/* Genomes as an input: their distances, and what a user should hear of them. */
#include "tree/genomes/genomes.h"
#include "base/random.h"
#include "tree/distance.h"
#include "tree/input/readers.h"
#include "tree/noisy/median.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_NAMED = 5
};

typedef struct {
    inq_distances distances;
    const inq_genomes *genomes;
} sketch_distances;

static const inq_sketch *sketch_of(const inq_genomes *genomes, size_t index)
{
    return &genomes->list.at[index].stored.sketch;
}

static double measure(const void *self, uint32_t a, uint32_t b)
{
    const inq_genomes *genomes = ((const sketch_distances *)self)->genomes;
    return inq_sketch_distance(sketch_of(genomes, a), sketch_of(genomes, b), genomes->k);
}

static inq_status compare_sketches(const inq_input *input, inq_oracle **oracle)
{
    sketch_distances *d;
    INQ_TRY(INQ_NEW(d, 1));
    *d = (sketch_distances){{inq_names_size(input->names), measure, inq_free}, input->data};
    return inq_oracle_from_distances(&d->distances, oracle);
}

static void free_genomes(void *genomes)
{
    inq_genomes_clear(genomes);
    inq_free(genomes);
}

static const inq_input_kind kind = {compare_sketches, free_genomes};

const char *inq_input_genome_path(const inq_input *input, uint32_t item)
{
    const inq_genomes *genomes = input->data;
    return input->kind == &kind ? genomes->list.at[item].stored.path : NULL;
}

/* Files that hold a gene each, unaligned and from many taxa, may show in nothing else. */
static inq_status check_related(const inq_genomes *genomes)
{
    const size_t size = genomes->list.size;
    if (size == 1)
        return INQ_OK;
    for (size_t step = 1; step <= inq_genome_tuning.relatives_tried; step++)
        for (size_t i = step; i < size; i++)
            if (isfinite(inq_sketch_distance(sketch_of(genomes, i - step), sketch_of(genomes, i),
                                             genomes->k)))
                return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT,
                    "the %zu files were read as one genome each, and have too little in common to "
                    "measure a distance. If each holds one gene of many taxa, align them and join "
                    "the alignments into one file. Genomes that differ at over a quarter of their "
                    "sites need an alignment of shared genes too",
                    size);
}

/* Adds a line of the form "WORDS: a, b and 3 more", unless the list is empty. */
static void note_genomes(inq_input *input, const inq_indices *list, const char *words)
{
    if (list->size == 0)
        return;
    inq_input_add_note(input, "%s: ", words);
    inq_text_add_names(&input->note, input->names, list->at, list->size, MOST_NAMED);
}

static inq_status note_state(inq_input *input, inq_genome_state state, const char *words)
{
    const inq_genomes *genomes = input->data;
    INQ_AUTO inq_indices list = {0};
    for (uint32_t i = 0; i < genomes->list.size; i++)
        if (genomes->list.at[i].state == state)
            INQ_TRY(INQ_PUSH(list, i));
    note_genomes(input, &list, words);
    return INQ_OK;
}

static inq_status note_odd_sizes(inq_input *input)
{
    const inq_genomes *genomes = input->data;
    INQ_AUTO float *sizes = NULL;
    INQ_AUTO inq_indices odd = {0};
    INQ_TRY(INQ_NEW(sizes, genomes->list.size));
    for (size_t i = 0; i < genomes->list.size; i++)
        sizes[i] = (float)sketch_of(genomes, i)->kmers;
    const double median = inq_median(sizes, genomes->list.size);
    for (uint32_t i = 0; i < genomes->list.size; i++) {
        const double ratio = (double)sketch_of(genomes, i)->kmers / median;
        if (fmax(ratio, 1 / ratio) > inq_genome_tuning.odd_size)
            INQ_TRY(INQ_PUSH(odd, i));
    }
    note_genomes(input, &odd,
                 "these genomes have under half or over twice the usual size, which lengthens "
                 "their branches");
    return INQ_OK;
}

static void describe(inq_input *input)
{
    const inq_genomes *genomes = input->data;
    size_t reused = 0;
    input->digest = genomes->k;
    for (size_t i = 0; i < genomes->list.size; i++) {
        const inq_genome_state state = genomes->list.at[i].state;
        reused += state == INQ_GENOME_REUSED || state == INQ_GENOME_ORPHANED;
        input->digest = inq_mix(input->digest) ^ inq_sketch_digest(sketch_of(genomes, i));
    }
    inq_text_format(&input->description, "genomes, by sketches of %" PRIu32 "-mers", genomes->k);
    if (reused)
        inq_text_format(&input->description, ", %s of them saved earlier", INQ_COUNTED(reused, ""));
}

inq_status inq_input_read_genomes(const inq_reading *reading, inq_input *input)
{
    const inq_genome_options *options = &reading->options->genomes;
    if (reading->source)
        return INQ_FAIL(INQ_BAD_INPUT, "genomes are read from files, by their paths");
    if (input->model != INQ_MODEL_DEFAULT)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "model",
                               "a model is for alignments, and these files are read as one genome "
                               "each; leave it out");
    inq_genomes *genomes;
    INQ_TRY(INQ_NEW(genomes, 1));
    input->kind = &kind;
    input->data = genomes;
    INQ_TRY(inq_genomes_sketch(reading->paths, reading->count, reading->options, genomes));
    INQ_TRY(check_related(genomes));
    input->names = genomes->names;
    describe(input);

    if (genomes->is_unsaved)
        inq_input_add_note(input, "%s is read-only, so the new sketches are not saved",
                           options->sketches);
    INQ_TRY(note_state(input, INQ_GENOME_ORPHANED, "saved sketches stand for files that are gone"));
    INQ_TRY(note_state(input, INQ_GENOME_CHANGED,
                       options->add_to ? "changed files were sketched again, but keep any place "
                                         "that they have in the old tree"
                                       : "changed files were sketched again"));
    return note_odd_sizes(input);
}
