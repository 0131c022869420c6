/* How the learners of this folder put their questions. A learner queues as many as it can form
 * without an answer, and then waits. The probe cuts the queue into rounds, asks again where the
 * black box cannot tell, and refuses an answer that no graph could give. */
#ifndef INQ_GRAPH_PROBE_H
#define INQ_GRAPH_PROBE_H

#include "base/bits.h"
#include "base/random.h"
#include "base/text.h"
#include "graph/graph.h"

typedef struct {
    size_t start, size; /* among the probe's items */
    double expected;    /* NaN unless it is a spot check */
} inq_queued;

typedef struct {
    const inq_names *names;
    uint32_t size; /* the number of vertices */
    size_t words;  /* in a set of them */
    inq_ask ask;
    inq_oracle *oracle;
    const inq_plan *plan;
    uint32_t round;
    inq_random random;

    bool simple;    /* no loops, and every edge counts 1 */
    bool any_value; /* counts may be negative, and distances need not count hops */
    double done;    /* the learner's guess of its progress */
    uint64_t asked;

    uint64_t *set;            /* the question being formed */
    INQ_ARRAY(double) values; /* the answers to what was queued since the wait before the last */

    inq_edge_list *distances; /* if set, takes each pair that is answered, weighted by the answer */

    bool waited, spent;
    inq_indices items;
    INQ_ARRAY(inq_queued) queue;
    INQ_ARRAY(inq_question) questions;
    INQ_ARRAY(inq_answer) answers;
} inq_probe;

/* Clear the probe even after a failure. */
INQ_MUST_CHECK inq_status inq_probe_init(inq_probe *probe, const inq_names *names,
                                         inq_oracle *oracle, const inq_graph_options *options,
                                         const inq_plan *plan);
void inq_probe_clear(inq_probe *probe);

static inline void inq_probe_add(inq_probe *probe, const uint32_t *vertices, size_t size)
{
    for (size_t i = 0; i < size; i++)
        inq_bits_add(probe->set, vertices[i]);
}

/* Adds each vertex with an even chance. */
void inq_probe_add_random(inq_probe *probe, inq_random *random);

/* Empties the set without asking it. */
void inq_probe_discard(inq_probe *probe);

/* Queues the set that was formed, and empties it. */
INQ_MUST_CHECK inq_status inq_probe_queue(inq_probe *probe);

/* Two vertices in any order; the same one twice makes a set of one. */
INQ_MUST_CHECK inq_status inq_probe_queue_pair(inq_probe *probe, uint32_t a, uint32_t b);

/* Queues the set as a spot check: it is asked afresh, and any other answer is a contradiction. */
INQ_MUST_CHECK inq_status inq_probe_queue_check(inq_probe *probe, double expected);

/* Asks what is left in the queue. Only this reports INQ_BUDGET_SPENT, after which `values` holds
 * the answers up to the first that is missing. */
INQ_MUST_CHECK inq_status inq_probe_wait(inq_probe *probe);

/* Queues one question and waits. */
INQ_MUST_CHECK inq_status inq_probe_ask(inq_probe *probe, double *value);
INQ_MUST_CHECK inq_status inq_probe_ask_pair(inq_probe *probe, uint32_t a, uint32_t b,
                                             double *value);

/* The first few names in braces, for a message. */
typedef struct {
    char text[400];
} inq_mention;

inq_mention inq_probe_mention(const inq_probe *probe, const uint32_t *vertices, size_t size);

/* An answer as a person would give it: "yes", "3", "no path". */
inq_mention inq_probe_mention_answer(const inq_probe *probe, double value);

#endif
