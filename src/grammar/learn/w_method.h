#ifndef INQ_GRAMMAR_LEARN_W_METHOD_H
#define INQ_GRAMMAR_LEARN_W_METHOD_H

#include "grammar/learn/tester.h"

/* A stage, for inq_tester_run(). */
INQ_MUST_CHECK inq_status inq_w_method(inq_tester *tester);

#endif
