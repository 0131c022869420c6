#include "cli/grammar_files.h"
#include "cli/run.h"

#include <string.h>

enum {
    LONGEST_LINE_SHOWN = 4000,
    SIMULATED_STATES = 100000 /* the least that --simulate may take to minimise its grammar */
};

static const cli_option options[] = {
    CLI_INPUT("examples", "FILE", "inputs that the black box accepts; more files may follow",
              .repeats = true),
    CLI_INPUT("alphabet", "FILE", "symbols to build trees from, one label/arity a line"),
    CLI_FLAG("teacher", "the black box also says where a grammar is wrong"),
    CLI_FLAG("no-teacher", "have --simulate play a mere validator"),
    CLI_CHOICE("method", inq_grammar_method_names,
               "eager spares the teacher, lazy asks about fewer graphs, auto is eager while that "
               "is cheap, and table is the paper's",
               .fallback = "auto"),
    CLI_CHOICE("question-format", CLI_WORDS("term", "penman", "xml"),
               "how graphs reach the black box; by default as the examples are, but as terms for a "
               "worker"),
    CLI_FLAG("elements-only", "learn only the tree of XML elements, without attributes and text"),
    CLI_TEXT("suffix", "EXT", "the extension of {file}; by default that of the examples"),
    CLI_WHOLE("random-tests", "N",
              "the random inputs that end the tests without a teacher; by default about 20 a rule, "
              "or 5 for JSON",
              .least = 1, .most = 1e9),
    CLI_WHOLE("max-states", "N",
              "stop past this many nonterminals; by default 10000, or 1000 for strings", .least = 1,
              .most = 1e9),
    CLI_GRAPHS_FROM_OPTION,
    CLI_GRAMMAR_FORMAT_OPTION,
    {NULL},
};

static inq_ask ask_for(inq_syntax syntax)
{
    return syntax == INQ_SYNTAX_GRAPHS || syntax == INQ_SYNTAX_XML ? INQ_ASK_MEMBER
                                                                   : INQ_ASK_DOCUMENT;
}

static inq_status explain_refusal(cli_run *run, const inq_grammar_options *settings, size_t index,
                                  const char *format)
{
    const inq_syntax syntax = inq_runner_grammar_syntax(settings, format);
    g_autoptr(cli_string) text = NULL;
    CLI_TRY(syntax == INQ_SYNTAX_GRAPHS
                ? inq_grammar_translate_example(settings->examples, index, format, &text)
                : inq_string_copy(inq_corpus_text(settings->examples, index), &text));
    g_autofree char *line =
        cli_shell_line(run->call, NULL, &(inq_question){.ask = ask_for(syntax), .text = text});
    if (g_str_equal(format, "xml"))
        g_string_append(run->advice,
                        "Questions have no DOCTYPE, so name the schema in the command, as with "
                        "xmllint --dtdvalid.\n");
    if (line && strlen(line) <= LONGEST_LINE_SHOWN)
        g_string_append_printf(run->advice, "To see why it fails: %s\n", line);
    return INQ_OK;
}

static void learn_grammar(cli_run *run, const inq_grammar_options *settings, const char *format)
{
    g_autoptr(inq_grammar) grammar = NULL;
    inq_grammar_evidence evidence;
    cli_run_check(run, inq_runner_grammar(run->runner, settings, format, &grammar, &evidence));
    if (evidence.refused)
        cli_run_check(run, explain_refusal(run, settings, evidence.refused - 1, format));
    if (grammar && run->wants_json)
        cli_run_check(run, inq_grammar_write(grammar, "json", &run->json));
    if (grammar)
        cli_run_check(run, cli_write_grammar(run->call, grammar, &run->text));
}

static inq_status read_examples(const cli_call *call, inq_corpus *examples)
{
    const char *const *paths = cli_list(call, "examples");
    const size_t named = g_strv_length((char **)paths);
    if (!named && cli_operand(call, 0))
        return CLI_FAIL(
            INQ_BAD_INPUT,
            "what is %s? Put --examples before files of graphs, and -- before a command",
            cli_operand(call, 0));
    const char *path;
    for (size_t i = 0; (path = i < named ? paths[i] : cli_operand(call, i - named)); i++) {
        g_autoptr(inq_source) source = NULL;
        CLI_TRY(cli_open(call, path, &source));
        CLI_TRY(inq_corpus_read(examples, source, cli_text(call, "from")));
    }
    if (named && !inq_corpus_size(examples))
        return CLI_FAIL(INQ_BAD_INPUT, "%s holds no graph", paths[0]);
    return INQ_OK;
}

/* The simulated grammar lends its symbols, unless they are given. */
static inq_status read_known(const cli_call *call, inq_grammar **target, inq_names **alphabet,
                             inq_oracle **simulated)
{
    g_autoptr(inq_source) source = NULL;
    if (cli_given(call, "alphabet")) {
        CLI_TRY(cli_open(call, cli_text(call, "alphabet"), &source));
        CLI_TRY(inq_alphabet_read(source, alphabet));
    }
    if (!cli_given(call, "simulate"))
        return INQ_OK;
    CLI_TRY(cli_read_grammar(call, cli_text(call, "simulate"), NULL, target));
    if (inq_grammar_syntax(*target) != INQ_SYNTAX_GRAPHS)
        return inq_grammar_validator(*target, simulated);
    if (!*alphabet)
        CLI_TRY(inq_grammar_alphabet(*target, alphabet));
    const uint64_t most_states = MAX(cli_whole(call, "max-states"), SIMULATED_STATES);
    return inq_grammar_simulate(*target, (uint32_t)most_states, simulated);
}

static const char *choose_question_format(const cli_call *call, const inq_corpus *examples,
                                          const inq_grammar *target)
{
    const char *format = cli_text(call, "question-format"), *own = inq_corpus_format(examples);
    const bool has_no_terms = own && g_strv_contains(CLI_WORDS("strings", "text", "json"), own);
    const bool takes_terms = target ? inq_grammar_syntax(target) == INQ_SYNTAX_GRAPHS
                                    : cli_given(call, "worker") && !has_no_terms;
    if (!format && !takes_terms)
        format = own;
    return format ? format : "term";
}

static char *choose_suffix(const cli_call *call, const inq_corpus *examples, const char *format)
{
    const char *given = cli_text(call, "suffix");
    if (given)
        return g_strconcat(*given && *given != '.' ? "." : "", given, NULL);
    if (g_strcmp0(format, inq_corpus_format(examples)) == 0) {
        g_autofree char *name = g_path_get_basename(cli_list(call, "examples")[0]);
        if (g_regex_match_simple(CLI_COMPRESSED_SUFFIX "$", name, G_REGEX_RAW, 0))
            *strrchr(name, '.') = '\0';
        if (strrchr(name, '.'))
            return g_strdup(strrchr(name, '.'));
    }
    return g_strconcat(".", format, NULL);
}

static inq_status check_options(const cli_call *call)
{
    const bool simulates = cli_given(call, "simulate"), teaches = cli_given(call, "teacher");
    if (cli_given(call, "no-teacher") && teaches)
        return CLI_FAIL(INQ_BAD_INPUT, "give --teacher or --no-teacher, not both");
    if (teaches && !simulates && !cli_given(call, "worker") && !cli_given(call, "interactive"))
        return CLI_FAIL(INQ_BAD_INPUT, "--teacher needs a black box that can give counterexamples: "
                                       "--worker, --interactive or --simulate");
    if (simulates && cli_given(call, "question-format"))
        return CLI_FAIL(INQ_BAD_INPUT, "--question-format does not apply to --simulate");
    return INQ_OK;
}

static inq_status learn(cli_call *call)
{
    g_autoptr(inq_corpus) examples = NULL;
    g_autoptr(inq_names) alphabet = NULL;
    g_autoptr(inq_grammar) target = NULL;
    g_autoptr(inq_oracle) simulated = NULL;
    CLI_TRY(check_options(call));
    CLI_TRY(inq_corpus_new(false, &examples));
    CLI_TRY(read_examples(call, examples));
    CLI_TRY(read_known(call, &target, &alphabet, &simulated));

    const inq_grammar_options settings = {
        .method = (inq_grammar_method)cli_choice(call, "method"),
        .teacher = cli_given(call, "teacher") ||
                   (target && inq_grammar_syntax(target) == INQ_SYNTAX_GRAPHS &&
                    !cli_given(call, "no-teacher")),
        .alphabet = alphabet,
        .examples = examples,
        .random_tests = (uint32_t)cli_whole(call, "random-tests"),
        .most_states = (uint32_t)cli_whole(call, "max-states"),
        .elements_only = cli_given(call, "elements-only"),
    };
    const char *format = choose_question_format(call, examples, target);
    const inq_syntax syntax = inq_runner_grammar_syntax(&settings, format);
    if (target && inq_grammar_syntax(target) != syntax)
        return CLI_FAIL(
            INQ_BAD_INPUT,
            "%s is a grammar of %s, so it needs such --examples and no teacher or alphabet",
            cli_text(call, "simulate"), inq_syntax_names[inq_grammar_syntax(target)]);
    CLI_TRY(cli_check_export(call, syntax));
    g_autofree char *suffix = choose_suffix(call, examples, format);
    const cli_box box = {
        .ask = ask_for(syntax), .builtin = g_steal_pointer(&simulated), .suffix = suffix};
    g_auto(cli_run) run = {0};
    CLI_TRY(cli_run_begin(&run, call, &box));
    learn_grammar(&run, &settings, format);
    return cli_run_end(&run);
}

const cli_command cli_grammar_learn_command = {
    .name = "grammar learn",
    .summary = "recover the grammar that a black box enforces",
    .usage = "--examples FILE... BOX\n"
             "--alphabet FILE BOX\n"
             "--teacher BOX",
    .description =
        "Learns the grammar of the strings, JSON, XML or graphs that a black box accepts,\n"
        "and prints it. --format gives it as a regex, a schema or EBNF.\n"
        "\n"
        "A validator only accepts or rejects an input. Learning then starts from\n"
        "--examples or an --alphabet, and each hypothesis is tested in stages. The\n"
        "result fits every answer, but is not proved: a keyword, key, element or label\n"
        "that is in no example and not in the alphabet cannot be found.\n"
        "\n"
        "A --teacher also answers whether a grammar is right, and if not, gives a graph\n"
        "on which it is wrong. The result is then the minimal grammar of the language.\n",
    .box = "A command gets the input itself at {}, or its file at {file} or else at the end.\n"
           "It exits with 0 to accept it.",
    .examples = "inquest grammar learn --examples dates.txt --from strings --format regex -- \\\n"
                "    ./parse-date {}\n"
                "inquest grammar learn --examples *.json -o schema.json -- ./validate {file}\n"
                "inquest grammar learn --examples *.xml -j 4 -- \\\n"
                "    xmllint --nonet --noout --dtdvalid schema.dtd {file}\n"
                "inquest grammar learn --teacher --worker -- ./teacher.py\n"
                "inquest grammar learn --simulate known.grammar --method lazy\n",
    .most_operands = SIZE_MAX,
    .options = options,
    .learns = true,
    .omits = "field" CLI_PLATE_OPTIONS,
    .run = learn,
};
