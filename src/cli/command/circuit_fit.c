#include "cli/circuit_files.h"
#include "cli/run.h"

#include <string.h>

static const cli_option options[] = {
    CLI_WHOLE("max-fixed", "K", "fix at most K wires in an experiment", .fallback = "3", .least = 1,
              .most = INQ_NETWORK_MOST_WIRES),
    CLI_WHOLE("rounds", "R", "finish within R rounds: 5, each of two experiments a wire",
              .least = 1, .most = INQ_NETWORK_MOST_EXPERIMENTS),
    CLI_CHOICE("fix-to", CLI_WORDS("0", "1"), "fix wires only to this value, as by knock-outs"),
    CLI_TEXT("unfixable", "WIRE", "never fix this wire", .repeats = true),
    CLI_TEXT("unreadable", "WIRE", "this wire cannot be read", .repeats = true),
    CLI_INPUT("experiments", "FILE", "start from a CSV table of experiments that are done"),
    CLI_INPUT("known", "FILE", "edges that need little evidence, as SIF or CSV"),
    CLI_INPUT("allowed", "FILE", "the only edges that may occur, beside the known ones"),
    CLI_NETWORK_FROM_OPTION,
    CLI_CHOICE("format", CLI_WORDS("bnet", "sbml", "csv", "sif", "dot", "json"),
               "the result's format"),
    CLI_OUTPUT("edge-table", "FILE", "also list the edges as CSV, with their sign and firmness"),
    CLI_OUTPUT("html", "FILE", "also draw the network on a page"),
    {NULL},
};

/* What is known beforehand. All zeros is empty. */
typedef struct {
    inq_items *items;
    inq_network *simulated; /* null without --simulate */
    GByteArray *limits;
    inq_perturbations experiments;
    inq_regulations known, allowed;
} network_input;

static void clear_input(network_input *input)
{
    inq_items_free(input->items);
    inq_network_free(input->simulated);
    g_clear_pointer(&input->limits, g_byte_array_unref);
    inq_perturbations_clear(&input->experiments);
    inq_free(input->known.at);
    inq_free(input->allowed.at);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(network_input, clear_input)

static inq_status check_options(const cli_call *call, bool has_box)
{
    if (cli_given(call, "from") && !cli_given(call, "simulate"))
        return CLI_FAIL(INQ_BAD_INPUT, "--from applies only to --simulate FILE");
    if (!cli_given(call, "experiments") && !cli_given(call, "simulate") && !cli_operand(call, 0))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "give a file of WIRES, --experiments FILE or --simulate FILE");
    if (!has_box && !cli_given(call, "experiments"))
        return cli_box_check(call, false);
    const char *const *option = CLI_WORDS("max-fixed", "rounds", "round", "budget", "fix-to",
                                          "unfixable", "journal", "trust-journal", "reliable");
    for (; !has_box && *option; option++)
        if (cli_given(call, *option))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s applies only with a black box", *option);
    return INQ_OK;
}

/* Without WIRES, the wires are those of the simulated network, or else those of the table. */
static inq_status read_wires(const cli_call *call, network_input *input)
{
    g_autoptr(inq_names) names = NULL;
    if (cli_given(call, "simulate"))
        CLI_TRY(cli_read_network(call, cli_text(call, "simulate"), &input->simulated));
    if (cli_operand(call, 0))
        CLI_TRY(cli_read_items(call, cli_operand(call, 0), &input->items));
    const inq_names *given = input->items       ? inq_items_names(input->items)
                             : input->simulated ? inq_network_wires(input->simulated)
                                                : NULL;
    CLI_TRY(given ? inq_names_copy(given, &names) : inq_names_new(&names));
    if (cli_given(call, "experiments"))
        CLI_TRY(cli_read_experiments(call, names, &input->experiments));
    return input->items ? INQ_OK : inq_items_from_names(names, &input->items);
}

static inq_status read_field(const cli_call *call, const char *name, const char *field,
                             uint8_t *limit)
{
    static const struct {
        const char *word;
        uint8_t limit;
    } words[] = {{"unreadable", INQ_UNREADABLE},
                 {"unfixable", INQ_UNFIXABLE},
                 {"only-0", INQ_NEVER_1},
                 {"only-1", INQ_NEVER_0},
                 {"2", 0},
                 {"", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(field, words[i].word) == 0) {
            *limit |= words[i].limit;
            return INQ_OK;
        }
    }
    return CLI_FAIL(
        INQ_BAD_INPUT,
        "%s: after '%s' may stand unreadable, unfixable, only-0 or only-1, each after a "
        "tab, and not '%s'",
        cli_operand(call, 0), name, field);
}

static inq_status limit_listed(const cli_call *call, const char *option, uint8_t limit,
                               const network_input *input)
{
    for (const char *const *name = cli_list(call, option); *name; name++) {
        const uint32_t wire = inq_names_find(inq_items_names(input->items), *name);
        if (wire == INQ_NONE)
            return CLI_FAIL(INQ_BAD_INPUT, "--%s: there is no wire '%s'", option, *name);
        input->limits->data[wire] |= limit;
    }
    return INQ_OK;
}

static inq_status read_limits(const cli_call *call, network_input *input)
{
    const inq_names *names = inq_items_names(input->items);
    const uint8_t other = cli_choice(call, "fix-to") ? INQ_NEVER_0 : INQ_NEVER_1;
    const uint8_t common = cli_given(call, "fix-to") ? other : 0;
    input->limits = g_byte_array_set_size(g_byte_array_new(), inq_names_size(names));
    for (uint32_t wire = 0; wire < inq_names_size(names); wire++) {
        const char *field, *name = inq_names_at(names, wire);
        if (g_regex_match_simple("[ ,;](unreadable|unfixable|only-[01])$", name, G_REGEX_RAW, 0))
            return CLI_FAIL(INQ_BAD_INPUT, "%s: in '%s', put a tab after the name",
                            cli_operand(call, 0), name);
        input->limits->data[wire] = common;
        for (size_t i = 0; (field = inq_items_field(input->items, wire, i)); i++)
            CLI_TRY(read_field(call, name, field, &input->limits->data[wire]));
    }
    CLI_TRY(limit_listed(call, "unfixable", INQ_UNFIXABLE, input));
    return limit_listed(call, "unreadable", INQ_UNREADABLE, input);
}

static inq_status read_edges(const cli_call *call, const char *option, const network_input *input,
                             inq_regulations *edges)
{
    if (!cli_given(call, option))
        return INQ_OK;
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, option), &source));
    CLI_TRY(inq_regulations_read(source, inq_items_names(input->items), edges));
    if (inq_source_note(source))
        cli_say("%s", inq_source_note(source));
    return INQ_OK;
}

/* Stands in where there is no black box. */
static inq_status never_asked(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context, (void)question;
    answer->reply = INQ_CANNOT_TELL;
    return INQ_OK;
}

static inq_status fit(cli_call *call)
{
    const bool has_box = cli_has_outside_box(call) || cli_given(call, "simulate");
    g_auto(network_input) input = {0};
    CLI_TRY(check_options(call, has_box));
    CLI_TRY(read_wires(call, &input));
    CLI_TRY(read_limits(call, &input));
    CLI_TRY(read_edges(call, "known", &input, &input.known));
    CLI_TRY(read_edges(call, "allowed", &input, &input.allowed));
    const inq_network_options settings = {
        .max_fixed = (uint32_t)cli_whole(call, "max-fixed"),
        .rounds = (uint32_t)cli_whole(call, "rounds"),
        .asks_nothing = !has_box,
        .limits = input.limits->data,
        .experiments = &input.experiments,
        .known = &input.known,
        .allowed = cli_given(call, "allowed") ? &input.allowed : NULL,
    };

    /* Without their limits, so that a sheet or journal still holds after one is changed. */
    g_autoptr(inq_items) wires = NULL;
    CLI_TRY(inq_items_from_names(inq_items_names(input.items), &wires));
    cli_box box = {.ask = INQ_ASK_PERTURB, .items = wires, .names_only = true};
    if (input.simulated)
        CLI_TRY(inq_network_simulate(input.simulated, inq_items_names(wires), &box.builtin));
    else if (!has_box)
        CLI_TRY(inq_oracle_from_callback(never_asked, NULL, 1, &box.builtin));
    g_auto(cli_run) run = {0};
    g_autoptr(inq_network) network = NULL;
    CLI_TRY(cli_run_begin(&run, call, &box));
    cli_run_check(&run, inq_runner_network(run.runner, &settings, &network));
    if (network)
        CLI_RUN_WRITE(&run, inq_network_write, network);
    run.table_path = cli_text(call, "edge-table");
    if (network && run.table_path)
        cli_run_check(&run, inq_network_write(network, "csv", &run.table));
    return cli_run_end(&run);
}

const cli_command cli_circuit_fit_command = {
    .name = "circuit fit",
    .summary = "fit a Boolean gene network to perturbation experiments",
    .usage = "WIRES BOX\n"
             "[WIRES] --experiments FILE [BOX]\n"
             "--simulate FILE",
    .description =
        "Chooses experiments that fix a few wires and read the others, round by round,\n"
        "and prints the simplest Boolean network that explains the readings, as .bnet.\n"
        "Feedback and wrong readings are allowed. WIRES has a name on each line, and\n"
        "after tabs perhaps unreadable, unfixable, only-0 or only-1.\n"
        "\n"
        "A round has --round N experiments, or else its share of --budget, or else two\n"
        "for each wire. Each is predicted before its answers are seen, and a model that\n"
        "predicts badly is called poor. Without a black box, the table alone is fitted.\n",
    .box = "A command gets the fixed wires as WIRE=VALUE at {}, or as lines of\n"
           "WIRE<tab>VALUE in the file at {file} or else at the end. It prints such a line\n"
           "for each reading.",
    .examples = "inquest circuit fit genes.txt --max-fixed 2 --rounds 3 --sheet plates.csv\n"
                "inquest circuit fit --experiments screen.csv --known pathway.sif -o model.sbml\n"
                "inquest circuit fit --simulate cell.bnet --budget 200 --html cell.html\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .omits = "field" CLI_VERDICT_OPTIONS,
    .run = fit,
};
