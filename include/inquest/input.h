/* Opens whatever files a user has for a tree, and answers for the distances in them.
 *
 *     inq_input_open(paths, 1, NULL, &input);
 *     inq_oracle_from_input(input, &oracle);
 *     inq_tree_learn(oracle, inq_input_names(input), &options, &plan, &tree, &summary);
 */
#ifndef INQUEST_INPUT_H
#define INQUEST_INPUT_H

#include <inquest/tree.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inq_input inq_input;

/* The formats that can be read, ending with null. */
INQ_API extern const char *const inq_input_formats[];

/* For the format "genomes", in which each file is the FASTA of one genome. */
typedef struct {
    /* One for each path. Null, for one or for all, means the file's name without its extensions. */
    const char *const *names;

    /* A file of saved sketches, which is made if need be; or null. It spares reading the genomes
     * that have not changed, and takes the new sketches, also those made before a failure. With no
     * paths, all its genomes are the input. */
    const char *sketches;

    const inq_tree *add_to; /* its leaves join the input, from `sketches` if they have no path */
    uint32_t kmer;          /* 9 to 31 bases; 0 means that of `sketches`, or else 21 */
    bool assembled;         /* a promise, for files that look like reads or alignments */
} inq_genome_options;

/* Sequences that are not aligned are compared by aligning each pair that is asked. They have at
 * most 2^20 letters each. */
typedef enum {
    INQ_SEQUENCES_AUTO,      /* in FASTA, their lengths, gaps and letters show which they are */
    INQ_SEQUENCES_ALIGNED,   /* a promise, though they look otherwise */
    INQ_SEQUENCES_UNALIGNED, /* any gaps are taken out */
} inq_sequence_layout;

/* All zeros is a good default. */
typedef struct {
    const char *format;   /* one of inq_input_formats, or null to go by the content */
    const char *encoding; /* as for inq_source_set_encoding() */
    inq_model model;      /* refused where it has no meaning */

    /* If not 0, the model allows for rates that vary among sites, by a gamma distribution of this
     * shape, from 0.05 to 1,000. Refused with INQ_MODEL_P, and wherever a model is. */
    double gamma;

    inq_genome_options genomes;
    inq_sequence_layout sequences; /* likewise */

    /* As in inq_plan, for the reading. */
    uint32_t threads;
    inq_status (*progress)(void *context, double done);
    void *context;
} inq_input_options;

/* Several files are genomes, and so is one if `options` has their names or sketches. The path "-"
 * is standard input. `options` may be null. */
INQ_API INQ_MUST_CHECK inq_status inq_input_open(const char *const *paths, size_t count,
                                                 const inq_input_options *options,
                                                 inq_input **input);

/* The same for one text, which keeps its own encoding. */
INQ_API INQ_MUST_CHECK inq_status inq_input_read(inq_source *source,
                                                 const inq_input_options *options,
                                                 inq_input **input);
INQ_API void inq_input_free(inq_input *input);

/* What these return lasts as long as the input. */
INQ_API const inq_names *inq_input_names(const inq_input *input);
INQ_API const inq_alignment *inq_input_alignment(const inq_input *input); /* or null */
INQ_API const inq_matrix *inq_input_matrix(const inq_input *input);       /* or null */

/* The file that a genome was sketched from, in this run or an earlier one; null for other items. */
INQ_API const char *inq_input_genome_path(const inq_input *input, uint32_t item);

/* Whether the file gave the numbers themselves, which may then be similarities too. */
INQ_API bool inq_input_holds_distances(const inq_input *input);

/* The alignment, for `ml` in inq_tree_options. INQ_BAD_INPUT, with the remedy, if `input` is null
 * or holds no alignment of DNA or protein. */
INQ_API INQ_MUST_CHECK inq_status inq_input_for_likelihood(const inq_input *input,
                                                           const inq_alignment **alignment);

/* How it was read, to follow the words "read as": "an alignment of 1,200 DNA columns". */
INQ_API const char *inq_input_description(const inq_input *input);

/* What else the reader assumed or left out, and a user should be told; or null. */
INQ_API const char *inq_input_note(const inq_input *input);

/* A hash of all that the distances rest on, if that is more than the contents of `paths`; or 0. */
INQ_API uint64_t inq_input_digest(const inq_input *input);

/* Re-entrant. Borrows the input. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_input(const inq_input *input,
                                                        inq_oracle **oracle);

#ifdef __cplusplus
}
#endif

#endif
