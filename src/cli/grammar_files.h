/* Reading and printing grammars and graphs, for the grammar commands. */
#pragma once

#include "cli/files.h"
#include "cli/output.h"

#define CLI_GRAPH_FORMATS "term", "penman", "xml", "json", "strings"
#define CLI_EXPORT_FORMATS "regex", "ebnf", "json-schema", "dtd", "rng"
#define CLI_GRAMMAR_FORMATS "grammar", "timbuk", "dfa"

#define CLI_GRAPHS_FROM_OPTION                        \
    CLI_CHOICE(                                       \
        "from", CLI_WORDS(CLI_GRAPH_FORMATS, "text"), \
        "the inputs' format, if not by content; strings are one a line, and text is one a file")
#define CLI_GRAMMAR_FROM_OPTION                        \
    CLI_CHOICE("from", CLI_WORDS(CLI_GRAMMAR_FORMATS), \
               "the grammar's format, if not the one that its content suggests")
#define CLI_GRAMMAR_FORMAT_OPTION                                                   \
    CLI_CHOICE("format", CLI_WORDS(CLI_GRAMMAR_FORMATS, CLI_EXPORT_FORMATS, "dot"), \
               "the result's format; dot is a picture of the rules")
#define CLI_MAX_STATES_OPTION                                                                      \
    CLI_WHOLE("max-states", "N", "stop past this many sets of nonterminals", .fallback = "100000", \
              .least = 1, .most = 1e9)

/* Warns of likely mistakes. A null format goes by content. */
inq_status cli_read_grammar(const cli_call *call, const char *path, const char *format,
                            inq_grammar **grammar);

/* Reads the operands from `first` on, in the format of --from, or else as a grammar of that syntax
 * would. Refuses to find no graph at all. */
inq_status cli_read_graphs(const cli_call *call, size_t first, inq_syntax syntax,
                           inq_corpus *corpus);

/* Whether the inputs of such a grammar are to be printed as texts, and not as graphs. */
bool cli_prints_texts(const cli_call *call, inq_syntax syntax);

/* Refuses a format that cannot hold any grammar of that syntax. */
inq_status cli_check_export(const cli_call *call, inq_syntax syntax);

/* In the format that --format or the extension of -o asks for. Says what it had to loosen. */
inq_status cli_write_grammar(const cli_call *call, const inq_grammar *grammar, char **text);
inq_status cli_print_grammar(const cli_call *call, const inq_grammar *grammar);
inq_status cli_print_graphs(const cli_call *call, const inq_corpus *corpus);
