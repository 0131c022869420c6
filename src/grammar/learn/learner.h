/* The parts of the learner. A context is a term with one hole.
 *
 * Two invariants make every step progress. Any two states of a rank are told apart by a known
 * context, and so is each state from the dead one: the states are distinct live classes of the
 * language. And a live rule is accepted in a known context: it is a rule of the minimal grammar,
 * though perhaps not yet with its final head. */
#ifndef INQ_GRAMMAR_LEARN_LEARNER_H
#define INQ_GRAMMAR_LEARN_LEARNER_H

#include <inquest/grammar_learn.h>

#include "base/random.h"
#include "grammar/learn/answers.h"
#include "grammar/learn/hypothesis.h"

typedef struct inq_learner inq_learner;

/* Decides the rules' heads, by how their graphs fare in contexts. */
typedef struct {
    inq_status (*start)(inq_learner *learner);
    void (*free)(void *self);

    /* Gives a head to each rule from `first` on; these are new. */
    inq_status (*place)(inq_learner *learner, uint32_t first);

    /* Takes in a context that tells a rule from its head, and so gains a state. */
    inq_status (*refine)(inq_learner *learner, uint32_t rule, uint32_t context);

    /* A known context that tells apart two states of one rank. The second may be dead. */
    inq_status (*separate)(inq_learner *learner, uint32_t one, uint32_t other, uint32_t *context);

    bool backtracks; /* counterexamples are searched step by step, and not by halves */
} inq_classifier;

extern const inq_classifier inq_discrimination_tree, inq_observation_table;

struct inq_learner {
    inq_grammar_options options;
    inq_algebra algebra;
    inq_answers answers;
    inq_hypothesis hypothesis;
    const inq_classifier *classifier;
    void *classes; /* the classifier's own */
    bool eager;
    inq_indices closed; /* for each known operator, how many states it was tried on, plus one */
    inq_random random;
    size_t refused; /* as in inq_grammar_evidence */
};

/* ---- learner.c ---- */

/* The empty context of a rank. */
INQ_MUST_CHECK inq_status inq_learner_hole(inq_learner *learner, uint32_t rank, uint32_t *context);

/* The verdict on a state's representative in a context. The dead state is rejected unasked. */
INQ_MUST_CHECK inq_status inq_learner_probe(inq_learner *learner, uint32_t context, uint32_t state,
                                            bool *accepted);

/* Whether a context tells a rule from its head. */
INQ_MUST_CHECK inq_status inq_learner_tells(inq_learner *learner, uint32_t context, uint32_t rule,
                                            bool *tells);

/* Makes a new state of the rule, asking whether it accepts. */
INQ_MUST_CHECK inq_status inq_learner_promote(inq_learner *learner, uint32_t rule);

/* ---- repair.c ---- */

/* Adds a state or a live rule. In `context`, the black box's verdict on `part` must differ from
 * that on the state which the hypothesis gives it. */
INQ_MUST_CHECK inq_status inq_learner_repair(inq_learner *learner, uint32_t context, uint32_t part);

/* Does the same, given three states whose bundle depends on its bracketing. */
INQ_MUST_CHECK inq_status inq_learner_rebracket(inq_learner *learner, inq_misbracketing fault);

/* ---- eager.c ---- */

/* If the learner is eager, tries each known operator on all tuples of states that it has not met.
 * May instead empty the hypothesis, and go on lazily. */
INQ_MUST_CHECK inq_status inq_learner_close(inq_learner *learner);

/* ---- testing.c ---- */

/* Stands in for a teacher. Gives a graph on which the hypothesis and the black box disagree, or
 * INQ_NONE. `live` is the hypothesis as inq_hypothesis_export() gives it. */
INQ_MUST_CHECK inq_status inq_learner_test(inq_learner *learner, const inq_rules *live,
                                           uint32_t *graph);

/* ---- alphabet.c ---- */

/* The tree operator of "label/arity". */
INQ_MUST_CHECK inq_status inq_symbol_operator(inq_algebra *algebra, const char *symbol,
                                              uint32_t *op);

#endif
