#include "cli/circuit_files.h"

static inq_status run(cli_call *call)
{
    g_autoptr(inq_circuit) circuit = NULL;
    g_autoptr(cli_string) text = NULL;
    CLI_TRY(cli_read_circuit(call, cli_operand(call, 0), cli_text(call, "observe"), &circuit));
    CLI_TRY(inq_circuit_describe(circuit, cli_format(call), &text));
    return cli_print(call, text);
}

const cli_command cli_circuit_info_command = {
    .name = "circuit info",
    .summary = "describe a known circuit as the observed wire sees it",
    .usage = "FILE",
    .description =
        "Counts the wires, and for those connected to the observed one gives the fan-in,\n"
        "the depth, the shortcut edges and their width, and the values that no\n"
        "experiment tells apart. FILE is .bench, BLIF, BLIF-MV, .bnet or SBML-qual.",
    .examples = "inquest circuit info adder.blif\n"
                "inquest circuit info cell.bnet --cut-feedback --observe Apoptosis --format json",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_TEXT("observe", "WIRE", "by default, the output with the most ancestors"),
            CLI_CUT_FEEDBACK_OPTION,
            CLI_CIRCUIT_FROM_OPTION,
            CLI_CHOICE("format", CLI_WORDS("text", "json"), "the description's format"),
            {0},
        },
    .run = run,
};
