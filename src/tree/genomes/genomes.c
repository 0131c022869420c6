#include "tree/genomes/genomes.h"

#include "base/pool.h"
#include "io/digest.h"
#include "io/source.h"
#include "tree/genomes/assembly.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_pool, inq_pool_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_store, inq_store_close)

static inq_status report(const inq_input_options *options, double done)
{
    return options->progress ? options->progress(options->context, done) : INQ_OK;
}

/* ---- Which genomes, by what names ---- */

static void drop_extension(char *name, const char *const *extensions)
{
    char *dot = strrchr(name, '.');
    for (; dot && dot > name && *extensions; extensions++)
        if (g_ascii_strcasecmp(dot + 1, *extensions) == 0)
            *dot = '\0';
}

/* Only known extensions go, since accessions and strains have dots too. Release it with g_free().
 */
static char *name_of(const char *path)
{
    static const char *const packed[] = {"gz", "bgz", "xz", "zst", "bz2", NULL};
    static const char *const fasta[] = {"fa",  "fna", "fasta", "fas", "fsa", "fsa_nt",  "fst",
                                        "ffn", "mfa", "seq",   "dna", "txt", "contigs", NULL};
    char *name = g_path_get_basename(path);
    drop_extension(name, packed);
    drop_extension(name, fasta);
    return name;
}

static inq_status add_file(inq_genomes *genomes, const char *path, const char *given_name)
{
    g_autofree char *name = given_name ? g_strdup(given_name) : name_of(path);
    if (!*name || !g_utf8_validate(name, -1, NULL) || strpbrk(name, "\t\r\n"))
        return INQ_FAIL(INQ_BAD_INPUT, "%s: a genome's name must be one line of UTF-8 text", path);
    uint32_t index;
    INQ_TRY(inq_names_add(genomes->names, name, &index));
    if (index == genomes->list.size)
        return INQ_PUSH(genomes->list, (inq_genome){path});
    const char *other = genomes->list.at[index].file;
    if (inq_file_is_same(path, other))
        return INQ_FAIL(INQ_BAD_INPUT, "%s is given twice", path);
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "genomes",
                           "%s and %s would both be called '%s'; rename one, or list the genomes "
                           "with a name for each",
                           other, path, name);
}

/* Adds the genomes that have no file in this run: the old tree's, or all if no file is named. */
static inq_status add_saved(inq_genomes *genomes, const inq_tree *add_to, inq_store *store)
{
    if (store && genomes->list.size == 0)
        INQ_TRY(inq_store_list(store, genomes->names));
    for (uint32_t node = 0, index; add_to && node < inq_tree_size(add_to); node++)
        if (inq_tree_is_leaf(add_to, node) && inq_tree_name(add_to, node))
            INQ_TRY(inq_names_add(genomes->names, inq_tree_name(add_to, node), &index));
    return INQ_RESIZE(genomes->list, inq_names_size(genomes->names));
}

/* ---- Which of them need sketching ---- */

/* Its hash is 0 unless a regular file is there. */
static inq_stamp stamp_at(const char *path)
{
    struct stat status;
    const bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return is_file ? inq_stamp_of(&status) : (inq_stamp){0};
}

/* A relative path may have moved with the folder that it starts from. */
static bool is_where_it_was(const inq_genome *genome)
{
    g_autofree char *absolute = g_canonicalize_filename(genome->file, NULL);
    g_autofree char *tail = g_canonicalize_filename(genome->file, "/");
    return strcmp(absolute, genome->stored.path) == 0 ||
           (!g_path_is_absolute(genome->file) && strchr(tail + 1, '/') &&
            !strstr(genome->file, "..") && g_str_has_suffix(genome->stored.path, tail));
}

static inq_status recall(inq_genome *genome, const char *name, inq_store *store)
{
    const inq_stored *stored = &genome->stored;
    if (store)
        INQ_TRY(inq_store_get(store, name, &genome->stored));
    if (!stored->path && !genome->file)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "sketches",
                               "'%s' is in the old tree, but has neither a file nor a saved "
                               "sketch; give the old genomes too, or their sketches",
                               name);
    if (!stored->path)
        return INQ_OK;

    const char *path = genome->file ? genome->file : stored->path;
    const uint64_t stamp = stamp_at(path).hash;
    if (!stored->sketch.tags && !stamp && !genome->file)
        return INQ_FAIL(INQ_BAD_INPUT, "the saved sketch of '%s' is damaged; give its file again",
                        name);
    if (!stored->sketch.tags)
        return INQ_OK;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (stamp ? stamp == stored->stamp && strcmp(absolute, stored->path) == 0 : !genome->file)
        genome->state = INQ_GENOME_REUSED;
    else if (genome->file && access(path, F_OK) != 0 && errno == ENOENT && is_where_it_was(genome))
        genome->state = INQ_GENOME_ORPHANED;
    return INQ_OK;
}

/* ---- Sketching ---- */

typedef struct {
    inq_genomes *genomes;
    const inq_input_options *options;
    inq_indices unread;
    inq_sketcher *sketchers; /* one for each thread */
    atomic_size_t finished;
    atomic_bool is_stopped;
    inq_saved_failure stop; /* the caller's reason */
} sketching;

/* Only the caller's thread may report. */
static inq_status pause_and_report(void *context)
{
    sketching *job = context;
    const inq_status status =
        report(job->options, (double)job->finished / (double)job->unread.size);
    inq_failure_save_first(&job->stop, status);
    job->is_stopped = status != INQ_OK;
    return status;
}

static inq_status pause_quietly(void *context)
{
    return ((sketching *)context)->is_stopped ? INQ_FAIL(INQ_INTERRUPTED, "interrupted") : INQ_OK;
}

/* Puts `made` in place of the saved sketch, unless that is of another genome with the same name. */
static inq_status adopt(inq_genome *genome, const char *name, inq_stored *made)
{
    const inq_stored old = genome->stored;
    const bool differs =
        old.sketch.tags && inq_sketch_digest(&old.sketch) != inq_sketch_digest(&made->sketch);
    if (differs && genome->file && !is_where_it_was(genome))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "%s would be called '%s', as is the saved sketch of another genome, from "
                        "%s; rename the new file, or move it to that place to replace the old",
                        genome->file, name, old.path);
    genome->state = differs           ? INQ_GENOME_CHANGED
                    : old.sketch.tags ? INQ_GENOME_SAME
                                      : INQ_GENOME_NEW;
    genome->stored = *made;
    *made = old;
    return INQ_OK;
}

static inq_status sketch_one(void *context, size_t task, uint32_t thread)
{
    sketching *job = context;
    const uint32_t index = job->unread.at[task];
    inq_genome *genome = &job->genomes->list.at[index];
    const char *path = genome->file ? genome->file : genome->stored.path;
    const inq_assembly_options options = {job->genomes->k, job->options->genomes.assembled,
                                          thread ? pause_quietly : pause_and_report, job};
    INQ_TRY(options.pause(job));

    const inq_stamp stamp = stamp_at(path);
    INQ_AUTO_CLEAR(inq_stored_clear) inq_stored made = {.stamp = stamp.is_recent ? 0 : stamp.hash};
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(inq_source) source = NULL;
    INQ_TRY(inq_string_copy(absolute, &made.path));
    INQ_TRY(inq_source_open(path, &source));
    INQ_TRY(inq_assembly_sketch(source, &options, &job->sketchers[thread], &made.sketch));
    job->finished++;
    return adopt(genome, inq_names_at(job->genomes->names, index), &made);
}

static void clear_sketching(sketching *job)
{
    INQ_FREE(job->unread.at, job->sketchers);
}

static inq_status sketch_unread(inq_genomes *genomes, const inq_input_options *options)
{
    INQ_AUTO_CLEAR(clear_sketching) sketching job = {genomes, options};
    for (uint32_t i = 0; i < genomes->list.size; i++)
        if (genomes->list.at[i].state == INQ_GENOME_UNREAD)
            INQ_TRY(INQ_PUSH(job.unread, i));
    g_autoptr(inq_pool) pool = NULL;
    INQ_TRY(inq_pool_new((uint32_t)INQ_MIN(options->threads, job.unread.size), &pool));
    INQ_TRY(INQ_NEW(job.sketchers, inq_pool_size(pool)));
    const inq_status status = inq_pool_run(pool, job.unread.size, sketch_one, &job);
    return job.is_stopped ? inq_failure_raise(&job.stop) : status;
}

static inq_status save(inq_genomes *genomes, inq_store *store)
{
    for (uint32_t i = 0; i < genomes->list.size; i++) {
        const inq_genome *genome = &genomes->list.at[i];
        const bool is_news = genome->state == INQ_GENOME_NEW || genome->state == INQ_GENOME_CHANGED;
        if (inq_store_is_read_only(store))
            genomes->is_unsaved |= is_news;
        else if (is_news || genome->state == INQ_GENOME_SAME)
            INQ_TRY(inq_store_put(store, inq_names_at(genomes->names, i), &genome->stored));
    }
    return inq_store_commit(store);
}

inq_status inq_genomes_sketch(const char *const *paths, size_t count,
                              const inq_input_options *options, inq_genomes *genomes)
{
    const inq_genome_options *settings = &options->genomes;
    genomes->k = settings->kmer;
    if (genomes->k && (genomes->k < INQ_SHORTEST_KMER || genomes->k > INQ_LONGEST_KMER))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "kmer", "a k-mer has %d to %d bases",
                               INQ_SHORTEST_KMER, INQ_LONGEST_KMER);
    g_autoptr(inq_store) store = NULL;
    if (settings->sketches)
        INQ_TRY(inq_store_open(settings->sketches, &genomes->k, &store));
    genomes->k = genomes->k ? genomes->k : INQ_DEFAULT_KMER;

    INQ_TRY(inq_names_new(&genomes->names));
    for (size_t i = 0; i < count; i++)
        INQ_TRY(add_file(genomes, paths[i], settings->names ? settings->names[i] : NULL));
    INQ_TRY(add_saved(genomes, settings->add_to, store));
    if (genomes->list.size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no genome, as a file or as a saved sketch");
    for (uint32_t i = 0; i < genomes->list.size; i++) {
        INQ_TRY(recall(&genomes->list.at[i], inq_names_at(genomes->names, i), store));
        if (store)
            INQ_TRY(report(options, -1));
    }

    inq_saved_failure failure = {0};
    inq_failure_save_first(&failure, sketch_unread(genomes, options));
    if (store)
        inq_failure_save_first(&failure, save(genomes, store));
    return inq_failure_raise(&failure);
}

void inq_genomes_clear(inq_genomes *genomes)
{
    for (size_t i = 0; i < genomes->list.size; i++)
        inq_stored_clear(&genomes->list.at[i].stored);
    inq_names_free(genomes->names);
    inq_free(genomes->list.at);
}
