/* What to tell a user who has a list of conflicts. */
#pragma once

#include "cli/run.h"

/* Adds to the run's advice and details. */
void cli_conflicts_advise(cli_run *run, const inq_items *items, const inq_conflicts *found);
