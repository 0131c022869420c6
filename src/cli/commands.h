/* Every command, in the order of the help. Each is defined in its file of command/. */
#pragma once

#include "cli/options.h"

/* Ends with null. */
extern const cli_command *const cli_commands[];
