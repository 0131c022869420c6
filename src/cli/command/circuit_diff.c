#include "cli/circuit_files.h"

#include <string.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inq_circuit_difference, inq_circuit_difference_clear)

/* Where feedback is cut depends on the observed wire, so then the file is read anew. */
static inq_status observe(const cli_call *call, const char *path, const char *wire,
                          inq_circuit **circuit)
{
    if (strcmp(cli_observed_name(*circuit), wire) == 0)
        return INQ_OK;
    if (inq_circuit_observe(*circuit, wire) != INQ_OK)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s lacks the output '%s'; name a wire of both with --observe", path, wire);
    if (!cli_given(call, "cut-feedback"))
        return INQ_OK;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return CLI_FAIL(INQ_BAD_INPUT, "%s can be read only once; give --observe", path);
    g_clear_pointer(circuit, inq_circuit_free);
    return cli_read_circuit(call, path, wire, circuit);
}

/* --observe, or else the outputs of the file that has fewer. */
static inq_status list_outputs(const cli_call *call, const inq_circuit *first,
                               const inq_circuit *second, inq_names **names)
{
    const uint32_t *outputs, *others;
    const inq_circuit *fewer = first;
    if (inq_circuit_outputs(second, &others) <= inq_circuit_outputs(first, &outputs))
        fewer = second;
    const inq_wires wires = inq_circuit_wires(fewer);
    uint32_t size = inq_circuit_outputs(fewer, &outputs);
    if (cli_given(call, "observe")) {
        outputs = &wires.observed;
        size = 1;
    }
    CLI_TRY(inq_names_new(names));
    for (uint32_t i = 0, index; i < size; i++)
        CLI_TRY(inq_names_add(*names, inq_names_at(wires.names, outputs[i]), &index));
    return INQ_OK;
}

static inq_status show(cli_call *call, const char *output, const inq_circuit_difference *difference)
{
    g_autoptr(cli_string) experiment = NULL;
    CLI_TRY(inq_experiment_write(&difference->experiment, difference->names, &experiment));
    g_autofree char *line = g_strconcat(experiment, "\n", NULL);
    CLI_TRY(cli_print(call, line));
    call->says_no = true;
    cli_say("the circuits differ: with %s fixed, %s is %u in %s and %u in %s",
            difference->experiment.size ? "these wires" : "no wire", output,
            difference->experiment.output, cli_operand(call, 0), difference->second_output,
            cli_operand(call, 1));
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_autoptr(inq_circuit) first = NULL;
    g_autoptr(inq_circuit) second = NULL;
    CLI_TRY(cli_read_circuit(call, cli_operand(call, 0), cli_text(call, "observe"), &first));
    CLI_TRY(cli_read_circuit(call, cli_operand(call, 1), cli_text(call, "observe"), &second));
    g_autoptr(inq_names) outputs = NULL;
    CLI_TRY(list_outputs(call, first, second, &outputs));
    for (uint32_t i = 0; i < inq_names_size(outputs); i++) {
        const char *output = inq_names_at(outputs, i);
        g_auto(inq_circuit_difference) difference = {0};
        CLI_TRY(observe(call, cli_operand(call, 0), output, &first));
        CLI_TRY(observe(call, cli_operand(call, 1), output, &second));
        CLI_TRY(inq_circuit_diff(first, second, &difference));
        if (difference.differ)
            return show(call, output, &difference);
    }
    CLI_TRY(cli_print(call, "equal\n"));
    if (inq_names_size(outputs) > 1)
        cli_say("no injection shows a difference on any of %s",
                CLI_COUNTED(inq_names_size(outputs), "output"));
    else
        cli_say("no injection shows a difference on %s", inq_names_at(outputs, 0));
    return INQ_OK;
}

const cli_command cli_circuit_diff_command = {
    .name = "circuit diff",
    .summary = "compare two known circuits under every injection",
    .usage = "FILE FILE",
    .description =
        "Prints \"equal\" if no experiment tells the circuits apart. Otherwise prints one\n"
        "that does, as WIRE=VALUE for each wire that it fixes, and exits 1. Wires are\n"
        "matched by name. Inner wires can be fixed too, so two ways to compute the same\n"
        "function of the inputs will usually differ.",
    .examples = "inquest circuit diff adder.bench found.blif\n"
                "inquest circuit diff cell.bnet found.bnet --cut-feedback >> counterexamples.txt",
    .least_operands = 2,
    .most_operands = 2,
    .options =
        (const cli_option[]){
            CLI_TEXT("observe", "WIRE", "by default, each output of the file that has fewer"),
            CLI_CUT_FEEDBACK_OPTION,
            CLI_CIRCUIT_FROM_OPTION,
            {0},
        },
    .run = run,
};
