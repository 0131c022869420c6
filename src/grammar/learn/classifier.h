/* What gives the hypothesis's rules their heads, from the verdicts on their graphs in contexts: a
 * discrimination tree or an observation table. A context is a term with one hole.
 *
 * Two invariants make every step progress. Any two states of a rank are separated by a known
 * context, and so is each state from the dead one, so the states are distinct live classes of the
 * language. And a live rule is accepted in a known context, so it is a rule of the minimal grammar,
 * though perhaps not yet with its final head. Both hold under wrong answers too: the verdicts of
 * one replay never change, and so are those of some language. */
#pragma once

#include "grammar/learn/hypothesis.h"
#include "grammar/learn/membership.h"

typedef struct inq_classifier inq_classifier;

typedef struct {
    size_t size; /* of `self`, which starts as all zeros */
    void (*free)(void *self);

    /* Gives a head to each rule from `first` on; these are new. */
    inq_status (*classify)(inq_classifier *classifier, uint32_t first);

    /* Adds a context that separates a rule from its head, and so gains a state. */
    inq_status (*refine)(inq_classifier *classifier, uint32_t rule, uint32_t context);

    /* A known context that separates two states of one rank. The second may be dead. */
    inq_status (*discriminator)(inq_classifier *classifier, uint32_t one, uint32_t other,
                                uint32_t *context);

    bool backtracks; /* counterexamples are searched step by step, and not by bisection */
} inq_classifier_type;

extern const inq_classifier_type inq_discrimination_tree, inq_observation_table;

struct inq_classifier {
    const inq_classifier_type *type;
    void *self;
    inq_membership *membership;
    inq_hypothesis *hypothesis;
    bool has_teacher;
    bool eager; /* each known operator is tried on all states */
    bool may_turn_lazy;
    inq_indices closed; /* for each known operator, how many states it was tried on, plus one */
};

/* The verdict on a state's representative in a context. The dead state is rejected unasked. */
static inline inq_status inq_classifier_ask(inq_classifier *classifier, uint32_t context,
                                            uint32_t state, bool *accepted)
{
    *accepted = false;
    if (state == INQ_NONE)
        return INQ_OK;
    return inq_membership_ask_in(classifier->membership, context,
                                 classifier->hypothesis->states.at[state].graph, accepted);
}

/* Whether a context separates a rule from its head. */
static inline inq_status inq_classifier_separates(inq_classifier *classifier, uint32_t context,
                                                  uint32_t rule, bool *separates)
{
    const inq_learned_rule r = classifier->hypothesis->rules.at[rule];
    bool own, heads;
    INQ_TRY(inq_membership_ask_in(classifier->membership, context, r.graph, &own));
    INQ_TRY(inq_classifier_ask(classifier, context, r.head, &heads));
    *separates = own != heads;
    return INQ_OK;
}

/* Makes a new state of the rule, asking whether it accepts. */
static inline inq_status inq_classifier_promote(inq_classifier *classifier, uint32_t rule)
{
    inq_hypothesis *h = classifier->hypothesis;
    bool accepting;
    INQ_TRY(inq_membership_ask(classifier->membership, h->rules.at[rule].graph, &accepting));
    return inq_hypothesis_add_state(h, rule, accepting);
}

/* If the classifier is eager, tries each known operator on all tuples of states that it has not
 * met. May instead empty the hypothesis, and make the classifier lazy. */
INQ_MUST_CHECK inq_status inq_classifier_close(inq_classifier *classifier);

/* Adds a state or a live rule. In `context`, the black box's verdict on `part` must differ from
 * that on the state which the hypothesis gives it. */
INQ_MUST_CHECK inq_status inq_counterexample_process(inq_classifier *classifier, uint32_t context,
                                                     uint32_t part);

/* Finds such a context and part, given three states whose bundle depends on its bracketing. */
INQ_MUST_CHECK inq_status inq_counterexample_of_triple(inq_classifier *classifier,
                                                       inq_nonassociative triple, uint32_t *context,
                                                       uint32_t *part);
