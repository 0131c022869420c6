#include "cli/circuit_files.h"
#include "cli/run.h"

static const cli_option options[] = {
    CLI_TEXT("observe", "WIRE", "the wire whose value the black box reports"),
    CLI_WHOLE("values", "S", "the number of values of each wire for which WIRES gives none",
              .fallback = "2", .least = 2, .most = INQ_CIRCUIT_MOST_VALUES),
    CLI_WHOLE("fan-in", "K", "promise that no gate has more inputs, which allows a certificate",
              .least = 1, .most = INQ_CIRCUIT_MOST_INPUTS),
    CLI_TEXT("counterexamples", "FILE",
             "experiments to get right, one a line, as 'circuit diff' prints them"),
    CLI_CHOICE("method", inq_circuit_method_names, "how to learn the circuit",
               .fallback = "general"),
    CLI_WHOLE("shortcut-width", "B", "use Distinguishing Paths, with a promise of this width",
              .most = INQ_CIRCUIT_MOST_INPUTS),
    CLI_CUT_FEEDBACK_OPTION,
    CLI_CIRCUIT_FROM_OPTION,
    CLI_CHOICE("format", CLI_WORDS("blif", "blif-mv", "bnet", "dot", "json"),
               "the result's format"),
    CLI_TEXT("html", "FILE", "also draw the circuit on a page"),
    {NULL},
};

static inq_status choose_method(const cli_call *call, inq_circuit_method *method)
{
    *method = (inq_circuit_method)cli_choice(call, "method");
    if (*method != INQ_CIRCUIT_GENERAL || !cli_given(call, "shortcut-width"))
        return INQ_OK;
    if (cli_given(call, "method"))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "the general method takes any shortcuts: leave out --shortcut-width");
    *method = INQ_CIRCUIT_PATHS;
    return INQ_OK;
}

static inq_status learn(cli_call *call)
{
    g_auto(cli_circuit_input) input = {0};
    inq_circuit_options settings = {.fan_in = (uint32_t)cli_whole(call, "fan-in"),
                                    .shortcut_width = (uint32_t)cli_whole(call, "shortcut-width"),
                                    .counterexamples = &input.counterexamples};
    CLI_TRY(choose_method(call, &settings.method));
    CLI_TRY(cli_circuit_input_read(call, &input));
    CLI_TRY(inq_wires_fit_format(&input.wires, cli_format(call)));

    const char *observed = inq_names_at(input.wires.names, input.wires.observed);
    g_autofree char *meaning = g_strconcat("--observe ", observed, NULL);
    cli_box box = {.ask = INQ_ASK_INJECT,
                   .items = input.items,
                   .builtin_path = cli_text(call, "simulate"),
                   .meaning = meaning,
                   .names_only = true};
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
    .examples = "inquest circuit learn wires.txt --observe carry --worker -- ./simulator\n"
                "inquest circuit learn --simulate adder.blif --fan-in 3\n"
                "inquest circuit learn --simulate cell.bnet --cut-feedback -o found.bnet\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = learn,
};
