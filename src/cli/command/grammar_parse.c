#include "cli/grammar_files.h"

#include <string.h>

static inq_status add_verdict(const inq_parse *parse, size_t index, bool derivation, GString *lines)
{
    g_autoptr(cli_string) text = NULL;
    const bool accepted = inq_parse_accepted(parse, index);
    if (!accepted || derivation)
        CLI_TRY(inq_parse_explain(parse, index, &text));
    if (!accepted) {
        g_string_append_printf(lines, "\trejected\t%s\n", text);
        return INQ_OK;
    }
    g_string_append(lines, "\taccepted\n");
    for (const char *rule = text, *end; rule && (end = strchr(rule, '\n')); rule = end + 1)
        g_string_append_len(g_string_append(lines, "    "), rule, end + 1 - rule);
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_corpus) corpus = NULL;
    g_autoptr(inq_parse) parse = NULL;
    g_autoptr(GString) lines = g_string_new(NULL);
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), NULL, &grammar));
    CLI_TRY(inq_corpus_new(true, &corpus));
    CLI_TRY(cli_read_graphs(call, 1, inq_grammar_syntax(grammar), corpus));
    CLI_TRY(inq_grammar_parse(grammar, corpus, &parse));

    size_t accepted = 0;
    for (size_t i = 0; i < inq_corpus_size(corpus); i++) {
        accepted += inq_parse_accepted(parse, i);
        g_string_append(lines, inq_corpus_name(corpus, i));
        CLI_TRY(add_verdict(parse, i, cli_given(call, "derivation"), lines));
    }
    CLI_TRY(cli_print(call, lines->str));
    cli_say("%s of %s accepted", CLI_COUNTED(accepted, ""),
            CLI_COUNTED(inq_corpus_size(corpus), inq_grammar_syntax(grammar) ? "input" : "graph"));
    call->says_no = accepted < inq_corpus_size(corpus);
    return INQ_OK;
}

const cli_command cli_grammar_parse_command = {
    .name = "grammar parse",
    .summary = "say which graphs, strings or documents a grammar accepts",
    .usage = "GRAMMAR INPUTS...",
    .description =
        "Prints a line for each input: its \"# ::id\" or its place in the file, a tab, and\n"
        "\"accepted\" or \"rejected\". A rejection goes on with the smallest part that\n"
        "nothing derives. Exits 1 if any input is rejected.",
    .examples = "inquest grammar parse corpus.grammar new.amr\n"
                "inquest grammar parse date.grammar dates.txt\n"
                "echo 'want(boy(?b), go(?b))' | inquest grammar parse want.grammar -",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options =
        (const cli_option[]){
            CLI_FLAG("derivation", "list the rules that derive each accepted graph"),
            CLI_GRAPHS_FROM_OPTION,
            {0},
        },
    .run = run,
};
