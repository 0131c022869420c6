/* conflicts --shuffle and reduce --items --shuffle. */
#pragma once

#include "cli/run.h"

#define CLI_ORDER_OPTIONS CLI_FLAG("shuffle", "order matters: also try the items in other orders")

inq_status cli_order_conflicts(cli_call *call);
inq_status cli_order_reduce(cli_call *call, const char *items_path);
