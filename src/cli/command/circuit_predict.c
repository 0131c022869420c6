#include "cli/run.h"

static inq_status run(cli_call *call)
{
    return CLI_FAIL(INQ_BAD_INPUT, "%s is not built yet", call->command->name);
}

static const cli_option options[] = {{NULL}};

const cli_command cli_circuit_predict_command = {
    .name = "circuit predict",
    .summary = "predict the outcome of an experiment",
    .usage = "",
    .description = "",
    .examples = "",
    .options = options,
    .run = run,
};
