/* What stands behind the public handles. */
#ifndef INQ_GRAMMAR_GRAMMAR_H
#define INQ_GRAMMAR_GRAMMAR_H

#include <inquest/grammar.h>

#include "base/text.h"
#include "grammar/format/xml.h"
#include "grammar/rules.h"

struct inq_dag {
    inq_algebra algebra;
    uint32_t term;
};

/* Copies the term. */
INQ_MUST_CHECK inq_status inq_dag_from_term(const inq_algebra *algebra, uint32_t term,
                                            inq_dag **dag);

/* Passes `status` on, and frees the graph if that is a failure. */
INQ_MUST_CHECK inq_status inq_dag_keep_if(inq_status status, inq_dag **dag);

typedef struct {
    uint32_t term;  /* INQ_NONE for a graph outside the class */
    uint32_t name;  /* these three are in `strings` */
    uint32_t notes; /* the comment lines before it, each with its '#' and its end */
    uint32_t fault; /* why it is outside the class */
} inq_entry;

struct inq_corpus {
    inq_algebra algebra;
    INQ_ARRAY(inq_entry) entries;
    inq_names *strings;
    inq_markup markup; /* of XML documents */
    const char *format;
    bool keeps_outsiders;
};

/* Adds a term of the corpus's own algebra, which began at that line of `source`. Without a source
 * the graph is called by its number. INQ_NONE adds an outsider, with inq_message() as its fault. */
INQ_MUST_CHECK inq_status inq_corpus_push(inq_corpus *corpus, uint32_t term, const char *notes,
                                          const inq_source *source, size_t line);

/* INQ_BAD_INPUT, with its fault, for an outsider. */
INQ_MUST_CHECK inq_status inq_corpus_term(const inq_corpus *corpus, size_t index, uint32_t *term);
INQ_MUST_CHECK inq_status inq_corpus_keep_if(inq_status status, inq_corpus **corpus);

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
};

/* A grammar is built in three steps: its nonterminals, its productions, and inq_grammar_finish().
 */
INQ_MUST_CHECK inq_status inq_grammar_new(inq_grammar **grammar);

/* Gives the nonterminal's state, adding it if it is new. INQ_BAD_INPUT if it has another rank. */
INQ_MUST_CHECK inq_status inq_grammar_declare(inq_grammar *grammar, const char *name, uint32_t rank,
                                              uint32_t *state);

/* Derives the normal form. Every term of the algebra must be part of a body. */
INQ_MUST_CHECK inq_status inq_grammar_finish(inq_grammar *grammar);

/* Passes `status` on, and frees the grammar if that is a failure. */
INQ_MUST_CHECK inq_status inq_grammar_keep_if(inq_status status, inq_grammar **grammar);

/* Adds a production as text, without a line end. */
void inq_production_print(const inq_grammar *grammar, uint32_t production, inq_text *text);

/* The grammar with just these states and rules, copied. States beyond `names`, which may be
 * null, are called N1, N2 and so on. The table must be associative. */
INQ_MUST_CHECK inq_status inq_grammar_from_rules(const inq_rules *rules, const inq_names *names,
                                                 inq_grammar **grammar);

/* The useful part of a deterministic table, numbered and sorted so that tables which differ only
 * in their numbering give one text. A minimal table gives the text of inq_grammar_minimize(). */
INQ_MUST_CHECK inq_status inq_grammar_canonical(const inq_rules *rules, inq_grammar **grammar);

#endif
