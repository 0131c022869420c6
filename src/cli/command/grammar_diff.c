#include "cli/grammar_files.h"

#include <string.h>

static inq_status print_text(cli_call *call, const char *text, const char *accepting)
{
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    CLI_TRY(cli_print(call, line));
    call->says_no = true;

    /* White space at an end would not show. */
    const bool is_plain =
        *text && !g_ascii_isspace(*text) && !g_ascii_isspace(text[strlen(text) - 1]);
    g_autofree char *escaped = g_strescape(text, NULL);
    if (is_plain)
        cli_say("only %s accepts this input", accepting);
    else
        cli_say("only %s accepts this input, which is \"%s\"", accepting, escaped);
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) first = NULL;
    g_autoptr(inq_grammar) second = NULL;
    g_autoptr(inq_dag) witness = NULL;
    g_autoptr(cli_string) graph = NULL;
    bool in_first;
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), cli_text(call, "from"), &first));
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 1), cli_text(call, "from"), &second));
    CLI_TRY(inq_grammar_difference(first, second, (uint32_t)cli_whole(call, "max-states"), &witness,
                                   &in_first));
    if (!witness)
        return cli_print(call, "equal\n");

    const char *accepting = cli_operand(call, in_first ? 0 : 1);
    const inq_syntax syntax = MAX(inq_grammar_syntax(first), inq_grammar_syntax(second));
    if (inq_dag_text(witness) && cli_prints_texts(call, syntax))
        return print_text(call, inq_dag_text(witness), accepting);
    const inq_status status = inq_dag_write(witness, cli_format(call), &graph);
    if (status != INQ_OK)
        return CLI_FAIL(
            status,
            "the grammars differ, on a graph that only %s accepts, but it cannot be written: %s",
            accepting, inq_message());
    call->says_no = true;
    CLI_TRY(cli_print(call, graph));
    cli_say("only %s accepts this graph; with %s, it is a smallest difference", accepting,
            CLI_COUNTED(inq_dag_edges(witness), "edge"));
    return INQ_OK;
}

const cli_command cli_grammar_diff_command = {
    .name = "grammar diff",
    .summary = "compare the languages of two grammars",
    .usage = "GRAMMAR GRAMMAR",
    .description =
        "Prints \"equal\" if the grammars accept the same graphs. Otherwise prints a graph\n"
        "with the fewest edges that only one accepts, says which one, and exits 1.\n"
        "For grammars of strings, JSON or XML it prints that input as text.",
    .examples = "inquest grammar diff old.grammar new.grammar",
    .least_operands = 2,
    .most_operands = 2,
    .options =
        (const cli_option[]){
            CLI_GRAMMAR_FROM_OPTION,
            CLI_CHOICE("format", CLI_WORDS(CLI_GRAPH_FORMATS, "dot"), "the format of the graph"),
            CLI_MAX_STATES_OPTION,
            {0},
        },
    .run = run,
};
