/* conflicts --factors. */
#pragma once

#include "cli/run.h"

#define CLI_FACTORS_OPTIONS                                                                    \
    CLI_INPUT("factors", "FILE",                                                               \
              "in place of ITEMS: lines of FACTOR<tab>VALUE...; a run has one value of each"), \
        CLI_INPUT("forbid", "FILE",                                                            \
                  "with --factors: combinations that no run may have, one a line")

inq_status cli_factors_run(cli_call *call);
