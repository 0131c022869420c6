#include "cli/circuit_files.h"
#include "cli/circuit_verdict.h"

#include <math.h>

static const cli_option options[] = {
    {"observe", CLI_TEXT, "WIRE", "the wire whose value the black box reports"},
    {"values", CLI_WHOLE, "S", "the number of values of each wire for which WIRES gives none", "2",
     2, INQ_CIRCUIT_MOST_VALUES},
    {"fan-in", CLI_WHOLE, "K", "promise that no gate has more inputs, which allows a certificate",
     NULL, 1, INQ_CIRCUIT_MOST_INPUTS},
    {"counterexamples", CLI_TEXT, "FILE",
     "experiments to get right, one a line, as 'circuit diff' prints them"},
    {"method", CLI_CHOICE, "general|distinguishing-paths|distinguishing-paths-few-fixed",
     "how to learn the circuit", "general"},
    {"shortcut-width", CLI_WHOLE, "B", "use Distinguishing Paths, with a promise of this width",
     NULL, 0, INQ_CIRCUIT_MOST_INPUTS},
    CLI_CUT_FEEDBACK_OPTION,
    CLI_CIRCUIT_FROM_OPTION,
    {"format", CLI_CHOICE, "blif|blif-mv|bnet|dot|json", "the result's format"},
    {"html", CLI_TEXT, "FILE", "also draw the circuit on a page"},
    {NULL},
};

static const cli_extension extensions[] = {
    {".mv", "blif-mv"},
    {".blifmv", "blif-mv"},
    {".bnet", "bnet"},
    {".dot", "dot"},
    {".gv", "dot"},
    {".json", "json"},
    {NULL},
};

typedef struct {
    const inq_wires *wires;
    inq_circuit_options options;
    const char *format;
} circuit_job;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inq_circuit_summary, inq_circuit_summary_clear)

/* Every experiment: each wire but the observed one is free, or has one of its values. */
static void count_brute_force(const inq_wires *wires, cli_outcome *outcome)
{
    double count = 1, digits = 0;
    for (uint32_t wire = 0; wire < inq_names_size(wires->names); wire++) {
        const double choices = wire == wires->observed ? 1 : wires->values[wire] + 1;
        count *= choices;
        digits += log10(choices);
    }
    if (isfinite(count))
        outcome->brute_force = count;
    else
        g_string_append_printf(outcome->shown, "brute force: about 10^%.0f; ", digits);
}

static inq_status learn(void *context, inq_oracle *oracle, const inq_plan *plan,
                        cli_outcome *outcome)
{
    const circuit_job *job = context;
    g_autoptr(inq_circuit) circuit = NULL;
    g_auto(inq_circuit_summary) summary = {0};
    const inq_status status =
        inq_circuit_learn(oracle, job->wires, &job->options, plan, &circuit, &summary);
    if (circuit || status == INQ_CONTRADICTION) {
        count_brute_force(job->wires, outcome);
        cli_circuit_verdict(job->wires, &job->options, &summary, outcome);
    }
    CLI_TRY(cli_circuit_evidence(job->wires, &summary.evidence, outcome));
    if (!circuit)
        return status;

    /* The writers may fail and recover, which would replace the learner's message. */
    g_autofree char *message = g_strdup(inq_message());
    CLI_TRY(inq_circuit_write(circuit, job->format, &outcome->result));
    if (outcome->wants_json)
        CLI_TRY(inq_circuit_write(circuit, "json", &outcome->json));
    return CLI_FAIL(status, "%s", message);
}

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

static inq_status run(cli_call *call)
{
    g_auto(cli_circuit_input) input = {0};
    circuit_job job = {
        &input.wires,
        {.fan_in = (uint32_t)cli_whole(call, "fan-in"),
         .shortcut_width = (uint32_t)cli_whole(call, "shortcut-width"),
         .counterexamples = &input.counterexamples},
        cli_format(call, extensions),
    };
    CLI_TRY(choose_method(call, &job.options.method));
    CLI_TRY(cli_circuit_input_read(call, &input));
    CLI_TRY(inq_wires_fit_format(&input.wires, job.format));

    const char *observed = inq_names_at(input.wires.names, input.wires.observed);
    g_autofree char *meaning = g_strconcat("--observe ", observed, NULL);
    inq_oracle *simulator = NULL;
    if (input.simulated) {
        if (!cli_given(call, "observe"))
            cli_say("observing %s", observed);
        CLI_TRY(inq_circuit_simulate(input.simulated, input.wires.names, &simulator));
    }
    return cli_learn(call, &(cli_task){.ask = INQ_ASK_INJECT,
                                       .items = input.items,
                                       .builtin = simulator,
                                       .builtin_path = cli_text(call, "simulate"),
                                       .meaning = meaning,
                                       .names_only = true,
                                       .remembers = true,
                                       .learn = learn,
                                       .job = &job});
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
        "the wire's number of values. The black box must have no feedback or noise.\n"
        "\n"
        "The verdict is one of four: certified for --fan-in K; consistent with all\n"
        "answers; budget spent (exit 4); or contradicted (exit 3).\n",
    .examples = "inquest circuit learn wires.txt --observe carry --worker -- ./simulator\n"
                "inquest circuit learn --simulate adder.blif --fan-in 3\n"
                "inquest circuit learn --simulate cell.bnet --cut-feedback -o found.bnet\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = run,
};
