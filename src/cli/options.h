/* The options of a command: its own, and those that commands share. */
#pragma once

#include "cli/cli.h"

typedef struct {
    const char *title;
    const cli_option *options;
} cli_group;

enum {
    CLI_MOST_GROUPS = 4
};

/* Fills in the command's groups in the order of the help, and returns their number. */
size_t cli_groups(const cli_command *command, cli_group groups[CLI_MOST_GROUPS]);

/* What the help calls the option's value: "FILE", "csv|json" or "". Release it with g_free(). */
char *cli_value_name(const cli_option *option);
