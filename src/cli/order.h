/* conflicts --shuffle and reduce --items --shuffle. */
#pragma once

#include "cli/run.h"

#include <inquest/order.h>

#define CLI_ORDER_OPTIONS                                                                  \
    CLI_FLAG("shuffle", "order matters: also try the items in other orders"),              \
        CLI_WHOLE("orders", "N", "with --shuffle, try N orders instead of 26", .least = 1, \
                  .most = INQ_ORDER_MOST_ORDERS),                                          \
        CLI_TEXT("victim", "NAME",                                                         \
                 "with --shuffle, run this item last, and find what changes its outcome")

/* Whether any of those options is given. The two functions below refuse them without --shuffle. */
bool cli_order_given(const cli_call *call);

inq_status cli_order_conflicts(cli_call *call);
inq_status cli_order_reduce(cli_call *call, const char *items_path);
