/* What `conflicts` and `graph` do under --rounds. */
#pragma once

#include "cli/run.h"

#include <inquest/pools.h>

#define CLI_POOLS_OPTIONS                                                                    \
    CLI_WHOLE("rounds", "R", "finish within R rounds of pools, each as large as that needs", \
              .least = 1, .most = 1000),                                                     \
        CLI_WHOLE("expect", "N", "with --rounds: size the first round for about N findings", \
                  .least = 1, .most = UINT32_MAX),                                           \
        CLI_OUTPUT(                                                                          \
            "probabilities", "FILE",                                                         \
            "with --rounds: write each finding's probability, and what is in doubt, as CSV")

/* Refuses the options that need --rounds without it, and the `unfit` ones with it. */
inq_status cli_pools_check(const cli_call *call, const char *const *unfit);

/* Learns and reports, on a run that has begun. */
inq_status cli_pools_run(cli_run *run, inq_pools_kind kind, const inq_items *items);
