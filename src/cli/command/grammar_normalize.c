#include "cli/grammar_files.h"

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_grammar) normal = NULL;
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), cli_text(call, "from"), &grammar));
    CLI_TRY(inq_grammar_normalize(grammar, &normal));
    return cli_print_grammar(call, normal);
}

const cli_command cli_grammar_normalize_command = {
    .name = "grammar normalize",
    .summary = "put a grammar into normal form",
    .usage = "GRAMMAR",
    .description =
        "Prints a grammar of the same language in which each right-hand side is one edge\n"
        "above leaves and nonterminals, or a bundle of two nonterminals. Nonterminals\n"
        "keep their names.",
    .examples = "inquest grammar normalize want.grammar",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){CLI_GRAMMAR_FROM_OPTION, CLI_GRAMMAR_FORMAT_OPTION, {0}},
    .run = run,
};
