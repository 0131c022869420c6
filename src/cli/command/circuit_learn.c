#include "cli/circuit_files.h"
#include "cli/run.h"

static const cli_option options[] = {
    CLI_TEXT("observe", "WIRE", "the wire whose value the black box reports"),
    CLI_WHOLE("values", "S", "the number of values of each wire for which WIRES gives none",
              .fallback = "2", .least = 2, .most = INQ_CIRCUIT_MOST_VALUES),
    CLI_WHOLE("fan-in", "K", "promise that no gate has more inputs, which allows a certificate",
              .least = 1, .most = INQ_CIRCUIT_MOST_INPUTS),
    CLI_INPUT("counterexamples", "FILE",
              "experiments to get right, one a line, as 'circuit diff' prints them"),
    CLI_CHOICE("method", inq_circuit_method_names, "how to learn the circuit",
               .fallback = "general"),
    CLI_WHOLE("shortcut-width", "B", "use Distinguishing Paths, with a promise of this width",
              .most = INQ_CIRCUIT_MOST_INPUTS),
    CLI_CUT_FEEDBACK_OPTION,
    CLI_CIRCUIT_FROM_OPTION,
    CLI_CHOICE("format", CLI_WORDS("blif", "blif-mv", "bnet", "dot", "json"),
               "the result's format"),
    CLI_OUTPUT("html", "FILE", "also draw the circuit on a page"),
    {NULL},
};

/* What is known beforehand. All zeros is empty. */
typedef struct {
    inq_items *items;
    GArray *values;
    inq_wires wires;
    inq_circuit *simulated; /* null without --simulate */
    inq_experiments counterexamples;
} circuit_input;

static void clear_input(circuit_input *input)
{
    inq_items_free(input->items);
    g_clear_pointer(&input->values, g_array_unref);
    inq_circuit_free(input->simulated);
    inq_experiments_clear(&input->counterexamples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(circuit_input, clear_input)

/* Without WIRES, the wires are those of the simulated circuit that can reach its output. */
static inq_status read_items(const cli_call *call, circuit_input *input)
{
    const char *path = cli_operand(call, 0);
    if (cli_given(call, "simulate"))
        CLI_TRY(cli_read_circuit(call, cli_text(call, "simulate"), cli_text(call, "observe"),
                                 &input->simulated));
    else if (cli_given(call, "cut-feedback") || cli_given(call, "from"))
        return CLI_FAIL(INQ_BAD_INPUT, "--cut-feedback and --from apply only to --simulate FILE");
    else if (!path || !cli_given(call, "observe"))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "give a file of WIRES and --observe WIRE, or --simulate FILE");
    if (path)
        return cli_read_items(call, path, &input->items);
    g_autoptr(inq_circuit) cone = NULL;
    CLI_TRY(inq_circuit_cone(input->simulated, &cone));
    return inq_items_from_names(inq_circuit_wires(cone).names, &input->items);
}

/* A black box that ignores a wire named "dose 3" would make the result wrong in silence. */
static inq_status check_name(const char *path, const char *name)
{
    if (!g_regex_match_simple("[ ,;][0-9]+$", name, G_REGEX_RAW, 0))
        return INQ_OK;
    return CLI_FAIL(INQ_BAD_INPUT,
                    "%s: '%s' could be a name, or a name and its number of values; end the name "
                    "with a tab, and give the number of values after it",
                    path, name);
}

static inq_status count_values(const cli_call *call, const circuit_input *input, uint32_t wire)
{
    const char *name = inq_names_at(input->wires.names, wire), *path = cli_operand(call, 0);
    const char *field = inq_items_field(input->items, wire, 0);
    guint64 values = cli_whole(call, "values");
    if (field && !g_ascii_string_to_unsigned(field, 10, 2, INQ_CIRCUIT_MOST_VALUES, &values, NULL))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s: the field after '%s' is its number of values, from 2 to "
                        "%d, and cannot be '%s'",
                        path, name, INQ_CIRCUIT_MOST_VALUES, field);
    g_array_index(input->values, uint32_t, wire) = (uint32_t)values;
    if (!input->simulated)
        return field ? INQ_OK : check_name(path, name);

    const inq_wires known = inq_circuit_wires(input->simulated);
    const uint32_t index = inq_names_find(known.names, name);
    if (index == INQ_NONE)
        return CLI_FAIL(INQ_BAD_INPUT, "%s: '%s' is no wire of %s", path, name,
                        cli_text(call, "simulate"));
    if (field && values != known.values[index])
        return CLI_FAIL(INQ_BAD_INPUT, "%s: '%s' has %u values in %s, not %s", path, name,
                        known.values[index], cli_text(call, "simulate"), field);
    g_array_index(input->values, uint32_t, wire) = known.values[index];
    return INQ_OK;
}

static inq_status read_input(const cli_call *call, circuit_input *input)
{
    CLI_TRY(read_items(call, input));
    const inq_names *names = inq_items_names(input->items);
    const char *observed =
        input->simulated ? cli_observed_name(input->simulated) : cli_text(call, "observe");
    input->values = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    g_array_set_size(input->values, inq_names_size(names));
    input->wires = (inq_wires){names, (void *)input->values->data, inq_names_find(names, observed)};
    if (input->wires.observed == INQ_NONE)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s: the observed wire '%s' must be listed too, on a line of "
                        "its own; a tab comes before a number of values",
                        cli_operand(call, 0), observed);
    for (uint32_t wire = 0; wire < inq_names_size(names); wire++)
        CLI_TRY(count_values(call, input, wire));

    if (!cli_given(call, "counterexamples"))
        return INQ_OK;
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, "counterexamples"), &source));
    return inq_experiments_read(source, &input->wires, &input->counterexamples);
}

static inq_status learn(cli_call *call)
{
    g_auto(circuit_input) input = {0};
    inq_circuit_options settings = {.method = (inq_circuit_method)cli_choice(call, "method"),
                                    .fan_in = (uint32_t)cli_whole(call, "fan-in"),
                                    .shortcut_width = (uint32_t)cli_whole(call, "shortcut-width"),
                                    .counterexamples = &input.counterexamples};
    if (settings.method == INQ_CIRCUIT_GENERAL && cli_given(call, "shortcut-width")) {
        if (cli_given(call, "method"))
            return CLI_FAIL(INQ_BAD_INPUT,
                            "the general method takes any shortcuts: leave out --shortcut-width");
        settings.method = INQ_CIRCUIT_PATHS;
    }
    CLI_TRY(read_input(call, &input));
    CLI_TRY(inq_wires_fit_format(&input.wires, cli_format(call)));

    const char *observed = inq_names_at(input.wires.names, input.wires.observed);
    g_autofree char *meaning = g_strconcat("--observe ", observed, NULL);
    cli_box box = {
        .ask = INQ_ASK_INJECT, .items = input.items, .meaning = meaning, .names_only = true};
    if (input.simulated) {
        if (!cli_given(call, "observe"))
            cli_say("observing %s", observed);
        CLI_TRY(inq_circuit_simulate(input.simulated, input.wires.names, &box.builtin));
    }
    g_auto(cli_run) run = {0};
    g_autoptr(inq_circuit) circuit = NULL;
    CLI_TRY(cli_run_begin(&run, call, &box));
    cli_run_check(&run, inq_runner_circuit(run.runner, &input.wires, &settings, &circuit));
    if (circuit)
        CLI_RUN_WRITE(&run, inq_circuit_write, circuit);
    return cli_run_end(&run);
}

const cli_command cli_circuit_learn_command = {
    .name = "circuit learn",
    .summary = "recover a circuit or gene network by injecting values",
    .usage = "WIRES --observe WIRE BOX\n"
             "--simulate FILE",
    .description =
        "Fixes wires to chosen values, watches one wire, and prints a circuit that\n"
        "behaves alike under every such injection: as BLIF, or as BLIF-MV if a wire has\n"
        "more than two values. WIRES has a name on each line, and after a tab perhaps\n"
        "the wire's number of values. The black box must have no feedback.\n"
        "\n"
        "The verdict is one of four: certified for --fan-in K; consistent with all\n"
        "answers; budget spent (exit 4); or contradicted (exit 3).\n",
    .box = "A command gets the fixed wires as WIRE=VALUE at {}, or as lines of\n"
           "WIRE<tab>VALUE in the file at {file} or else at the end. It prints the observed\n"
           "wire's value.",
    .examples = "inquest circuit learn wires.txt --observe carry --worker -- ./simulator\n"
                "inquest circuit learn --simulate adder.blif --fan-in 3\n"
                "inquest circuit learn --simulate cell.bnet --cut-feedback -o found.bnet\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .omits = CLI_VERDICT_OPTIONS,
    .run = learn,
};
