#ifndef INQ_GRAMMAR_LEARN_CONFORMANCE_H
#define INQ_GRAMMAR_LEARN_CONFORMANCE_H

#include "grammar/learn/tester.h"

/* Runs the stages until one leaves a counterexample in `tester`, which needs no clearing. */
INQ_MUST_CHECK inq_status inq_conformance_test(inq_tester *tester);

#endif
