/* Trees from distances: the tree, what can answer for it, and the learners. */
#ifndef INQUEST_TREE_H
#define INQUEST_TREE_H

#include <inquest/oracle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The tree ----
 * Nodes are numbered in preorder: the root is 0, and a parent comes before its children. */
typedef struct inq_tree inq_tree;

INQ_API void inq_tree_free(inq_tree *tree);

/* The number of nodes. */
INQ_API uint32_t inq_tree_size(const inq_tree *tree);

/* INQ_NONE for the root. */
INQ_API uint32_t inq_tree_parent(const inq_tree *tree, uint32_t node);
INQ_API bool inq_tree_is_leaf(const inq_tree *tree, uint32_t node);

/* Null if the node has none. */
INQ_API const char *inq_tree_name(const inq_tree *tree, uint32_t node);

/* Both are of the edge above the node. Support is NAN where there is none. */
INQ_API double inq_tree_length(const inq_tree *tree, uint32_t node);
INQ_API double inq_tree_support(const inq_tree *tree, uint32_t node);

/* Is it a leaf that a learner had to place without the answers to show where it belongs? */
INQ_API bool inq_tree_is_guessed(const inq_tree *tree, uint32_t node);

/* The leaves' names, from left to right. INQ_BAD_INPUT if one is missing or repeated. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_leaves(const inq_tree *tree, inq_names **names);

/* Reads the format "newick": the first tree of at most 256 MiB, however deep. Underscores stay
 * underscores, and a number that labels an inner node is its support. A missing length is 0, or 1
 * if all are missing. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_read(inq_source *source, const char *format,
                                                inq_tree **tree);

/* How many more trees followed this one in the text that it was read from. */
INQ_API uint32_t inq_tree_followers(const inq_tree *tree);

/* Writes "newick", the default, or "json": an object of the arrays parent (-1 for the root),
 * length, name and support, with null for a name or support that is missing. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_write(const inq_tree *tree, const char *format,
                                                 char **text);

/* Moves the root to the middle of the edge that best parts these leaves from all others, and counts
 * the leaves left on the wrong side. Edges of length 0 are added or rearranged if that parts them.
 * A binary tree stays binary. A failure leaves the tree as it was. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_root_on_outgroup(inq_tree *tree,
                                                            const inq_names *outgroup,
                                                            uint32_t *strays);

/* Moves the root to the middle of the longest path. A failure leaves the tree as it was. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_root_at_midpoint(inq_tree *tree);

/* Answers with the path lengths between the leaves that `names` lists; INQ_BAD_INPUT if one is not
 * in the tree. Re-entrant and cheap. Borrows nothing. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_tree(const inq_tree *tree, const inq_names *names,
                                                       inq_oracle **oracle);

/* ---- Alignments ---- */

typedef struct inq_alignment inq_alignment;

/* Whether the text starts as an alignment does, and not as a matrix. Consumes nothing. */
INQ_API INQ_MUST_CHECK inq_status inq_alignment_recognize(inq_source *source, bool *recognized);

/* Reads "fasta", "phylip" or "stockholm", holding DNA, RNA or protein: at most 16 GiB of text, 2^24
 * sequences and 2^28 columns. A nucleotide then takes 3 bits, or 6 if the alignment has a code for
 * two bases, and an amino acid 9. */
INQ_API INQ_MUST_CHECK inq_status inq_alignment_read(inq_source *source, const char *format,
                                                     inq_alignment **alignment);
INQ_API void inq_alignment_free(inq_alignment *alignment);
INQ_API const inq_names *inq_alignment_names(const inq_alignment *alignment);
INQ_API size_t inq_alignment_columns(const inq_alignment *alignment);
INQ_API bool inq_alignment_is_protein(const inq_alignment *alignment);

typedef enum {
    INQ_MODEL_DEFAULT, /* JC for nucleotides, BLOSUM for amino acids */
    INQ_MODEL_P,       /* the share of columns that differ */
    INQ_MODEL_JC,      /* Jukes and Cantor's correction for repeated changes */
    INQ_MODEL_K2P,     /* Kimura's, with a rate of their own for transitions; nucleotides only */
    INQ_MODEL_BLOSUM,  /* changes weighed by BLOSUM62, then corrected; amino acids only */
} inq_model;

/* Compares two sequences on the columns where neither has a gap or an ambiguity code, but a code
 * for two bases counts as half of each. A saturated pair is at INFINITY, and one without such a
 * column is INQ_CANNOT_TELL. Re-entrant and cheap. Borrows the alignment. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_alignment(const inq_alignment *alignment,
                                                            inq_model model, inq_oracle **oracle);

/* ---- Matrices ---- */

typedef struct inq_matrix inq_matrix;

/* Reads "phylip", "csv" or "tsv", square or triangular, of at most 50,000 rows and 16 GiB of text.
 * Negative entries and plain asymmetry are refused; slight asymmetry is averaged. */
INQ_API INQ_MUST_CHECK inq_status inq_matrix_read(inq_source *source, const char *format,
                                                  inq_matrix **matrix);
INQ_API void inq_matrix_free(inq_matrix *matrix);
INQ_API const inq_names *inq_matrix_names(const inq_matrix *matrix);

/* NA is INFINITY. An entry left out, such as a triangle's diagonal, is INQ_CANNOT_TELL. Re-entrant
 * and cheap. Borrows the matrix. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_matrix(const inq_matrix *matrix,
                                                         inq_oracle **oracle);

/* ---- Learning ---- */

typedef enum {
    /* For distances that only estimate path lengths. O(n log n) questions. */
    INQ_TREE_NOISY,

    /* For path lengths, exact or rounded to six digits or more. O(d log n) questions an item, in
     * expectation, if no node has more than d neighbours. */
    INQ_TREE_EXACT,

    /* For the same distances: Culberson and Rudnicki's method. It takes Theta(n^1.5 sqrt d)
     * questions at worst if every node is an item and every length 1, and up to n^2 otherwise. */
    INQ_TREE_LONGEST_PATH,
} inq_tree_method;

/* All zeros is a good default. */
typedef struct {
    inq_tree_method method;
    double similarity;      /* if positive, answers are similarities, and this is the greatest */
    const inq_tree *add_to; /* a tree on some of the items, which the others join */
    bool support;           /* give each inner edge a support value; noisy distances only */
    bool check_all;         /* exact distances: check the tree on every pair, not on a sample */
    bool collapse;          /* leave out inner edges of length 0, in place of a binary tree */
    bool distances;         /* a promise that answers are distances, though they look otherwise */

    /* If given, the tree is then refined by maximum likelihood on this alignment of the items, as
     * inq_tree_refine() does it. Not with `add_to`, or with exact distances. */
    const inq_alignment *ml;
} inq_tree_options;

/* The model that a tree was refined under. All zeros if it was not. */
typedef struct {
    const char *model; /* "GTR+F+G4" or "LG+G4", as IQ-TREE names them; never released */
    double log_likelihood;
    double shape;                    /* of the gamma distribution of rates among sites */
    double frequencies[4];           /* of A, C, G and T; for nucleotides only, as are the rates */
    double rates[6];                 /* of AC, AG, AT, CG, CT and GT, the last of which is 1 */
    uint64_t interchanges, regrafts; /* the moves that were made */
} inq_likelihood;

/* How well a tree's path lengths fit the measured distances. All zeros if too few are measured to
 * tell, as among three items. */
typedef struct {
    uint64_t pairs;     /* that it was held against */
    bool is_held_out;   /* they did not shape it; if they did, the figures allow for that */
    bool is_poor;       /* so poor that its shape is not to be trusted */
    double correlation; /* cophenetic: between the two, from 0 to 1 */
    double deviation;   /* the root mean square of the misses over the mean distance, up to 1 */
} inq_tree_fit;

typedef struct {
    uint64_t saturated;    /* pairs asked that were too far apart to measure */
    uint64_t unmeasurable; /* pairs asked on which the black box could not tell */
    uint32_t guessed;      /* leaves of which inq_tree_is_guessed() */
    uint32_t groups;       /* of the other leaves, with no measured distance between groups */

    /* Exact distances only. */
    uint64_t checked;    /* spare pairs, which did not shape the tree and agree with it */
    double rounding;     /* the unit that the answers proved to be rounded to, or 0 */
    uint32_t phases;     /* of INQ_TREE_LONGEST_PATH */
    uint32_t witness[4]; /* after INQ_CONTRADICTION, the items that fit no tree */
    uint32_t witness_size;

    inq_tree_fit fit; /* from exact distances: perfect, on the pairs that `checked` counts */

    inq_likelihood likelihood; /* with `ml`; all else is then about the tree that it started from */
} inq_tree_summary;

/* Learns the unrooted tree on the items that `names` lists, and needs no cache. Every item
 * is a leaf. One that lies on an inner node hangs from it at length exactly 0, and of just two
 * items the first lies on the root. The tree is binary, with three children at the root: where more
 * branches meet, arbitrary edges of length 0 join them. No edge of length 0 has a support value.
 *
 * Unless the plan says `reliable`, answers that may be grossly wrong are repeated and outvoted. The
 * noisy method tells those from ordinary noise, and asks a re-entrant oracle nothing twice.
 *
 * INQ_BAD_INPUT if the answers look like similarities and the options do not say so, or the
 * reverse. INQ_BOX_BROKE if an oracle that is not cheap measures nothing, ignores its items, or
 * changes.
 *
 * With `add_to`, the tree keeps its root if that had two children.
 *
 * INQ_BUDGET_SPENT comes with the best tree so far, still on all the items. INQ_CONTRADICTION means
 * that distances promised to be exact fit no tree, and that repeats did not change them or gave no
 * majority. `summary` is filled in either way. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_learn(inq_oracle *oracle, const inq_names *names,
                                                 const inq_tree_options *options,
                                                 const inq_plan *plan, inq_tree **tree,
                                                 inq_tree_summary *summary);

/* Makes a tree of greater likelihood from any tree on all the sequences of `options->ml`, by
 * interchanges, short regrafts and new lengths. Of the other options, `support` gives aBayes values
 * and `collapse` is as above. Gaps and ambiguity codes count as unknown. Equal sequences hang
 * together at length 0. The result is unrooted, and does not depend on the number of threads. */
INQ_API INQ_MUST_CHECK inq_status inq_tree_refine(const inq_tree *start,
                                                  const inq_tree_options *options,
                                                  const inq_plan *plan, inq_tree **tree,
                                                  inq_likelihood *likelihood);

#ifdef __cplusplus
}
#endif

#endif
