#include "cli/circuit_files.h"

inq_status cli_read_circuit(const cli_call *call, const char *path, const char *observe,
                            inq_circuit **circuit)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    const inq_circuit_reading reading = {observe, cli_given(call, "cut-feedback")};
    CLI_TRY(inq_circuit_read(source, cli_text(call, "from"), &reading, circuit));
    const bool is_read_again = observe && !cli_given(call, "observe"); /* for another output */
    if (inq_source_note(source) && !is_read_again)
        cli_say("%s", inq_source_note(source));
    return INQ_OK;
}

inq_status cli_read_network(const cli_call *call, const char *path, inq_network **network)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    CLI_TRY(inq_network_read(source, cli_text(call, "from"), network));
    if (inq_source_note(source))
        cli_say("%s", inq_source_note(source));
    return INQ_OK;
}

inq_status cli_read_experiments(const cli_call *call, inq_names *wires, inq_perturbations *list)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, "experiments"), &source));
    CLI_TRY(inq_perturbations_read(source, wires, list));
    if (inq_source_note(source))
        cli_say("%s", inq_source_note(source));
    return INQ_OK;
}
