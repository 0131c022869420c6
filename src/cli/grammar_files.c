#include "cli/grammar_files.h"

inq_status cli_read_grammar(const cli_call *call, const char *path, const char *format,
                            inq_grammar **grammar)
{
    g_autoptr(inq_source) source = NULL;
    inq_grammar_facts facts;
    CLI_TRY(cli_open(call, path, &source));
    CLI_TRY(inq_grammar_read(source, format, grammar));
    CLI_TRY(inq_grammar_describe(*grammar, &facts));
    if (facts.undefined)
        cli_say("%s: %s has no rule, so it derives nothing", path, facts.undefined);
    if (facts.unbracketed)
        cli_say("%s: %s is taken for a label where it has no square brackets; the nonterminal is "
                "written %s[...]",
                path, facts.unbracketed, facts.unbracketed);
    return INQ_OK;
}

inq_status cli_read_graphs(const cli_call *call, size_t first, inq_corpus *corpus)
{
    for (size_t i = first; cli_operand(call, i); i++) {
        g_autoptr(inq_source) source = NULL;
        CLI_TRY(cli_open(call, cli_operand(call, i), &source));
        bool is_grammar;
        CLI_TRY(inq_grammar_recognise(source, &is_grammar));
        if (is_grammar && !cli_given(call, "from"))
            return CLI_FAIL(INQ_BAD_INPUT, "%s holds a grammar, where graphs belong",
                            cli_operand(call, i));
        CLI_TRY(inq_corpus_read(corpus, source, cli_text(call, "from")));
    }
    if (!inq_corpus_size(corpus))
        return CLI_FAIL(INQ_BAD_INPUT, "%s holds no graph", cli_operand(call, first));
    return INQ_OK;
}

inq_status cli_write_grammar(const cli_call *call, const inq_grammar *grammar, char **text)
{
    const char *format = cli_format(call);
    if (cli_given(call, "format") || g_strcmp0(format, "timbuk") == 0)
        return inq_grammar_write(grammar, format, text);
    if (g_strcmp0(format, "dot") != 0) /* other extensions name formats that few grammars fit */
        return inq_grammar_write(grammar, NULL, text);

    /* An automaton can be read back as well as drawn, but only a grammar of words is one. */
    const inq_status status = inq_grammar_write(grammar, "dfa", text);
    return status == INQ_BAD_INPUT ? inq_grammar_write(grammar, "dot", text) : status;
}

inq_status cli_print_grammar(const cli_call *call, const inq_grammar *grammar)
{
    g_autoptr(cli_string) text = NULL;
    CLI_TRY(cli_write_grammar(call, grammar, &text));
    return cli_print(call, text);
}

inq_status cli_print_graphs(const cli_call *call, const inq_corpus *corpus)
{
    g_autoptr(cli_string) text = NULL;
    const char *format = cli_format(call);
    if (g_strcmp0(format, "xml") == 0 && !cli_given(call, "format") && inq_corpus_size(corpus) > 1)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s can hold one document, but there are several graphs; "
                        "--format xml writes one a line",
                        cli_text(call, "output"));
    CLI_TRY(inq_corpus_write(corpus, format, &text));
    return cli_print(call, text);
}
