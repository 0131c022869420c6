#ifndef INQ_GRAMMAR_CANONICAL_H
#define INQ_GRAMMAR_CANONICAL_H

#include "grammar/grammar.h"

/* The useful part of a deterministic table, numbered and sorted so that tables which differ only
 * in their numbering give one text. A minimal table gives the text of inq_grammar_minimize(). */
INQ_MUST_CHECK inq_status inq_grammar_canonical(const inq_rules *rules, inq_grammar **grammar);

#endif
