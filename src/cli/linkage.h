/* partition --ask same. */
#pragma once

#include "cli/call.h"

#define CLI_LINKAGE_OPTIONS                                                                        \
    CLI_TEXT("id", "COLUMN", "under same, the column of a table that names its records"),          \
        CLI_FLAG("exhaustive", "under same, compare every two groups, however unlike their text"), \
        CLI_OUTPUT("doubtful", "FILE", "under same, write the doubtful pairs as CSV"),             \
        CLI_REAL("error-rate", "SHARE",                                                            \
                 "under same, the share of pairs that --simulate gets wrong", .most = 1)

inq_status cli_linkage_learn(cli_call *call);

/* For the other kinds of question. */
inq_status cli_linkage_refuse_options(const cli_call *call);
