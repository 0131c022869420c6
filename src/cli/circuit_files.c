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
