/* Questions and answers where they meet names: in messages, and as keys that outlive a run. */
#ifndef INQ_ORACLE_QUESTION_H
#define INQ_ORACLE_QUESTION_H

#include "base/text.h"
#include "oracle/oracle.h"

typedef struct {
    uint64_t low, high;
} inq_key;

static inline bool inq_ask_is_yes_or_no(inq_ask ask)
{
    return ask == INQ_ASK_ANY || ask == INQ_ASK_MEMBER;
}

/* The answer that a pass or a failure stands for. */
static inline inq_answer inq_answer_of_outcome(inq_ask ask, bool failed)
{
    return (inq_answer){INQ_ANSWERED, failed == (ask == INQ_ASK_ANY), NULL};
}

/* As in "any of a, b and 12 more", naming at most `most` items. */
void inq_question_describe(const inq_question *question, const inq_names *names, size_t most,
                           inq_text *text);

/* Keys that depend on items' lines and their order, not on their indices. Journals and sheets hold
 * them, so they must never change. All zeros is a maker that knows no item. */
typedef struct {
    INQ_ARRAY(uint64_t) marks; /* a hash of each item's line */
    INQ_ARRAY(uint64_t) words;
} inq_key_maker;

/* Introduces the next item. */
INQ_MUST_CHECK inq_status inq_key_maker_add(inq_key_maker *maker, const char *line);
INQ_MUST_CHECK inq_status inq_key_maker_add_items(inq_key_maker *maker, const inq_items *items);
INQ_MUST_CHECK inq_status inq_key_make(inq_key_maker *maker, const inq_question *question,
                                       inq_key *key);
void inq_key_maker_clear(inq_key_maker *maker);

#endif
