/* What the learners of this folder share: questions formed as sets of vertices, and answers that
 * some graph could give. A learner queues as many as it can form without an answer, then waits. */
#pragma once

#include "base/bits.h"
#include "base/random.h"
#include "base/text.h"
#include "graph/graph.h"
#include "graph/tuning.h"
#include "query/queries.h"

#include <math.h>

enum {
    INQ_VERTICES_MENTIONED = 6
};

typedef struct {
    uint32_t number, size;
    uint32_t vertices[INQ_VERTICES_MENTIONED]; /* the first, for a message */
    double expected;                           /* NaN unless it is a check */
} inq_graph_question;

typedef struct {
    inq_queries queries;
    const inq_graph_options *options;
    const inq_names *names;
    uint32_t size; /* the number of vertices */
    size_t words;  /* in a set of them */
    uint32_t most; /* in a question; `size` if there is no limit */
    inq_ask ask;

    /* Each replay starts these anew. */
    inq_random random;
    bool any_value;           /* counts may be negative, and distances need not count hops */
    uint64_t asked;           /* questions queued, known ones included */
    uint64_t checks;          /* how many of those are checks */
    uint64_t *set;            /* the question being formed */
    INQ_ARRAY(double) values; /* the answers to what the last wait was for */
    inq_edge_list distances;  /* every pair asked but for checks, with its answer as the weight */

    bool waited;
    INQ_ARRAY(inq_graph_question) queue;
    uint32_t *vertices; /* the set, as a list */
} inq_graph_learner;

/* Each algorithm is given at least one vertex, and leaves what it has found in its output even when
 * it fails. */
typedef inq_status inq_graph_method(inq_graph_learner *g, inq_edge_list *edges);
typedef inq_status inq_partition_method(inq_graph_learner *g, inq_union_find *components);

/* Learns the whole graph by `learn`, and merges along its edges. */
static inline inq_status inq_partition_by_graph(inq_graph_learner *g, inq_graph_method *learn,
                                                inq_union_find *components)
{
    INQ_AUTO inq_edge_list edges = {0};
    const inq_status status = learn(g, &edges);
    inq_edge_list_drop_zeros(&edges);
    inq_graph_join_ends(&edges, components);
    return status;
}

static inline bool inq_graph_is_limited(const inq_graph_learner *g)
{
    return g->most < g->size;
}

static inline inq_status inq_graph_require_ask(inq_ask ask)
{
    if (ask != INQ_ASK_ANY && ask != INQ_ASK_COUNT && ask != INQ_ASK_DISTANCE)
        return INQ_FAIL(INQ_BAD_INPUT, "a graph is asked any, count or distance");
    return INQ_OK;
}

/* Makes a learner, and replays `learn` as inq_queries_learn() does. */
INQ_MUST_CHECK inq_status inq_graph_run(inq_oracle *oracle, const inq_names *names,
                                        const inq_graph_options *options, const inq_plan *plan,
                                        inq_status (*learn)(inq_graph_learner *g, void *context),
                                        void *context);

static inline void inq_graph_form(inq_graph_learner *g, const uint32_t *vertices, size_t size)
{
    for (size_t i = 0; i < size; i++)
        inq_bits_add(g->set, vertices[i]);
}

/* Puts each vertex into the set with an even chance, or under a limit fills it at random. */
void inq_graph_form_random(inq_graph_learner *g, inq_random *random);

/* Queues the set that was formed, and empties it. */
INQ_MUST_CHECK inq_status inq_graph_queue(inq_graph_learner *g);

/* Two vertices in any order; the same one twice makes a set of one. */
INQ_MUST_CHECK inq_status inq_graph_queue_pair(inq_graph_learner *g, uint32_t a, uint32_t b);

/* Queues the set as a check: any other answer is a contradiction, unless `expected` is NaN. */
INQ_MUST_CHECK inq_status inq_graph_queue_check(inq_graph_learner *g, inq_confidence confidence,
                                                double expected);

/* Only this reports INQ_BUDGET_SPENT, after which `values` holds the answers up to the first that
 * is missing. */
INQ_MUST_CHECK inq_status inq_graph_wait(inq_graph_learner *g);

/* Queues one question and waits. */
INQ_MUST_CHECK inq_status inq_graph_ask(inq_graph_learner *g, double *value);
INQ_MUST_CHECK inq_status inq_graph_ask_pair(inq_graph_learner *g, uint32_t a, uint32_t b,
                                             double *value);

typedef struct {
    char text[400];
} inq_mention;

/* The first few names in braces, for a message. */
inq_mention inq_graph_mention(const inq_graph_learner *g, const uint32_t *vertices, size_t size);
inq_mention inq_graph_mention_pair(const inq_graph_learner *g, uint32_t a, uint32_t b);

/* An answer as a person would give it: "yes", "3", "no path". */
inq_mention inq_graph_mention_answer(const inq_graph_learner *g, double value);
