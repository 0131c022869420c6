/* Reading and printing grammars and graphs, for the grammar commands. */
#pragma once

#include "cli/files.h"
#include "cli/output.h"

#define CLI_GRAPH_FORMATS "term", "penman", "xml"
#define CLI_GRAMMAR_FORMATS "grammar", "timbuk", "dfa"

#define CLI_GRAPHS_FROM_OPTION                       \
    CLI_CHOICE("from", CLI_WORDS(CLI_GRAPH_FORMATS), \
               "the graphs' format, if not the one that their content suggests")
#define CLI_GRAMMAR_FROM_OPTION                        \
    CLI_CHOICE("from", CLI_WORDS(CLI_GRAMMAR_FORMATS), \
               "the grammar's format, if not the one that its content suggests")
#define CLI_GRAMMAR_FORMAT_OPTION                               \
    CLI_CHOICE("format", CLI_WORDS(CLI_GRAMMAR_FORMATS, "dot"), \
               "the result's format; dot is a picture of the rules")
#define CLI_MAX_STATES_OPTION                                                                      \
    CLI_WHOLE("max-states", "N", "stop past this many sets of nonterminals", .fallback = "100000", \
              .least = 1, .most = 1e9)

/* Warns of likely mistakes. A null format goes by content. */
inq_status cli_read_grammar(const cli_call *call, const char *path, const char *format,
                            inq_grammar **grammar);

/* Reads the operands from `first` on, in the format of --from. Refuses to find no graph at all. */
inq_status cli_read_graphs(const cli_call *call, size_t first, inq_corpus *corpus);

/* In the format that --format or the extension of -o asks for. */
inq_status cli_write_grammar(const cli_call *call, const inq_grammar *grammar, char **text);
inq_status cli_print_grammar(const cli_call *call, const inq_grammar *grammar);
inq_status cli_print_graphs(const cli_call *call, const inq_corpus *corpus);
