/* Random grammars, and the grammar learner as the harness sees it. */
#pragma once

#include <inquest/grammar_learn.h>

#include "grammar/texts.h"

inq_grammar *test_minimal_of(const char *text);
inq_grammar_facts test_facts_of(const inq_grammar *grammar);
bool test_grammars_print_alike(const inq_grammar *one, const inq_grammar *other);

/* The minimal form of a grammar with `size` nonterminals. It may have shared leaves, clones,
 * bundles of an odd size only, and starts of any rank. */
inq_grammar *test_random_grammar(inq_random *random, uint32_t size);

/* The minimal form of a partial automaton with `size` states, for words of three letters. */
inq_grammar *test_random_automaton(inq_random *random, uint32_t size);

/* A few members of each small size. */
inq_corpus *test_examples_of(const inq_grammar *target);

typedef struct {
    inq_grammar *(*draw)(inq_random *random, uint32_t size);
    inq_grammar_method method;
    bool teacher; /* if not, the learner gets test_examples_of() the target */
    uint32_t random_tests;
} test_grammar_settings;

/* A result matches if it is the target. Tests prove nothing, so without a teacher it also matches
 * if it is what the same run gives on a true black box. The bound holds with a teacher only. */
test_learner test_grammar_learner(const test_grammar_settings *settings);
