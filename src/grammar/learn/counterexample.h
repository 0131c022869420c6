#ifndef INQ_GRAMMAR_LEARN_COUNTEREXAMPLE_H
#define INQ_GRAMMAR_LEARN_COUNTEREXAMPLE_H

#include "grammar/associative.h"
#include "grammar/learn/classifier.h"

/* Adds a state or a live rule. In `context`, the black box's verdict on `part` must differ from
 * that on the state which the hypothesis gives it. */
INQ_MUST_CHECK inq_status inq_counterexample_process(inq_classifier *classifier, bool has_teacher,
                                                     uint32_t context, uint32_t part);

/* Finds such a context and part, given three states whose bundle depends on its bracketing. */
INQ_MUST_CHECK inq_status inq_counterexample_of_triple(inq_classifier *classifier,
                                                       inq_nonassociative triple, uint32_t *context,
                                                       uint32_t *part);

#endif
