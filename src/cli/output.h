/* Results, and words for the user. */
#pragma once

#include "cli/call.h"

/* Writes a file, whole or not at all; null and "-" are standard output. */
inq_status cli_write(const char *path, const char *result);

/* Writes the result to standard output or -o, likewise. */
inq_status cli_print(const cli_call *call, const char *result);

/* A line on standard error. */
G_GNUC_PRINTF(1, 2) void cli_say(const char *format, ...);

/* All those lines so far, for the page. */
const char *cli_said(void);

/* Adds a space, unless the line is empty, and the word as a shell needs it. */
void cli_add_shell_word(GString *line, const char *word);
