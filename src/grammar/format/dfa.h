/* Finite automata in DOT, as AALpy and LearnLib draw them. A word is a unary tree with its first
 * letter lowest: a b is b(a(nil)). */
#ifndef INQ_GRAMMAR_FORMAT_DFA_H
#define INQ_GRAMMAR_FORMAT_DFA_H

#include "grammar/grammar.h"

INQ_MUST_CHECK inq_status inq_dfa_read(inq_source *source, inq_grammar **grammar);
INQ_MUST_CHECK inq_status inq_dfa_write(const inq_grammar *grammar, inq_text *text);

#endif
