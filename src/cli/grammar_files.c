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

inq_status cli_read_graphs(const cli_call *call, size_t first, inq_syntax syntax,
                           inq_corpus *corpus)
{
    const char *format = cli_text(call, "from");
    if (!format && (syntax == INQ_SYNTAX_STRINGS || syntax == INQ_SYNTAX_JSON))
        format = inq_syntax_names[syntax];
    for (size_t i = first; cli_operand(call, i); i++) {
        g_autoptr(inq_source) source = NULL;
        CLI_TRY(cli_open(call, cli_operand(call, i), &source));
        bool is_grammar = false;
        if (!format)
            CLI_TRY(inq_grammar_recognise(source, &is_grammar));
        if (is_grammar)
            return CLI_FAIL(INQ_BAD_INPUT, "%s holds a grammar, where graphs belong",
                            cli_operand(call, i));
        CLI_TRY(inq_corpus_read(corpus, source, format));
    }
    if (!inq_corpus_size(corpus))
        return CLI_FAIL(INQ_BAD_INPUT, "%s holds no graph", cli_operand(call, first));
    return INQ_OK;
}

bool cli_prints_texts(const cli_call *call, inq_syntax syntax)
{
    const char *format = cli_format(call);
    return syntax != INQ_SYNTAX_GRAPHS &&
           (!format ? !g_str_has_suffix(cli_given(call, "output") ? cli_text(call, "output") : "",
                                        ".term")
                    : g_str_equal(format, inq_syntax_names[syntax]));
}

static const struct {
    const char *format, *extension;
    inq_syntax syntax;
} exports[] = {
    {"regex", ".regex", INQ_SYNTAX_STRINGS}, {"ebnf", ".ebnf", INQ_SYNTAX_STRINGS},
    {"ebnf", ".lark", INQ_SYNTAX_STRINGS},   {"json-schema", ".json", INQ_SYNTAX_JSON},
    {"dtd", ".dtd", INQ_SYNTAX_XML},         {"rng", ".rng", INQ_SYNTAX_XML},
};

/* A grammar of graphs may be one of words or of elements, which only its writer can tell. */
inq_status cli_check_export(const cli_call *call, inq_syntax syntax)
{
    for (size_t i = 0; syntax != INQ_SYNTAX_GRAPHS && i < G_N_ELEMENTS(exports); i++)
        if (g_strcmp0(cli_format(call), exports[i].format) == 0 && exports[i].syntax != syntax)
            return CLI_FAIL(
                INQ_BAD_INPUT, "the format %s is for grammars of %s, and this is one of %s",
                exports[i].format, inq_syntax_names[exports[i].syntax], inq_syntax_names[syntax]);
    return INQ_OK;
}

static inq_status export(const inq_grammar *grammar, const char *format, char **text)
{
    g_autoptr(cli_string) loosened = NULL;
    CLI_TRY(inq_grammar_export(grammar, format, text, &loosened));
    if (*loosened)
        cli_say("%s", g_strchomp(loosened));
    return INQ_OK;
}

inq_status cli_write_grammar(const cli_call *call, const inq_grammar *grammar, char **text)
{
    const char *format = cli_format(call), *output = cli_text(call, "output");
    CLI_TRY(cli_check_export(call, inq_grammar_syntax(grammar)));
    if (cli_given(call, "format") || g_strcmp0(format, "timbuk") == 0)
        return export(grammar, format, text);
    for (size_t i = 0; output && i < G_N_ELEMENTS(exports); i++)
        if (exports[i].syntax == inq_grammar_syntax(grammar) &&
            g_str_has_suffix(output, exports[i].extension))
            return export(grammar, exports[i].format, text);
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
