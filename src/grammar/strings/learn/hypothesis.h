/* The string learner's hypothesis: an automaton whose states are told apart by contexts. */
#pragma once

#include "grammar/learn/forest.h"
#include "grammar/strings/learn/alphabet.h"
#include "query/queries.h"

/* What stands around a string. Both are numbers in the hypothesis's `strings`. */
typedef struct {
    uint32_t left, right;
} inq_string_context;

/* States of different sorts are different, without a question. */
typedef struct {
    uint32_t role;
    uint32_t within; /* the last character of the bracket that is open around it, or 0 */
    uint32_t opens;  /* likewise for the one that it ends with */
    inq_lexer_state lexer;
} inq_string_sort;

typedef struct {
    uint32_t string; /* that represents it, from the open bracket on */
    uint32_t sort, leaf;
} inq_string_state;

/* A state and a class. If the state opens a pair, `next` is instead the state that closes it. */
typedef struct {
    uint32_t state, next;
} inq_string_rule;

/* Zeros but for the first three is ready for inq_string_hypothesis_start(). */
typedef struct {
    inq_queries *queries;
    const inq_lexer *lexer;
    uint32_t most_states;
    inq_string_alphabet alphabet;
    inq_pushdown automaton; /* with room for as many classes as characters */
    inq_names *strings;
    INQ_ARRAY(inq_string_state) states;
    inq_table sorts;
    inq_forest nodes;
    inq_indices roots;                            /* by sort */
    INQ_ARRAY(inq_string_context) discriminators; /* the contexts of the nodes */
    inq_text text;                                /* scratch space, as is the next */
    inq_indices run;
} inq_string_hypothesis;

void inq_string_hypothesis_clear(inq_string_hypothesis *h);
INQ_MUST_CHECK inq_status inq_string_hypothesis_start(inq_string_hypothesis *h,
                                                      const inq_names *examples);
INQ_MUST_CHECK inq_status inq_string_hypothesis_accepts(inq_string_hypothesis *h,
                                                        const char *string, bool *accepted);

/* Adds a state, a class or a rule, given a string that it gets wrong and that the lexer balances.
 */
INQ_MUST_CHECK inq_status inq_string_hypothesis_repair(inq_string_hypothesis *h, const char *string,
                                                       bool accepted);

/* The minimal grammar, in which classes that act alike are one. */
INQ_MUST_CHECK inq_status inq_string_hypothesis_grammar(const inq_string_hypothesis *h,
                                                        inq_grammar **grammar);

typedef INQ_ARRAY(inq_string_rule) inq_string_rules;

/* Replaces what `rules` held by those that lead somewhere. */
INQ_MUST_CHECK inq_status inq_string_rules_list(const inq_string_hypothesis *h,
                                                inq_string_rules *rules);

/* The state that a rule leads to, or INQ_NONE. */
uint32_t inq_string_rule_head(const inq_string_hypothesis *h, inq_string_rule rule);
inq_string_sort inq_string_rule_sort(const inq_string_hypothesis *h, inq_string_rule rule);

/* These add the rule's string, or only the part after its state's. */
void inq_string_rule_write(const inq_string_hypothesis *h, inq_string_rule rule, inq_text *text);
void inq_string_rule_write_end(const inq_string_hypothesis *h, inq_string_rule rule,
                               inq_text *text);

static inline bool inq_string_rule_nests(const inq_string_hypothesis *h, inq_string_rule rule)
{
    return h->automaton.roles.at[rule.state] == INQ_ROLE_OPEN;
}

static inline const char *inq_string_of(const inq_string_hypothesis *h, uint32_t state)
{
    return inq_names_at(h->strings, h->states.at[state].string);
}

static inline inq_string_sort inq_string_sort_of(const inq_string_hypothesis *h, uint32_t state)
{
    return *(const inq_string_sort *)inq_table_key(&h->sorts, h->states.at[state].sort, NULL);
}

static inline uint32_t inq_string_classes(const inq_string_hypothesis *h)
{
    return (uint32_t)h->alphabet.representatives.size;
}

/* Adds `middle` in its context to the text. */
static inline void inq_string_surround(const inq_string_hypothesis *h, inq_string_context context,
                                       const char *middle, inq_text *text)
{
    inq_text_add(text, inq_names_at(h->strings, context.left));
    inq_text_add(text, middle);
    inq_text_add(text, inq_names_at(h->strings, context.right));
}

/* Keeps the scratch text among the strings, and empties it. */
static inline inq_status inq_string_keep(inq_string_hypothesis *h, uint32_t *number)
{
    INQ_TRY(h->text.status);
    INQ_TRY(inq_names_add(h->strings, inq_text_string(&h->text), number));
    inq_text_reset(&h->text);
    return INQ_OK;
}
