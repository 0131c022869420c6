/* All that the black box has said, and the only way to ask it more. */
#ifndef INQ_GRAMMAR_LEARN_ANSWERS_H
#define INQ_GRAMMAR_LEARN_ANSWERS_H

#include "grammar/grammar.h"
#include "oracle/oracle.h"

typedef struct {
    uint32_t graph;
    uint8_t attempts; /* how often it was asked; 0 if a teacher volunteered it */
    bool accepted;
    bool undecided; /* the black box could not tell, so it counts as rejected */
} inq_verdict;

/* Graphs are terms of `algebra`. All zeros but for the three pointers is a fresh record. */
typedef struct {
    inq_oracle *oracle;
    const inq_plan *plan;
    inq_algebra *algebra;
    inq_table fingerprints; /* so that all bracketings of a bundle share one verdict */
    INQ_ARRAY(inq_verdict) verdicts;
} inq_answers;

void inq_answers_clear(inq_answers *answers);

/* How many questions make a round. */
size_t inq_answers_round(const inq_answers *answers);

/* Null if the graph is unknown. Valid until the next question. */
const inq_verdict *inq_answers_find(const inq_answers *answers, uint32_t graph);

/* Asks about those of the graphs that are unknown. After a failure the record is only good for
 * counting. */
INQ_MUST_CHECK inq_status inq_answers_ask(inq_answers *answers, const uint32_t *graphs,
                                          size_t size);

/* The verdict on a graph, or on a context with `part` in its hole, asking if need be. */
INQ_MUST_CHECK inq_status inq_answers_member(inq_answers *answers, uint32_t graph, bool *accepted);
INQ_MUST_CHECK inq_status inq_answers_probe(inq_answers *answers, uint32_t context, uint32_t part,
                                            bool *accepted);

/* Asks about such a graph once more, unless that was done. INQ_CONTRADICTION if the verdict
 * changes. */
INQ_MUST_CHECK inq_status inq_answers_confirm(inq_answers *answers, uint32_t context,
                                              uint32_t part);

/* The teacher's counterexample to a grammar, or INQ_NONE. */
INQ_MUST_CHECK inq_status inq_answers_challenge(inq_answers *answers, const inq_grammar *grammar,
                                                uint32_t *graph);

/* Records a verdict that follows from a counterexample. INQ_CONTRADICTION if another is known. */
INQ_MUST_CHECK inq_status inq_answers_note(inq_answers *answers, uint32_t graph, bool accepted);

#endif
