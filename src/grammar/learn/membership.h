/* Membership questions, spelled for the query layer. A graph's key is its fingerprint, which is the
 * same for all bracketings of its bundles and in the algebra of every replay. */
#pragma once

#include "grammar/algebra.h"
#include "query/queries.h"

typedef struct {
    uint32_t term;
    enum {
        INQ_NO_GRAPH, /* the question of this number is an equivalence question */
        INQ_ASKED,
        INQ_POSITIVE_COUNTEREXAMPLE, /* these two are never asked */
        INQ_NEGATIVE_COUNTEREXAMPLE,
    } origin;
    bool split_a_state; /* its verdict did, in a run without a teacher */
} inq_known_graph;

/* The graphs of one replay. Release `graphs.at`. */
typedef struct {
    inq_queries *queries;
    inq_algebra *algebra;
    INQ_ARRAY(inq_known_graph) graphs; /* by the number of their question */
} inq_membership;

/* The graph's number, or INQ_NONE if it is neither asked about nor a counterexample. */
uint32_t inq_membership_find(const inq_membership *membership, uint32_t graph);

/* The verdict on a graph, which must have one. "Cannot tell" counts as a rejection. */
bool inq_membership_verdict(const inq_membership *membership, uint32_t number);
bool inq_membership_accepts(const inq_membership *membership, uint32_t graph);

/* Queues the question, as inq_queries_add() does. */
INQ_MUST_CHECK inq_status inq_membership_add(inq_membership *membership, uint32_t graph,
                                             inq_confidence confidence);

/* Adds the questions and flushes. */
INQ_MUST_CHECK inq_status inq_membership_ask_all(inq_membership *membership, const uint32_t *graphs,
                                                 size_t size, inq_confidence confidence);

/* The verdict on a graph, or on a context with `part` in its hole, asking if need be. A known graph
 * causes no flush, so queued repeats can go on filling their round. */
INQ_MUST_CHECK inq_status inq_membership_ask(inq_membership *membership, uint32_t graph,
                                             bool *accepted);
INQ_MUST_CHECK inq_status inq_membership_ask_in(inq_membership *membership, uint32_t context,
                                                uint32_t part, bool *accepted);

/* Records the verdict that a teacher's counterexample implies. The graph must be new. */
INQ_MUST_CHECK inq_status inq_membership_record(inq_membership *membership, uint32_t graph,
                                                bool accepted);
