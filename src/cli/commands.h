/* Every command, in the order of the help. Each is defined in its file of command/. */
#ifndef INQ_CLI_COMMANDS_H
#define INQ_CLI_COMMANDS_H

#include "cli/options.h"

/* Ends with null. */
extern const cli_command *const cli_commands[];

#endif
