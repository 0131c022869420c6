/* What to tell a user who has a list of conflicts. */
#ifndef INQ_CLI_CONFLICTS_ADVICE_H
#define INQ_CLI_CONFLICTS_ADVICE_H

#include "cli/report.h"

/* Fills in the result's advice and details. */
void cli_conflicts_advise(const cli_call *call, const inq_items *items, const inq_conflicts *found,
                          cli_result *result);

#endif
