#include "cli/grammar_files.h"

static const char *yes_no(bool yes)
{
    return yes ? "yes" : "no";
}

static inq_status add_ambiguity(const cli_call *call, const inq_grammar *grammar, GString *lines)
{
    g_autoptr(inq_dag) witness = NULL;
    g_autoptr(cli_string) text = NULL;
    const inq_status status =
        inq_grammar_ambiguity(grammar, (uint32_t)cli_whole(call, "max-states"), &witness);
    if (status == INQ_TOO_LARGE) {
        g_autofree char *why = cli_with_flag(call, inq_message(), inq_message_option());
        cli_say("%s", why);
        g_string_append(lines, "unambiguous\tunknown\n");
        return INQ_OK;
    }
    CLI_TRY(status);
    g_string_append_printf(lines, "unambiguous\t%s\n", yes_no(!witness));
    if (witness && inq_dag_write(witness, NULL, &text) == INQ_OK)
        g_string_append_printf(lines, "ambiguous on\t%s", text);
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(GString) lines = g_string_new(NULL);
    inq_grammar_facts facts;
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), cli_text(call, "from"), &grammar));
    CLI_TRY(inq_grammar_describe(grammar, &facts));
    g_string_printf(lines,
                    "nonterminals\t%u\nstart nonterminals\t%u\nuseless nonterminals\t%u\n"
                    "rules\t%u\nsymbols\t%u\noperators\t%u\ngreatest rank\t%u\n"
                    "empty\t%s\nstrict OPDG\t%s\nnormal form\t%s\n",
                    facts.nonterminals, facts.starts, facts.useless, facts.rules, facts.symbols,
                    facts.operators, facts.rank, yes_no(facts.empty), yes_no(facts.strict),
                    yes_no(facts.normal));
    CLI_TRY(add_ambiguity(call, grammar, lines));
    return cli_print(call, lines->str);
}

const cli_command cli_grammar_info_command = {
    .name = "grammar info",
    .summary = "check a grammar, and give its sizes and properties",
    .usage = "GRAMMAR",
    .description =
        "Checks each rule, and prints a name and a value on each line. A strict OPDG has\n"
        "no bundle rules but clone rules, and one order on all the leaves of each rule. A\n"
        "grammar is unambiguous if no graph is derived by two nonterminals; otherwise a\n"
        "smallest such graph is shown.",
    .examples = "inquest grammar info want.grammar",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option[]){CLI_GRAMMAR_FROM_OPTION, CLI_MAX_STATES_OPTION, {0}},
    .run = run,
};
