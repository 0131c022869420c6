#include "cli/run.h"

static inq_status run(cli_call *call)
{
    return CLI_FAIL(INQ_BAD_INPUT, "%s is not built yet", call->command->name);
}

static const cli_option options[] = {{NULL}};

const cli_command cli_circuit_fit_command = {
    .name = "circuit fit",
    .summary = "fit a Boolean network to perturbation experiments",
    .usage = "",
    .description = "",
    .examples = "",
    .options = options,
    .run = run,
};
