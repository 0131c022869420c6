/* Order-preserving DAG grammars: graphs, their algebra, and what can be decided about a grammar.
 *
 * A graph has one root, labelled edges with one source and distinct ordered targets, and a list of
 * marked leaves whose length is its rank. Only leaves are shared. The edges that leave one node
 * form an unordered bundle. The graphs that some grammar generates are "the class"; each of them is
 * one term over the concatenation operators. docs/grammars.md gives the syntax.
 *
 * Limits, past which comes INQ_TOO_LARGE: 4,096 targets of an edge, 256 leaves that meet at an
 * edge, 16 million edges in a graph. Depth is not limited. */
#ifndef INQUEST_GRAMMAR_H
#define INQUEST_GRAMMAR_H

#include <inquest/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a grammar describes. Those of texts read each as a tree. */
typedef enum {
    INQ_SYNTAX_GRAPHS,
    INQ_SYNTAX_STRINGS,
    INQ_SYNTAX_JSON,
    INQ_SYNTAX_XML,
} inq_syntax;

/* "graphs", "strings", "json" and "xml", ending with null. */
INQ_API extern const char *const inq_syntax_names[];

/* ---- Graphs and contexts ---- */

/* A marked graph of the class. It may have holes, written _[?x ?y]; with one it is a context. */
typedef struct inq_dag inq_dag;

typedef struct {
    const char *label;
    uint32_t source;
    uint32_t arity;
    const uint32_t *targets;
} inq_dag_edge;

/* Both take linear time. A graph outside the class is INQ_BAD_INPUT, and the message names the
 * edge and the leaves responsible. Nodes are any numbers that the caller likes. */
INQ_API INQ_MUST_CHECK inq_status inq_dag_from_text(const char *text, inq_dag **dag);
INQ_API INQ_MUST_CHECK inq_status inq_dag_from_edges(const inq_dag_edge *edges, size_t size,
                                                     const uint32_t *marks, size_t rank,
                                                     inq_dag **dag);
INQ_API void inq_dag_free(inq_dag *dag);

INQ_API uint32_t inq_dag_rank(const inq_dag *dag);
INQ_API uint64_t inq_dag_edges(const inq_dag *dag); /* holes do not count */

/* The text that a witness of inq_grammar_difference() stands for, or null. The graph owns it. */
INQ_API const char *inq_dag_text(const inq_dag *dag);

/* In a format of inq_corpus_write(). Isomorphic graphs, and no others, give the same "term". */
INQ_API INQ_MUST_CHECK inq_status inq_dag_write(const inq_dag *dag, const char *format,
                                                char **text);

/* Cuts at an edge, counted from 0 as inq_dag_write() lists them. `part` is the sub-DAG of that
 * edge, marked with its reentrant leaves in their order, and `context` is the quotient. */
INQ_API INQ_MUST_CHECK inq_status inq_dag_split(const inq_dag *dag, uint64_t edge,
                                                inq_dag **context, inq_dag **part);

/* Fills the one hole of `context` with `part`, which must have the hole's rank. */
INQ_API INQ_MUST_CHECK inq_status inq_dag_substitute(const inq_dag *context, const inq_dag *part,
                                                     inq_dag **dag);

/* The algebra. `pattern` is an operator: one edge above leaves and holes, such as
 * "[?y] a(?x, _[?x ?y], _[])", or the bundle "[?x] _[?x] & _[?x]". The parts fill its holes. */
INQ_API INQ_MUST_CHECK inq_status inq_dag_concatenate(const inq_dag *pattern,
                                                      const inq_dag *const *parts, size_t size,
                                                      inq_dag **dag);

/* ---- Files of graphs ---- */

/* Graphs in order, each with the comment lines that stood before it. */
typedef struct inq_corpus inq_corpus;

/* A reader refuses a file with a graph outside the class, unless the corpus `keeps_invalid`.
 * Such a graph then has its place and its reason, and only inq_grammar_parse() takes it. */
INQ_API INQ_MUST_CHECK inq_status inq_corpus_new(bool keeps_invalid, inq_corpus **corpus);
INQ_API void inq_corpus_free(inq_corpus *corpus);

/* Adds the graphs of a file of at most 256 MiB: "term", "penman", "xml" or "json"; null goes by
 * content. "strings" takes each line for a string, and "text" the whole file for one.
 * After a failure the corpus has the graphs that it had before. */
INQ_API INQ_MUST_CHECK inq_status inq_corpus_read(inq_corpus *corpus, inq_source *source,
                                                  const char *format);
INQ_API INQ_MUST_CHECK inq_status inq_corpus_add(inq_corpus *corpus, const inq_dag *dag);

/* Adds a string in UTF-8 exactly as it is, whatever its line ends. Its format is "text". */
INQ_API INQ_MUST_CHECK inq_status inq_corpus_add_string(inq_corpus *corpus, const char *string);

INQ_API size_t inq_corpus_size(const inq_corpus *corpus);
INQ_API INQ_MUST_CHECK inq_status inq_corpus_get(const inq_corpus *corpus, size_t index,
                                                 inq_dag **dag);

/* What to call a graph: its "# ::id", or else FILE:LINE. Valid until the corpus changes. */
INQ_API const char *inq_corpus_name(const inq_corpus *corpus, size_t index);

/* The string or document that a graph stands for, or null if it is only a graph. Valid likewise. */
INQ_API const char *inq_corpus_text(const inq_corpus *corpus, size_t index);

/* The format of the first file read, or null. */
INQ_API const char *inq_corpus_format(const inq_corpus *corpus);

/* "term" (the default), "penman", "xml", "json", "strings" or "dot". INQ_BAD_INPUT if the format
 * cannot hold one of the graphs. */
INQ_API INQ_MUST_CHECK inq_status inq_corpus_write(const inq_corpus *corpus, const char *format,
                                                   char **text);

/* ---- Grammars ---- */

typedef struct inq_grammar inq_grammar;

/* Reads at most 256 MiB of "grammar", "timbuk" or "dfa" (in DOT); null goes by content. A rule that
 * an order-preserving grammar may not have is INQ_BAD_INPUT, and so are bundle rules that are not
 * associative. The message names the rule. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_read(inq_source *source, const char *format,
                                                   inq_grammar **grammar);

/* Whether a file holds a grammar rather than graphs. Consumes nothing. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_recognise(inq_source *source, bool *is_grammar);

/* "grammar" (the default), "timbuk", "dfa", "dot" for a picture of the rules, or "json" for the
 * default as one string. INQ_BAD_INPUT if the format cannot hold the grammar. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_write(const inq_grammar *grammar, const char *format,
                                                    char **text);

/* The same, and for other tools "regex" and "ebnf" of strings, "json-schema", and "dtd" and "rng"
 * of XML. Where these cannot say it all they accept more, and `loosened` has a line on each such
 * place; else it is empty. inq_grammar_write() takes these formats too, but fails in that case. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_export(const inq_grammar *grammar, const char *format,
                                                     char **text, char **loosened);

/* A line on each place where a learned grammar of JSON is known to differ from its black box. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_doubts(const inq_grammar *grammar, char **text);
INQ_API inq_syntax inq_grammar_syntax(const inq_grammar *grammar);
INQ_API void inq_grammar_free(inq_grammar *grammar);

typedef struct {
    uint32_t nonterminals, starts, rules;
    uint32_t symbols;   /* a symbol is a label with an arity */
    uint32_t operators; /* that the normal form uses */
    uint32_t rank;      /* the greatest of a nonterminal */
    uint32_t useless;   /* nonterminals that take part in no member's derivation */
    bool empty;         /* the language has no member */
    bool strict;        /* an OPDG to the letter of Björklund, Björklund and Ericson */
    bool normal;        /* each right-hand side is one operator above nonterminals */

    /* Likely mistakes, or null; the grammar owns the names. The first nonterminal without a rule,
     * and the first whose name is also a label, anywhere but at the top of its own rules. */
    const char *undefined, *unbracketed;
} inq_grammar_facts;

INQ_API INQ_MUST_CHECK inq_status inq_grammar_describe(const inq_grammar *grammar,
                                                       inq_grammar_facts *facts);

/* The same language, with a fresh nonterminal for each inner part of a right-hand side. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_normalize(const inq_grammar *grammar,
                                                        inq_grammar **normal);

/* ---- Parsing, in time linear in the graph ----
 * INQ_TOO_LARGE if the different sets of nonterminals that the graphs reach fill 256 MiB. */

/* For many graphs, inq_grammar_parse() saves indexing the rules each time. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_accepts(const inq_grammar *grammar,
                                                      const inq_dag *dag, bool *accepted);

/* The verdicts on a whole corpus. A grammar of texts judges the texts, where the corpus has them.
 * Borrows the grammar and the corpus, which must not change. */
typedef struct inq_parse inq_parse;

INQ_API INQ_MUST_CHECK inq_status inq_grammar_parse(const inq_grammar *grammar,
                                                    const inq_corpus *corpus, inq_parse **parse);
INQ_API void inq_parse_free(inq_parse *parse);
INQ_API bool inq_parse_accepted(const inq_parse *parse, size_t index);

/* For an accepted graph, the rules of a derivation, one a line, each before those of its
 * nonterminals. For another, one line without an end: the smallest part that nothing derives, or
 * what else is wrong. */
INQ_API INQ_MUST_CHECK inq_status inq_parse_explain(const inq_parse *parse, size_t index,
                                                    char **text);

/* ---- Questions about the language ----
 * These follow sets of nonterminals, of which there can be exponentially many. They end with
 * INQ_TOO_LARGE past `most_states` sets (0 means 100,000), or past 5 million rules among
 * them (50 for each set allowed, if that is more). */

/* The unambiguous grammar with the fewest nonterminals. Grammars of one language give one text. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_minimize(const inq_grammar *grammar,
                                                       uint32_t most_states, inq_grammar **minimal);

/* A smallest graph that two nonterminals derive, or null if the grammar is unambiguous. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_ambiguity(const inq_grammar *grammar,
                                                        uint32_t most_states, inq_dag **witness);

/* A graph with the fewest edges that just one of the two accepts, or null if there is none. For
 * grammars of texts it comes with inq_dag_text(). INQ_BAD_INPUT for two kinds of text. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_difference(const inq_grammar *first,
                                                         const inq_grammar *second,
                                                         uint32_t most_states, inq_dag **witness,
                                                         bool *in_first);

/* A context that makes a member of `dag`, or null if the graph is dead. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_complete(const inq_grammar *grammar,
                                                       const inq_dag *dag, uint32_t most_states,
                                                       inq_dag **context);

/* A context that makes a member of just one of the graphs, or null if they are Nerode-equivalent.
 * If their ranks differ, it fits that one alone. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_separate(const inq_grammar *grammar,
                                                       const inq_dag *first, const inq_dag *second,
                                                       uint32_t most_states, inq_dag **context);

/* ---- From a grammar to graphs, and back ---- */

/* Draws `count` members of exactly `edges` edges, each derivation in the normal form being equally
 * likely. INQ_BAD_INPUT, naming sizes nearby, if there is none. An `edges` of 0 asks for the size
 * nearest to 20 that has members. Time grows with the square of `edges` if rules branch; a job of
 * more than about a minute is INQ_TOO_LARGE at once. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_sample(const inq_grammar *grammar, uint32_t edges,
                                                     size_t count, uint64_t seed,
                                                     inq_corpus **members);

/* All zeros asks for nothing. */
typedef struct {
    size_t count;     /* of random ones */
    uint32_t edges;   /* of each random member; 0 mixes the sizes */
    bool cover;       /* first, members that use every rule between them */
    bool near_misses; /* in place of each member, a small change of it that the grammar rejects */
    bool one_line;    /* no text may hold a line end */
    uint64_t seed;
} inq_test_options;

/* Distinct inputs for testing a parser, each with its inq_corpus_text() if the grammar is one of
 * texts. There are fewer than `count` if no more are found. `uncovered` is optional, and counts the
 * rules for which no text was found. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_generate(const inq_grammar *grammar,
                                                       const inq_test_options *options,
                                                       inq_corpus **tests, size_t *uncovered);

/* A grammar that accepts the corpus, and whatever comes of exchanging parts that stood below the
 * same last `ancestors` edges. The fewer of these, the larger the language; at most 16. */
INQ_API INQ_MUST_CHECK inq_status inq_grammar_infer(const inq_corpus *corpus, uint32_t ancestors,
                                                    inq_grammar **grammar);

#ifdef __cplusplus
}
#endif

#endif
