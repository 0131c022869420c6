/* Tests of a hypothesis about strings. A stage makes strings, and any on which the black box and
 * the hypothesis disagree is a counterexample. */
#pragma once

#include "base/random.h"
#include "grammar/strings/learn/hypothesis.h"

/* Good until the hypothesis changes. Zeros but for the first three is ready to be prepared. */
typedef struct {
    inq_string_hypothesis *hypothesis;
    const inq_names *examples;
    inq_random *random;
    inq_names *tests;
    inq_string_rules rules;       /* those that some member uses */
    inq_string_context *contexts; /* by state: the shortest that accepts it, or two INQ_NONE */
    inq_text middle, text;        /* scratch space */
} inq_string_tester;

void inq_string_tester_clear(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_string_tester_prepare(inq_string_tester *t);

static inline bool inq_string_is_live(const inq_string_tester *t, uint32_t state)
{
    return state != INQ_NONE && t->contexts[state].left != INQ_NONE;
}

static inline bool inq_string_takes_characters(const inq_string_tester *t, uint32_t state)
{
    return inq_string_is_live(t, state) &&
           t->hypothesis->automaton.roles.at[state] == INQ_ROLE_PLAIN;
}

typedef INQ_ARRAY(inq_string_context) inq_string_contexts;

/* Makes `middle` the state's string, and a further character unless that is 0. */
void inq_string_test_start(inq_string_tester *t, uint32_t state, gunichar then);

/* These add `middle`, in a context or in each of several, to the tests. */
INQ_MUST_CHECK inq_status inq_string_test(inq_string_tester *t, inq_string_context context);
INQ_MUST_CHECK inq_status inq_string_test_all(inq_string_tester *t,
                                              const inq_string_contexts *contexts);

/* Offers the state's context to a list that keeps, from place `first` on, the `most` shortest. */
INQ_MUST_CHECK inq_status inq_string_keep_shortest(const inq_string_tester *t,
                                                   inq_string_contexts *list, size_t first,
                                                   size_t most, uint32_t state);

/* Replaces what `near` held by the state's context and the shortest of its successors'. */
INQ_MUST_CHECK inq_status inq_string_near_contexts(const inq_string_tester *t, uint32_t state,
                                                   inq_string_contexts *near);

/* The stages. */
INQ_MUST_CHECK inq_status inq_test_string_rules(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_test_string_analogies(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_test_string_pieces(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_test_dead_string_rules(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_test_string_characters(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_test_string_sequences(inq_string_tester *t);
INQ_MUST_CHECK inq_status inq_test_string_loops(inq_string_tester *t, uint32_t length);
INQ_MUST_CHECK inq_status inq_test_random_strings(inq_string_tester *t, uint32_t count);

/* Changes each example alike in several places, each by about `length` characters. */
INQ_MUST_CHECK inq_status inq_test_string_agreement(inq_string_tester *t, uint32_t length);
