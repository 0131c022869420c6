/* Alignments that have evolved along a tree, and their trees by likelihood. */
#ifndef INQ_TESTS_EVOLVE_H
#define INQ_TESTS_EVOLVE_H

#include <inquest/tree.h>

typedef struct {
    const char *letters;
    uint32_t columns;
    double stretch; /* a factor on the tree's lengths */
    double gappy;   /* the share of sequences that lack about the first two thirds */
} test_evolution;

/* FASTA, with the sequences in the order of the leaves. Release it with g_free(). */
char *test_evolve(const inq_tree *tree, test_evolution how, uint64_t seed);

inq_alignment *test_alignment_of(const char *fasta);

/* Learns the tree of `options.ml`. */
inq_status test_learn_ml(inq_tree_options options, inq_plan plan, inq_tree **tree,
                         inq_likelihood *likelihood);

#endif
