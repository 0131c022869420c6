/* Families of graphs, for tests and benchmarks. The vertices are v0, v1 and so on, in random order
 * with respect to the structure. */
#ifndef INQ_TESTS_GRAPH_GRAPHS_H
#define INQ_TESTS_GRAPH_GRAPHS_H

#include "graph/graph.h"
#include "support/harness.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)

typedef enum {
    TEST_RANDOM,   /* `detail` edges */
    TEST_TREE,     /* each vertex hangs from a random earlier one */
    TEST_PATH,     /* a Hamiltonian one */
    TEST_MATCHING, /* a perfect one */
    TEST_STAR,     /* with `detail` rays */
    TEST_CLIQUE,   /* one, on `detail` vertices */
    TEST_CLIQUES,  /* all vertices, in cliques of `detail` */
    TEST_GRID,     /* with rows of `detail` */
    TEST_REGULAR,  /* `detail` random perfect matchings, so no degree is higher */
} test_family;

inq_graph *test_graph(test_family family, uint32_t size, uint32_t detail, inq_random *random);

/* The graph whose edges are the set bits of `mask`, in the order (1, 0), (2, 0), (2, 1)... */
inq_graph *test_graph_numbered(uint32_t size, uint32_t mask);

/* Releases `graph`, and returns it with random weights from 1 to `heaviest` and some loops. */
inq_graph *test_graph_weighted(inq_graph *graph, uint32_t heaviest, uint32_t loops,
                               inq_random *random);

/* A copy in which `swaps` pairs of edges have swapped ends, which keeps every degree. */
inq_graph *test_graph_rewired(const inq_graph *graph, uint32_t swaps, inq_random *random);

bool test_graph_equal(const inq_graph *a, const inq_graph *b);
bool test_graph_has_components(const inq_graph *graph, const inq_partition *partition);

/* The graph as a black box with a meter. */
inq_oracle *test_graph_oracle(const inq_graph *graph);

/* A black box that borrows `oracle`, and requires each question to obey the options' limit. */
inq_status test_graph_limit(inq_oracle *oracle, const inq_graph_options *options,
                            inq_oracle **limited);

/* Each runs a learner on the hidden graph, requires the right result, and returns the questions. */
uint64_t test_graph_learn(const inq_graph *hidden, inq_graph_options options, inq_plan plan);
uint64_t test_graph_part(const inq_graph *hidden, inq_graph_options options, inq_plan plan);
uint64_t test_graph_verify(const inq_graph *map, const inq_graph *hidden, inq_graph_options options,
                           inq_plan plan);

#endif
