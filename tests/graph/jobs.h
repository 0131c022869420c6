/* Every job of src/graph/, as the shared suite sees it. */
#ifndef INQ_TESTS_GRAPH_JOBS_H
#define INQ_TESTS_GRAPH_JOBS_H

#include "graph/graphs.h"

typedef enum {
    TEST_GRAPH,
    TEST_CHANGES, /* from a map in which two pairs of edges have swapped ends */
    TEST_PARTITION,
    TEST_DEGREES,
    TEST_VERIFY, /* of the true map, or by an even chance of one with an edge too many */
} test_graph_goal;

typedef struct {
    const char *title;
    test_graph_goal goal;
    inq_graph_options options;
    double density; /* edges a vertex */
    uint32_t round; /* in place of the plan's, unless 0 */
} test_graph_job;

/* Ends with a null title. */
extern const test_graph_job test_graph_jobs[];

test_learner test_graph_learner(const test_graph_job *job);

#endif
