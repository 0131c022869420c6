/* What stands behind the public handles. */
#ifndef INQ_GRAMMAR_GRAMMAR_H
#define INQ_GRAMMAR_GRAMMAR_H

#include <inquest/grammar.h>

#include "base/text.h"
#include "grammar/rules.h"

struct inq_dag {
    inq_algebra algebra;
    uint32_t term;
};

/* Copies the term. */
INQ_MUST_CHECK inq_status inq_dag_from_term(const inq_algebra *algebra, uint32_t term,
                                            inq_dag **dag);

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
    const char *format;
    bool keeps_outsiders;
};

/* Adds a term of the corpus's own algebra, which began at that line of `source`. Without a source
 * the graph is called by its number. INQ_NONE adds an outsider, with inq_message() as its fault. */
INQ_MUST_CHECK inq_status inq_corpus_push(inq_corpus *corpus, uint32_t term, const char *notes,
                                          const inq_source *source, size_t line);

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
    inq_rules rules;     /* the normal form; its further states are inner parts of bodies */
    inq_indices origins; /* for each rule its production, or INQ_NONE for an inner part's */
};

/* The grammar with just these states and rules, copied. `names` has one for each state, or is null
 * for N1, N2 and so on. The table must be associative. */
INQ_MUST_CHECK inq_status inq_grammar_from_rules(const inq_rules *rules, const inq_names *names,
                                                 inq_grammar **grammar);

/* The useful part of a deterministic table, numbered and sorted so that tables which differ only
 * in their numbering give one text. A minimal table gives the text of inq_grammar_minimize(). */
INQ_MUST_CHECK inq_status inq_grammar_canonical(const inq_rules *rules, inq_grammar **grammar);

#endif
