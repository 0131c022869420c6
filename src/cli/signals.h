/* Ctrl-C, SIGTERM and SIGHUP. */
#pragma once

#include "cli/cli.h"

/* Lets one of them stop a run in good order; a second stops it at once. */
void cli_catch_signals(void);

/* INQ_INTERRUPTED once one has come. */
inq_status cli_check_signals(void);

/* Dies of the signal that was caught, if any, as the calling shell expects. */
void cli_pass_on_signal(void);
