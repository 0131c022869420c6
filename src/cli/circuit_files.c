#include "cli/circuit_files.h"

inq_status cli_read_circuit(const cli_call *call, const char *path, const char *observe,
                            inq_circuit **circuit)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    const inq_circuit_reading reading = {observe, cli_given(call, "cut-feedback")};
    return inq_circuit_read(source, cli_text(call, "from"), &reading, circuit);
}
