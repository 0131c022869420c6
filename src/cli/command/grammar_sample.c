#include "cli/grammar_files.h"

#include <errno.h>

/* Files of an earlier sample would pass for part of this one, and other files are the user's. */
static inq_status make_empty_folder(const char *path)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        return CLI_FAIL(INQ_IO_FAILED, "cannot make the folder %s: %s", path, g_strerror(errno));
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (folder && g_dir_read_name(folder))
        return CLI_FAIL(INQ_BAD_INPUT, "the folder %s is not empty; name a new one", path);
    return INQ_OK;
}

static inq_status write_files(const cli_call *call, const inq_corpus *tests, inq_syntax syntax)
{
    const bool as_texts = cli_prints_texts(call, syntax);
    const char *format = cli_text(call, "format");
    const char *extension = !as_texts                      ? (format ? format : "term")
                            : syntax == INQ_SYNTAX_STRINGS ? "txt"
                                                           : inq_syntax_names[syntax];
    CLI_TRY(make_empty_folder(cli_text(call, "folder")));
    for (size_t i = 0; i < inq_corpus_size(tests); i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%06zu.%s", cli_text(call, "folder"), i + 1, extension);
        g_autoptr(inq_dag) dag = NULL;
        g_autoptr(cli_string) graph = NULL;
        if (!as_texts) {
            CLI_TRY(inq_corpus_get(tests, i, &dag));
            CLI_TRY(inq_dag_write(dag, format, &graph));
        }
        CLI_TRY(inq_file_write(path, as_texts ? inq_corpus_text(tests, i) : graph));
    }
    return INQ_OK;
}

static inq_status print_texts(const cli_call *call, const inq_corpus *tests, inq_syntax syntax)
{
    if (syntax != INQ_SYNTAX_STRINGS && inq_corpus_size(tests) > 1 && cli_format(call) &&
        !cli_given(call, "format"))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s can hold one document, but there are several; --folder writes a file "
                        "each, and --format %s a line each",
                        cli_text(call, "output"), cli_format(call));
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < inq_corpus_size(tests); i++)
        g_string_append_printf(lines, "%s\n", inq_corpus_text(tests, i));
    return cli_print(call, lines->str);
}

static inq_status generate(const cli_call *call, const inq_grammar *grammar, inq_corpus **tests)
{
    const bool covers = cli_given(call, "cover");
    const inq_test_options options = {
        .count = covers && !cli_given(call, "count") ? 0 : cli_whole(call, "count"),
        .edges = (uint32_t)cli_whole(call, "size"),
        .cover = covers,
        .near_misses = cli_given(call, "near-misses"),
        .one_line = !cli_given(call, "folder"),
        .seed = cli_whole(call, "seed"),
    };
    if (inq_grammar_syntax(grammar) == INQ_SYNTAX_GRAPHS && !covers && !options.near_misses)
        return inq_grammar_sample(grammar, options.edges, options.count, options.seed, tests);

    size_t uncovered;
    CLI_TRY(inq_grammar_generate(grammar, &options, tests, &uncovered));
    const char *remedy = options.one_line && inq_grammar_syntax(grammar) == INQ_SYNTAX_STRINGS
                             ? "; --folder also allows those with line ends"
                             : "";
    const char *noun = options.near_misses ? "near miss|near misses" : "member";
    if (inq_corpus_size(*tests) == 0)
        return CLI_FAIL(INQ_BAD_INPUT, "found %s%s", CLI_COUNTED(0, noun), remedy);
    if (inq_corpus_size(*tests) < options.count)
        cli_say("found only %s%s", CLI_COUNTED(inq_corpus_size(*tests), noun), remedy);
    if (uncovered && !options.near_misses)
        cli_say("found no member that uses %s of the rules%s", CLI_COUNTED(uncovered, ""), remedy);
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_corpus) tests = NULL;
    if (cli_given(call, "folder") && cli_given(call, "output"))
        return CLI_FAIL(INQ_BAD_INPUT, "give --folder or -o, not both");
    CLI_TRY(cli_read_grammar(call, cli_operand(call, 0), cli_text(call, "from"), &grammar));
    CLI_TRY(generate(call, grammar, &tests));
    const inq_syntax syntax = inq_grammar_syntax(grammar);
    if (cli_given(call, "folder"))
        return write_files(call, tests, syntax);
    return cli_prints_texts(call, syntax) ? print_texts(call, tests, syntax)
                                          : cli_print_graphs(call, tests);
}

const cli_command cli_grammar_sample_command = {
    .name = "grammar sample",
    .summary = "generate inputs from a grammar, as for a fuzzer's corpus",
    .usage = "GRAMMAR",
    .description =
        "Prints members of the grammar's language, one a line, or writes a file for each.\n"
        "Strings, JSON and XML come as text, all different, and in mixed sizes.\n"
        "\n"
        "Graphs have exactly the given number of edges. Every derivation of that size\n"
        "is equally likely, and so is every member if the grammar is minimal and has no\n"
        "bundles. Those draws are independent, so a graph may come twice.",
    .examples = "inquest grammar sample json.grammar --cover --count 1000 --folder corpus\n"
                "inquest grammar sample date.grammar --near-misses --count 20\n"
                "inquest grammar sample want.grammar --size 12 --count 5 --format penman",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_WHOLE("count", "N", "how many random inputs to draw", .fallback = "1", .least = 1,
                      .most = 1 << 24, .letter = 'n'),
            CLI_FLAG(
                "cover",
                "give inputs that use every rule between them, and random ones only with --count"),
            CLI_FLAG("near-misses",
                     "give inputs that are rejected, each a small change of a member"),
            CLI_TEXT("folder", "DIR", "write a file for each input into this new or empty folder"),
            CLI_WHOLE("size", "EDGES",
                      "of each random input; otherwise graphs have the size nearest to 20 that has "
                      "members",
                      .least = 1, .most = 1 << 24),
            CLI_WHOLE("seed", "N", "the same seed gives the same inputs", .fallback = "0",
                      .most = 0x1p53),
            CLI_GRAMMAR_FROM_OPTION,
            CLI_CHOICE("format", CLI_WORDS(CLI_GRAPH_FORMATS, "dot"), "the inputs' format"),
            {0},
        },
    .run = run,
};
