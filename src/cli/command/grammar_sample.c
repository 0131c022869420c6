#include "cli/grammar_files.h"

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_corpus) members = NULL;
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), cli_text(call, "from"), &grammar));
    CLI_TRY(inq_grammar_sample(grammar, (uint32_t)cli_whole(call, "size"), cli_whole(call, "count"),
                               cli_whole(call, "seed"), &members));
    return cli_print_graphs(call, members);
}

const cli_command cli_grammar_sample_command = {
    .name = "grammar sample",
    .summary = "draw random members of a grammar's language",
    .usage = "GRAMMAR",
    .description =
        "Draws graphs of exactly the given number of edges. Every derivation of that size\n"
        "is equally likely, and so is every member if the grammar is minimal and has no\n"
        "bundles. Draws are independent, so a graph may come twice.",
    .examples = "inquest grammar sample want.grammar --size 12 --count 5\n"
                "inquest grammar sample corpus.grammar --format penman",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_WHOLE("size", "EDGES",
                      "of each graph; otherwise the size nearest to 20 that has members",
                      .least = 1, .most = 1 << 24),
            CLI_WHOLE("count", "N", "how many graphs to draw", .fallback = "1", .least = 1,
                      .most = 1 << 24, .letter = 'n'),
            CLI_WHOLE("seed", "N", "the same seed gives the same graphs", .fallback = "0",
                      .most = 0x1p53),
            CLI_GRAMMAR_FROM_OPTION,
            CLI_CHOICE("format", CLI_WORDS(CLI_GRAPH_FORMATS, "dot"), "the graphs' format"),
            {0},
        },
    .run = run,
};
