#ifndef INQ_GRAMMAR_LEARN_EAGER_H
#define INQ_GRAMMAR_LEARN_EAGER_H

#include "grammar/learn/classifier.h"

/* Release `closed.at`. */
typedef struct {
    bool may_turn_lazy;
    inq_indices closed; /* for each known operator, how many states it was tried on, plus one */
} inq_closure;

/* If the classifier is eager, tries each known operator on all tuples of states that it has not
 * met. May instead empty the hypothesis, and make the classifier lazy. */
INQ_MUST_CHECK inq_status inq_closure_extend(inq_closure *closure, inq_classifier *classifier);

#endif
