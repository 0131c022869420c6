/* A grammar: its productions as they were written, and its normal form. */
#pragma once

#include <inquest/grammar.h>

#include "base/text.h"
#include "grammar/rules.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_grammar, inq_grammar_free)

/* A rule as it was written. */
typedef struct {
    uint32_t head;
    uint32_t body; /* a term whose variables are nonterminals */
    size_t line;   /* 0 if it came from no file */
} inq_production;

struct inq_grammar {
    inq_algebra algebra;
    inq_names *names; /* of the nonterminals, which are the first states */
    INQ_ARRAY(inq_production) productions;
    inq_rules rules;      /* the normal form; its further states are inner parts of bodies */
    inq_indices origins;  /* for each rule its production, or INQ_NONE for an inner part's */
    bool loosely_ordered; /* some body's leaves have no total order, though its parts' have */
    inq_syntax syntax;
};

/* A grammar is built in three steps: nonterminals, productions, and inq_grammar_finish(). */
INQ_MUST_CHECK inq_status inq_grammar_new(inq_grammar **grammar);

/* Gives the nonterminal's state, adding it if it is new. INQ_BAD_INPUT if it has another rank. */
INQ_MUST_CHECK inq_status inq_grammar_declare(inq_grammar *grammar, const char *name, uint32_t rank,
                                              uint32_t *state);

/* Derives the normal form. Every term of the algebra must be part of a body. */
INQ_MUST_CHECK inq_status inq_grammar_finish(inq_grammar *grammar);

/* Adds a production as a line of text. */
INQ_MUST_CHECK inq_status inq_production_print(const inq_grammar *grammar, uint32_t production,
                                               inq_text *text);

/* The grammar with just these states and rules, copied. States beyond `names`, which may be
 * null, are called N1, N2 and so on. The table must be associative. */
INQ_MUST_CHECK inq_status inq_grammar_from_rules(const inq_rules *rules, const inq_names *names,
                                                 inq_grammar **grammar);

/* The useful part of a deterministic table, numbered and sorted so that tables which differ only
 * in their numbering give one text. A minimal table gives the text of inq_grammar_minimize(). */
INQ_MUST_CHECK inq_status inq_grammar_canonical(const inq_rules *rules, inq_grammar **grammar);
