/* Graphs and grammars from strings, for tests. A failure ends the test. */
#pragma once

#include <inquest/grammar.h>

#include "support/harness.h"

extern const char test_want_grammar[];

inq_dag *test_dag_of(const char *text);
inq_grammar *test_grammar_of(const char *text);

/* These two return their failure. */
inq_status test_grammar_read(const char *text, inq_grammar **grammar);
inq_status test_corpus_read(inq_corpus *corpus, const char *text);

/* The graph's term, without its line end, must be `expected`. Releases the graph. */
void test_dag_is(inq_dag *dag, const char *expected);
