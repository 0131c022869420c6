/* Help, manual pages and completions, all from the commands' declarations. */
#pragma once

#include "cli/cli.h"

extern const char cli_about_boxes[], cli_about_exits[];

/* A line for each form of the command, after these prefixes. Release it with g_free(). */
char *cli_usage(const cli_command *command, const char *first, const char *other);

/* Lists the commands whose names start with `family`, or all if it is null. */
void cli_print_overview(const char *family);
void cli_print_help(const cli_command *command);

/* The page of this name in roff, or the names of all if it is null. The build asks by --manual. */
void cli_print_manual(const char *page);

/* What the last of these words, typed after "inquest", may become. Where nothing is printed, the
 * shell offers files. */
void cli_print_completions(const char *const *words);
