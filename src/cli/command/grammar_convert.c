#include "cli/grammar_files.h"

static inq_status run(cli_call *call)
{
    g_autoptr(inq_source) source = NULL;
    const char *from = cli_text(call, "from");
    bool is_grammar = from && g_strv_contains(CLI_WORDS(CLI_GRAMMAR_FORMATS), from);
    CLI_TRY(cli_open(call, cli_operand(call, 0), &source));
    if (!from)
        CLI_TRY(inq_grammar_recognise(source, &is_grammar));
    if (is_grammar) {
        g_autoptr(inq_grammar) grammar = NULL;
        CLI_TRY(inq_grammar_read(source, from, &grammar));
        if (g_strcmp0(cli_text(call, "format"), "json") == 0)
            return CLI_FAIL(
                INQ_BAD_INPUT,
                "json is a format of documents; a grammar of them is written as json-schema");
        return cli_print_grammar(call, grammar);
    }
    g_autoptr(inq_corpus) corpus = NULL;
    CLI_TRY(inq_corpus_new(false, &corpus));
    CLI_TRY(inq_corpus_read(corpus, source, from));
    if (!inq_corpus_size(corpus))
        return CLI_FAIL(INQ_BAD_INPUT, "%s holds no graph and no grammar", cli_operand(call, 0));
    const bool is_xml = g_strcmp0(inq_corpus_format(corpus), "xml") == 0;
    if (is_xml && g_strcmp0(cli_format(call), "xml") == 0)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s is XML already, and a copy made from its graph would lose "
                        "all attributes and text; choose another --format",
                        cli_operand(call, 0));
    if (g_strcmp0(inq_corpus_format(corpus), "json") == 0 &&
        g_strcmp0(cli_format(call), "json") == 0)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s is JSON already, and a copy made from its graph would lose its values; "
                        "choose another --format",
                        cli_operand(call, 0));
    CLI_TRY(cli_print_graphs(call, corpus));
    if (is_xml)
        cli_say("%s: the graph has the elements only, without attributes and text",
                cli_operand(call, 0));
    return INQ_OK;
}

const cli_command cli_grammar_convert_command = {
    .name = "grammar convert",
    .summary = "write graphs or a grammar in another format",
    .usage = "FILE",
    .description =
        "Graphs become terms, one a line, and a grammar takes inquest's own syntax,\n"
        "unless --format says otherwise. The format dot is a picture for Graphviz.\n"
        "Comment lines, such as \"# ::snt\", stay with their graphs in the formats term\n"
        "and penman. Of an XML document, only the tree of elements is converted.\n"
        "\n"
        "A grammar of strings can become a regex or ebnf, one of JSON a json-schema, and\n"
        "one of XML a dtd or rng.",
    .examples = "inquest grammar convert corpus.amr -o corpus.terms\n"
                "inquest grammar convert date.grammar --format regex\n"
                "inquest grammar convert want.grammar --format dot | dot -Tsvg > want.svg",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_CHOICE("from", CLI_WORDS(CLI_GRAPH_FORMATS, "text", CLI_GRAMMAR_FORMATS),
                       "the file's format, if not the one that its content suggests"),
            CLI_CHOICE("format",
                       CLI_WORDS(CLI_GRAPH_FORMATS, CLI_GRAMMAR_FORMATS, CLI_EXPORT_FORMATS, "dot"),
                       "the result's format"),
            {0},
        },
    .run = run,
};
