/* Learning a grammar from a black box that accepts or rejects graphs. */
#ifndef INQUEST_GRAMMAR_LEARN_H
#define INQUEST_GRAMMAR_LEARN_H

#include <inquest/grammar.h>
#include <inquest/oracle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Alphabets: names of the form "label/arity" ---- */

/* Reads one symbol a line, at most 16 MiB. Blank lines and '#' comments are passed over. */
INQ_API INQ_MUST_CHECK inq_status inq_alphabet_read(inq_source *source, inq_names **alphabet);

/* The symbols that a grammar's rules use. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_alphabet(const inq_grammar *grammar,
                                                       inq_names **alphabet);

/* ---- The learner ---- */

/* The bounds count equivalence questions, in terms of the minimal grammar. */
typedef enum {
    /* Eager, until it would try some 20 dead rules for each live one; then lazy. At most the sum of
     * their bounds. */
    INQ_LEARN_AUTO,

    /* Tries each known operator on all states: at most states + operators + 1. An operator with
     * more than 100,000 tuples of states is treated lazily. */
    INQ_LEARN_EAGER,

    /* Takes rules only from graphs that need them, which saves membership questions: at most
     * states + rules + 1. */
    INQ_LEARN_LAZY,

    /* The observation table of Björklund, Björklund and Ericson, with the same bound. */
    INQ_LEARN_TABLE,
} inq_grammar_method;

typedef struct {
    inq_grammar_method method;
    bool teacher; /* the oracle answers equivalence questions; if not, hypotheses are tested */

    /* Both are optional with a teacher; without one, either is needed. A symbol is tried as the
     * node of a tree. Leaves and bundles are learned from examples and counterexamples. */
    const inq_names *alphabet;
    const inq_corpus *examples; /* members of the language */

    uint32_t random_tests; /* that the result must pass without a teacher; 0 for the default */
    uint32_t most_states;  /* 0 means 10,000, or 1,000 for strings */

    bool elements_only; /* has inq_runner_grammar() learn XML as trees, as the other calls do */
} inq_grammar_options;

typedef struct {
    uint32_t states, rules;      /* of the result */
    uint64_t accepted, rejected; /* distinct graphs whose verdict is known */
    uint64_t undecided; /* of the rejected, those about which the black box could not tell */
    size_t refused;     /* the example, counted from 1, that the black box did not accept; or 0 */
    const char *caveat; /* a static sentence on why the result may be poor, or null */
    uint32_t doubts;    /* places where it is known to be inexact; see inq_grammar_doubts() */
} inq_grammar_evidence;

/* Asks INQ_ASK_MEMBER about graphs in the format "term", and a teacher INQ_ASK_EQUIVALENT. No
 * question is repeated, except with a higher attempt.
 *
 * With a teacher, the result is the minimal grammar of the language, as inq_grammar_minimize()
 * gives it. For n states, t rules tried (dead ones too, if eager) and counterexamples of at most m
 * edges, all methods but the table ask O(t n + (n + t) log m) membership questions of a true
 * black box.
 * Without a teacher the result agrees with every answer and has passed all tests, which proves
 * nothing about graphs that were not asked.
 *
 * Unless the plan is `reliable`, wrong membership answers are outvoted. A teacher's counterexamples
 * are believed. A graph about which the black box cannot tell, even if asked again, counts as
 * rejected.
 *
 * INQ_CONTRADICTION if an example is rejected or a counterexample contradicts an answer, and
 * repeats do not change that, or if the black box is as good as a coin. INQ_TOO_LARGE past
 * `most_states`. With the latter, and with INQ_BUDGET_SPENT, comes the latest hypothesis.
 * `evidence` may be null. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_learn(inq_oracle *oracle,
                                                    const inq_grammar_options *options,
                                                    const inq_plan *plan, inq_grammar **grammar,
                                                    inq_grammar_evidence *evidence);

/* ---- Oracles ---- */

/* A teacher of the grammar's language, whose counterexamples have the fewest edges. Does not keep
 * `grammar`. `most_states` is as for inq_grammar_minimize(). */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_simulate(const inq_grammar *grammar,
                                                       uint32_t most_states, inq_oracle **oracle);

/* A black box that accepts the texts of a grammar of texts. Borrows `grammar`. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_validator(const inq_grammar *grammar,
                                                        inq_oracle **oracle);

/* An oracle that puts its membership questions to `box` in a format of inq_corpus_write(), and
 * itself rejects graphs that the format cannot hold. In "xml", an element gets the attributes and
 * text that it first has in `examples`, which may be null. Borrows `box` and `examples`. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_translate(inq_oracle *box, const char *format,
                                                        const inq_corpus *examples,
                                                        inq_oracle **oracle);

/* An example as such an oracle puts it. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_translate_example(const inq_corpus *examples,
                                                                size_t index, const char *format,
                                                                char **text);

#ifdef __cplusplus
}
#endif

#endif
