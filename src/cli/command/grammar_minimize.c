#include "cli/grammar_files.h"

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_grammar) minimal = NULL;
    inq_grammar_facts facts;
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), cli_text(call, "from"), &grammar));
    CLI_TRY(inq_grammar_minimize(grammar, (uint32_t)cli_whole(call, "max-states"), &minimal));
    CLI_TRY(inq_grammar_describe(minimal, &facts));
    CLI_TRY(cli_print_grammar(call, minimal));
    cli_say("%s and %s", CLI_COUNTED(facts.nonterminals, "nonterminal"),
            CLI_COUNTED(facts.rules, "rule"));
    return INQ_OK;
}

const cli_command cli_grammar_minimize_command = {
    .name = "grammar minimize",
    .summary = "print the minimal unambiguous grammar of a language",
    .usage = "GRAMMAR",
    .description =
        "Prints the unambiguous grammar in normal form that has the fewest nonterminals.\n"
        "Grammars of one language give the very same text. It can be exponentially larger\n"
        "than an ambiguous grammar.",
    .examples = "inquest grammar minimize want.grammar -o minimal.grammar",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_GRAMMAR_FROM_OPTION, CLI_GRAMMAR_FORMAT_OPTION, CLI_MAX_STATES_OPTION, {0}},
    .run = run,
};
