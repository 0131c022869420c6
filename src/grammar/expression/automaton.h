/* Deterministic automata for words, and their regular expressions. */
#pragma once

#include "grammar/expression/expression.h"

/* State 0 is the start. All zeros but for `symbols` has no states, and accepts nothing. */
typedef struct {
    uint32_t symbols;
    inq_indices next; /* at state * symbols + symbol: a state, or INQ_NONE */
    INQ_ARRAY(bool) accepting;
} inq_word_automaton;

void inq_word_automaton_clear(inq_word_automaton *automaton);

/* Adds a state without moves. */
INQ_MUST_CHECK inq_status inq_word_automaton_add(inq_word_automaton *automaton, bool accepting);

/* A state's moves, by symbol. */
static inline uint32_t *inq_word_moves(const inq_word_automaton *automaton, uint32_t state)
{
    return automaton->next.at + (size_t)state * automaton->symbols;
}

/* The minimal automaton without a dead state, numbered breadth first, so that automata of one
 * language come out equal. Clear `minimal` even after a failure. */
INQ_MUST_CHECK inq_status inq_word_automaton_minimize(const inq_word_automaton *automaton,
                                                      inq_word_automaton *minimal);

/* A short expression of the automaton's language, and a deterministic one if one is found. The
 * automaton need not be minimal. INQ_TOO_LARGE if the minimal one has more than 2,000 states, or
 * the expression would weigh more than 100,000. */
INQ_MUST_CHECK inq_status inq_expression_of(inq_expressions *store,
                                            const inq_word_automaton *automaton,
                                            uint32_t *expression);
