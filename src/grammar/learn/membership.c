#include "grammar/learn/membership.h"

#include "grammar/print.h"

uint32_t inq_membership_find(const inq_membership *membership, uint32_t graph)
{
    const uint64_t *key = &membership->algebra->measures.at[graph].fingerprint;
    return inq_queries_find(membership->queries, key, sizeof *key);
}

bool inq_membership_verdict(const inq_membership *membership, uint32_t number)
{
    if (membership->graphs.at[number].origin != INQ_ASKED)
        return membership->graphs.at[number].origin == INQ_POSITIVE_COUNTEREXAMPLE;
    return inq_queries_reply(membership->queries, number) != INQ_CANNOT_TELL &&
           inq_queries_value(membership->queries, number) != 0;
}

bool inq_membership_accepts(const inq_membership *membership, uint32_t graph)
{
    return inq_membership_verdict(membership, inq_membership_find(membership, graph));
}

static inq_status enter(inq_membership *membership, inq_known_graph graph, uint32_t *number)
{
    const uint64_t *key = &membership->algebra->measures.at[graph.term].fingerprint;
    INQ_TRY(inq_queries_enter(membership->queries, key, sizeof *key, number));
    if (*number < membership->graphs.size)
        return INQ_OK;
    INQ_TRY(INQ_RESIZE(membership->graphs, *number));
    return INQ_PUSH(membership->graphs, graph);
}

inq_status inq_membership_add(inq_membership *membership, uint32_t graph, inq_confidence confidence)
{
    uint32_t number;
    INQ_TRY(enter(membership, (inq_known_graph){graph, INQ_ASKED}, &number));
    if (membership->graphs.at[number].origin != INQ_ASKED ||
        !inq_queries_want(membership->queries, number, confidence))
        return INQ_OK;
    INQ_AUTO inq_text text = {0};
    INQ_TRY(inq_term_print(membership->algebra, graph, &text));
    const inq_question question = {.ask = INQ_ASK_MEMBER, .text = text.at};
    return inq_queries_queue(membership->queries, number, &question);
}

inq_status inq_membership_ask_all(inq_membership *membership, const uint32_t *graphs, size_t size,
                                  inq_confidence confidence)
{
    for (size_t i = 0; i < size; i++)
        INQ_TRY(inq_membership_add(membership, graphs[i], confidence));
    return inq_queries_flush(membership->queries);
}

inq_status inq_membership_ask(inq_membership *membership, uint32_t graph, bool *accepted)
{
    if (inq_membership_find(membership, graph) == INQ_NONE)
        INQ_TRY(inq_membership_ask_all(membership, &graph, 1, INQ_WORKING));
    *accepted = inq_membership_accepts(membership, graph);
    return INQ_OK;
}

inq_status inq_membership_ask_in(inq_membership *membership, uint32_t context, uint32_t part,
                                 bool *accepted)
{
    INQ_TRY(inq_term_substitute(membership->algebra, context, part, &part));
    return inq_membership_ask(membership, part, accepted);
}

inq_status inq_membership_record(inq_membership *membership, uint32_t graph, bool accepted)
{
    assert(inq_membership_find(membership, graph) == INQ_NONE);
    const inq_known_graph known = {graph, accepted ? INQ_POSITIVE_COUNTEREXAMPLE
                                                   : INQ_NEGATIVE_COUNTEREXAMPLE};
    uint32_t number;
    return enter(membership, known, &number);
}
