/* Undirected graphs, and how to learn or verify one through questions about its vertices.
 *
 * Below, a graph has n vertices, m edges and k components, and lg is the binary logarithm rounded
 * up. The bounds hold under the plan's promise `reliable`, and leave out the spot checks with which
 * a learner ends: at most 12, or those of inquest/tree.h. Without the promise it also repeats what
 * its result rests on, and outvotes wrong answers. */
#ifndef INQUEST_GRAPH_H
#define INQUEST_GRAPH_H

#include <inquest/oracle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Graphs ---- */

/* Never changes once it is made. */
typedef struct inq_graph inq_graph;

typedef struct {
    uint32_t first, second; /* equal for a loop */
    double weight;          /* 1 in a graph without weights */
} inq_edge;

/* Copies its arguments. An edge that is listed again is kept once. Counts cannot see one of weight
 * 0. INQ_BAD_INPUT if an edge has two weights, a weight that is not finite, or an unknown end. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_new(const inq_names *vertices, const inq_edge *edges,
                                                size_t size, inq_graph **graph);
INQ_API void inq_graph_free(inq_graph *graph);
INQ_API const inq_names *inq_graph_vertices(const inq_graph *graph);
INQ_API size_t inq_graph_edge_count(const inq_graph *graph);

/* In ascending order, each with first <= second. */
INQ_API const inq_edge *inq_graph_edges(const inq_graph *graph);

/* 0 if no edge joins the two. */
INQ_API double inq_graph_weight(const inq_graph *graph, uint32_t first, uint32_t second);

/* Whether there is no loop and every weight is 1. */
INQ_API bool inq_graph_is_simple(const inq_graph *graph);

/* The same graph over other vertices, matched by name: those it lacks are isolated, and those not
 * listed go, with their edges. With `simple`, so do loops and weights. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_over(const inq_graph *graph, const inq_names *vertices,
                                                 bool simple, inq_graph **copy);

/* Formats: "edges" (separated by tabs, spaces, commas or semicolons), "csv" (the same), "graphml"
 * and "mtx" (Matrix Market); null tells them apart by content. INQ_TOO_LARGE past 256 MiB (GraphML:
 * 1 GiB) or 2^20 vertices. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_read(inq_source *source, const char *format,
                                                 inq_graph **graph);

/* Formats: "edges" (the default), "csv", "graphml", "mtx", "dot" and "json". */
INQ_API INQ_MUST_CHECK inq_status inq_graph_write(const inq_graph *graph, const char *format,
                                                  char **text);

/* A black box that answers about `graph`, which it borrows. A count is a total weight, and a
 * distance the number of hops, or in a forest the total weight on the way. Not re-entrant. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_simulate(const inq_graph *graph, inq_oracle **oracle);

/* ---- Learning a graph ---- */

/* How far the promise of a tree was checked, after the tree was learned from distances. */
typedef struct {
    uint64_t spare;   /* distances that did not shape the tree, and agree with it */
    double ruled_out; /* the share of the other pairs that they show to be no edge; hops only */
} inq_promise_check;

typedef struct {
    inq_ask ask; /* INQ_ASK_ANY, INQ_ASK_COUNT or INQ_ASK_DISTANCE */

    /* Null for the best one, which each learner lists first for its kind of question. */
    const char *method;

    bool tree;   /* a promise: the graph is a tree; its distances may then be any lengths */
    bool simple; /* a promise: there is no loop, and every edge counts 1 */

    /* An old map, matched by name, of which only the changes are to be learned. */
    const inq_graph *known;

    /* The chance that random counts miss a difference from a given graph; 0 means 1e-6. */
    double error;

    inq_promise_check *check; /* optional; filled in by "insertion" and "longest-path" */

    /* The most items in any question, at least 2; 0 for no limit. With N of them, it takes some
     * (n / N)^2 questions to see every pair, in addition to the bounds below. */
    uint32_t max_items;
} inq_graph_options;

/* Learns the graph on `vertices` exactly.
 *
 *     ask       method          questions                 assumes
 *     any       "even-odds"     see inquest/conflicts.h   no loops
 *               "angluin-chen"  O(m lg n)
 *     count     "weighing"      1 + 2 m lg n at most      positive whole weights, loops allowed
 *               "search"        1 + 2 n + 4 m lg n at most (Proposition 9)
 *     distance  "landmarks"     n (n - 1) / 2 at most     hop counts, at most 2^16 vertices
 *     all three "pairs"         n (n - 1) / 2, and n more for loops under count
 *     distance  "insertion"     see inquest/tree.h        `tree`, with positive lengths
 *               "longest-path"  likewise
 *
 * With a limit, or in rounds of more than 64, "weighing" halves all blocks at once. It then waits
 * at most 2 lg n + 3 times, and may take up to 3 m lg n counts.
 *
 * With `known`, c changes take O(c lg n + log(1 / error)) counts on average, whatever their signs.
 * Under any and distance they take a verification and O(lg n) or O(n) questions each.
 *
 * INQ_CONTRADICTION names answers that fit no graph, or no tree, even when repeated. INQ_BOX_BROKE
 * if the black box cannot tell an answer in five attempts, or in 21 once retries have helped. After
 * INQ_BUDGET_SPENT, *graph holds the edges found so far, or the old map with the changes found so
 * far. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_learn(inq_oracle *oracle, const inq_names *vertices,
                                                  const inq_graph_options *options,
                                                  const inq_plan *plan, inq_graph **graph);

/* Fills `degrees` with the weight at each vertex of a graph without loops, in n + 1 counts. After
 * INQ_BUDGET_SPENT, those not reached are -1. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_learn_degrees(inq_oracle *oracle,
                                                          const inq_names *vertices,
                                                          const inq_plan *plan, int64_t *degrees);

/* The same with at most `max_items` in a question, unless that is 0. Under a limit, no degree is
 * known until all are. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_learn_degrees_within(inq_oracle *oracle,
                                                                 const inq_names *vertices,
                                                                 uint32_t max_items,
                                                                 const inq_plan *plan,
                                                                 int64_t *degrees);

/* That through a runner of inquest/runner.h. */
struct inq_runner;
INQ_API INQ_MUST_CHECK inq_status inq_runner_degrees_within(struct inq_runner *runner,
                                                            uint32_t max_items, int64_t *degrees);

/* Leaves out those that are -1. Formats: "lines" (the default), "csv" and "json". */
INQ_API INQ_MUST_CHECK inq_status inq_degrees_write(const inq_names *vertices,
                                                    const int64_t *degrees, const char *format,
                                                    char **text);

/* ---- Verifying a graph ---- */

typedef struct {
    bool differs;
    double error; /* if not: the chance that a difference was missed, 0 if each pair is settled */

    /* The witness of a difference: a question about two vertices, or about one for a loop, with the
     * answer that the graph predicts and the one that came. Both are INQ_NONE without one. */
    uint32_t first, second;
    double expected, found;
} inq_graph_verdict;

/* Whether the black box hides `graph`. The options `method` and `known` play no part.
 *
 *     count     ceil(ln error / ln 0.75) questions, 49 by default. Weights are whole numbers of any
 *               sign, so with loops as its diagonal the graph is any symmetric matrix. The plan's
 *               seed must be one that the black box could not foresee.
 *               With a limit, that many for each pool of a cover of the pairs; or if it is less,
 *               and no weight is negative, each edge and then each pool once.
 *     any       each edge, then sets that cover all other pairs; at most 2^15 vertices.
 *     distance  each edge, then distances that any further edge would shorten; likewise.
 *     With `tree`, any and distance ask only the n - 1 edges, and for lengths other than 1 also
 *     each path of two edges.
 *
 * A witness has had at least four answers. Under the promise `reliable` one is enough, and after
 * INQ_BUDGET_SPENT `differs` may be set while the witness is missing. */
INQ_API INQ_MUST_CHECK inq_status inq_graph_verify(inq_oracle *oracle, const inq_graph *graph,
                                                   const inq_graph_options *options,
                                                   const inq_plan *plan,
                                                   inq_graph_verdict *verdict);

/* ---- Partitions into connected components ---- */

typedef struct inq_partition inq_partition;

INQ_API INQ_MUST_CHECK inq_status inq_graph_components(const inq_graph *graph,
                                                       inq_partition **partition);
INQ_API void inq_partition_free(inq_partition *partition);
INQ_API const inq_names *inq_partition_vertices(const inq_partition *partition);

/* The number of components. */
INQ_API uint32_t inq_partition_size(const inq_partition *partition);

/* The vertex's component. They are numbered in the order of their first vertices. */
INQ_API uint32_t inq_partition_component(const inq_partition *partition, uint32_t vertex);

/* Formats: "lines" (the default: a component a line), "csv" (a vertex a line) and "json". */
INQ_API INQ_MUST_CHECK inq_status inq_partition_write(const inq_partition *partition,
                                                      const char *format, char **text);

/* Learns the components exactly. Of the options, `tree`, `known` and `error` play no part.
 *
 *     ask       method             questions
 *     any       "classes"          O(n^2), and far fewer unless large dense parts lie apart
 *     count     "contraction"      a few for each vertex, as measured; no linear bound is proved
 *               "search"           2 n + n lg n at most (Theorem 8)
 *     distance  "shuffled"         n k at most, for any lengths
 *               "representatives"  the same (Proposition 5)
 *     all three "graph"            those of inq_graph_learn()
 *
 * Fails as inq_graph_learn() does. After INQ_BUDGET_SPENT, each part of *partition is connected,
 * but several may belong to one component. */
INQ_API INQ_MUST_CHECK inq_status inq_partition_learn(inq_oracle *oracle, const inq_names *vertices,
                                                      const inq_graph_options *options,
                                                      const inq_plan *plan,
                                                      inq_partition **partition);

#ifdef __cplusplus
}
#endif

#endif
