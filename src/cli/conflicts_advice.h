/* What to tell a user who has a list of conflicts. */
#ifndef INQ_CLI_CONFLICTS_ADVICE_H
#define INQ_CLI_CONFLICTS_ADVICE_H

#include <inquest/conflicts.h>

#include "cli/cli.h"

/* Fills in the outcome's advice and details. */
void cli_conflicts_advise(const cli_call *call, const inq_items *items, const inq_conflicts *found,
                          cli_outcome *outcome);

#endif
