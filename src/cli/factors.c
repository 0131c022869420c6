#include "cli/factors.h"

inq_status cli_factors_run(cli_call *call)
{
    return CLI_FAIL(INQ_BAD_INPUT, "%s: not built yet", call->command->name);
}
