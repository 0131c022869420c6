/* Trees to learn, and ways to compare them. */
#ifndef INQ_TESTS_TREE_TARGETS_H
#define INQ_TESTS_TREE_TARGETS_H

#include "support/harness.h"
#include "tree/build.h"

typedef struct {
    uint32_t degree;  /* the most neighbours of a node, 3 at least */
    bool topological; /* every node is an item and every length 1 */
    bool ties;        /* some lengths are 0, and some items lie on inner nodes */
} test_tree_shape;

/* A tree on the items v0, v1 and so on, which are its `names`. */
inq_tree *test_tree_random(test_tree_shape shape, inq_random *random, uint32_t size);

/* The topological tree G'_i of Reyzin (2007, section 1.2) for an even `degree`; 4 gives G_i. The
 * j-th node of its stem is the middle of degree / 2 - 1 paths of 2j - 1 nodes. */
inq_tree *test_tree_family(uint32_t i, uint32_t degree);

inq_tree *test_tree_parse(const char *newick);

/* All distances between the items, row after row, found without the library's oracle. Release
 * them with free(). */
double *test_tree_distances(const inq_tree *tree, const inq_names *names);

/* The most by which the two trees differ on a distance between the first one's items. */
double test_tree_gap(const inq_tree *tree, const inq_tree *other);

uint32_t test_tree_inner_edges(const inq_tree *tree, double longer_than);

/* Whether `learned` has the target's distances, and as many inner edges of positive length. */
bool test_tree_is_same(const inq_tree *target, const inq_tree *learned);

/* Learns a tree from its own distances, under the promise `reliable`, and counts the questions. */
inq_tree *test_tree_relearn(const inq_tree *tree, const inq_tree_options *options, uint64_t seed,
                            inq_tree_summary *summary, uint64_t *questions);

/* One distance, or NAN if the oracle cannot tell. */
double test_tree_ask(inq_oracle *oracle, uint32_t a, uint32_t b);

#endif
