#include "cli/order.h"

inq_status cli_order_conflicts(cli_call *call)
{
    return CLI_FAIL(INQ_BAD_INPUT, "%s: not built yet", call->command->name);
}

inq_status cli_order_reduce(cli_call *call, const char *items_path)
{
    (void)items_path;
    return cli_order_conflicts(call);
}
