/* A grammar of strings, as a deterministic pushdown automaton over classes of characters.
 *
 * A string is a term with its first character lowest, as in b(a(nil)). A pair of brackets starts a
 * second such term, and joins it to the first: a(b) is
 *
 *     nest("open ("(a(nil)), "close )"(b("inside (")))
 *
 * The state decides whether a character is a bracket, so one in quotes is not, and the last letter
 * of "begin" can be one. */
#pragma once

#include "grammar/expression/automaton.h"
#include "grammar/grammar.h"
#include "grammar/strings/characters.h"

#define INQ_EMPTY_STRING "nil"
#define INQ_NEST "nest"

/* Of a symbol. The first three are also of the state that such a symbol leads to. */
typedef enum {
    INQ_ROLE_PLAIN,
    INQ_ROLE_OPEN,  /* the state goes on the stack */
    INQ_ROLE_CLOSE, /* the state is joined with the top of the stack */
    INQ_ROLE_INSIDE,
    INQ_ROLE_START,
    INQ_ROLE_NEST,
} inq_string_role;

/* Gives a symbol's role, and the part of its label that names characters, or null. INQ_BAD_INPUT if
 * it can be no part of a string. */
INQ_MUST_CHECK inq_status inq_string_symbol(const inq_operator_shape *shape, inq_string_role *role,
                                            const char **characters);

typedef struct {
    uint32_t opened, closed;
} inq_nest;

/* All zeros but for `words.symbols` has no states. */
typedef struct {
    inq_word_automaton words; /* its symbols are the classes */
    inq_indices roles;        /* by state */
    inq_indices entries;      /* by class: the state after it opens a pair, or INQ_NONE */
    inq_table nests;          /* each key is an inq_nest */
    inq_indices joined;       /* by nest: the state after the pair */
} inq_pushdown;

void inq_pushdown_clear(inq_pushdown *automaton);
INQ_MUST_CHECK inq_status inq_pushdown_add(inq_pushdown *automaton, inq_string_role role,
                                           bool accepting);
INQ_MUST_CHECK inq_status inq_pushdown_set_nest(inq_pushdown *automaton, inq_nest nest,
                                                uint32_t state);

static inline uint32_t inq_pushdown_size(const inq_pushdown *automaton)
{
    return (uint32_t)automaton->roles.size;
}

static inline inq_nest inq_pushdown_nest(const inq_pushdown *automaton, uint32_t number)
{
    return *(const inq_nest *)inq_table_key(&automaton->nests, number, NULL);
}

/* The state after a pair, or INQ_NONE. */
static inline uint32_t inq_pushdown_join(const inq_pushdown *automaton, inq_nest nest)
{
    const uint32_t number = inq_table_find(&automaton->nests, &nest, sizeof nest);
    return number == INQ_NONE ? INQ_NONE : automaton->joined.at[number];
}

/* Reads a character. `run` is the stack with the current state on top. After a rejection it is
 * empty. */
INQ_MUST_CHECK inq_status inq_pushdown_step(const inq_pushdown *automaton, uint32_t class,
                                            inq_indices *run);

/* The finite automaton of the same strings. INQ_BAD_INPUT if they nest without limit. Clear `flat`
 * even after a failure. */
INQ_MUST_CHECK inq_status inq_pushdown_flatten(const inq_pushdown *automaton,
                                               inq_word_automaton *flat);

/* The grammar with a nonterminal for each state, and a symbol for each class. */
INQ_MUST_CHECK inq_status inq_pushdown_grammar(const inq_pushdown *automaton,
                                               const inq_charsets *classes, inq_grammar **grammar);

/* ---- From a grammar of strings, or a plain one of words, whose letters are spelled out ---- */

/* Refines the classes by the grammar's symbols. */
INQ_MUST_CHECK inq_status inq_strings_classes(const inq_grammar *grammar, inq_charsets *classes);

/* Takes classes so refined. Clear `automaton` even after a failure. */
INQ_MUST_CHECK inq_status inq_strings_automaton(const inq_grammar *grammar,
                                                const inq_charsets *classes,
                                                inq_pushdown *automaton);
