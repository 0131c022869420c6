#ifndef INQ_GRAMMAR_LEARN_SYSTEMATIC_TESTS_H
#define INQ_GRAMMAR_LEARN_SYSTEMATIC_TESTS_H

#include "grammar/learn/tester.h"

INQ_MUST_CHECK inq_status inq_tester_run_systematic(inq_tester *tester);

#endif
