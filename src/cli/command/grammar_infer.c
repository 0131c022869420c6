#include "cli/grammar_files.h"

static inq_status run(cli_call *call)
{
    g_autoptr(inq_corpus) corpus = NULL;
    g_autoptr(inq_grammar) grammar = NULL;
    inq_grammar_facts facts;
    CLI_TRY(inq_corpus_new(false, &corpus));
    CLI_TRY(cli_read_graphs(call, 0, INQ_SYNTAX_GRAPHS, corpus));
    CLI_TRY(inq_grammar_infer(corpus, (uint32_t)cli_whole(call, "ancestors"), &grammar));
    CLI_TRY(inq_grammar_describe(grammar, &facts));
    CLI_TRY(cli_print_grammar(call, grammar));
    cli_say("%s and %s, from %s", CLI_COUNTED(facts.nonterminals, "nonterminal"),
            CLI_COUNTED(facts.rules, "rule"), CLI_COUNTED(inq_corpus_size(corpus), "graph"));
    return INQ_OK;
}

const cli_command cli_grammar_infer_command = {
    .name = "grammar infer",
    .summary = "make a grammar from a corpus of graphs",
    .usage = "GRAPHS...",
    .description =
        "Prints a grammar that accepts every graph of the corpus, and whatever comes of\n"
        "exchanging parts that stood below the same edges. --ancestors is how many edges\n"
        "above a part must agree: the fewer, the more the grammar accepts. It never\n"
        "accepts a label that the corpus lacks.",
    .examples = "inquest grammar infer corpus.amr -o corpus.grammar",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options =
        (const cli_option[]){
            CLI_WHOLE("ancestors", "K", "edges above two parts that must agree", .fallback = "1",
                      .most = 16, .letter = 'k'),
            CLI_GRAPHS_FROM_OPTION,
            CLI_GRAMMAR_FORMAT_OPTION,
            {0},
        },
    .run = run,
};
