/* One invocation, as the shared parts of the command line see it. */
#ifndef INQ_CLI_CALL_H
#define INQ_CLI_CALL_H

#include "cli/cli.h"

#include <inquest/box.h>

typedef struct {
    const cli_option *option;
    GArray *values; /* strings as typed, ending with null; a flag's are empty */
} cli_setting;

struct cli_call {
    const cli_command *command;
    const char *const *words; /* the whole command line */
    const char *const *box;   /* what follows "--", or null */
    GArray *settings;         /* of cli_setting, one for each option that the command has */
    GPtrArray *operands;
    bool says_no;
    char *farewell; /* said last, after any failure's message */
};

/* Groups of options, in the order of the help. */
typedef struct {
    const char *title;
    const cli_option *options;
} cli_group;

enum {
    CLI_MOST_GROUPS = 4
};

/* Fills in the command's groups, and returns their number. */
size_t cli_groups(const cli_command *command, cli_group groups[CLI_MOST_GROUPS]);

/* `first` is the index in `words` of the first that follows the command's name. */
inq_status cli_call_parse(cli_call *call, size_t first);
void cli_call_clear(cli_call *call);

/* The last failure's message, and the flag that would remedy it if this command has one. Release it
 * with g_free(). */
char *cli_message(const cli_call *call);

/* Every command, ending with null. */
extern const cli_command *const cli_commands[];

extern const char cli_about_boxes[], cli_about_exits[];

/* A line for each form of the command, after these prefixes. Release it with g_free(). */
char *cli_usage(const cli_command *command, const char *first, const char *other);

/* Lists the commands whose names start with `family`, or all if it is null. */
void cli_print_overview(const char *family);
void cli_print_help(const cli_command *command);

/* The manual page of this name, or the names of all if it is null. */
void cli_print_manual(const char *page);

/* What the last of these words, typed after "inquest", may become. */
void cli_print_completions(const char *const *words);

/* Writes a file, whole or not at all; null and "-" are standard output. */
inq_status cli_write(const char *path, const char *result);

/* Refuses, before any question is paid for, files that could not or should not be written. */
inq_status cli_check_destinations(const cli_call *call);

/* Lets Ctrl-C and its kin stop a run in good order; a second one stops it at once. */
void cli_catch_signals(void);

/* INQ_INTERRUPTED once such a signal has come. */
inq_status cli_check_signals(void);

/* Dies of the signal that was caught, if any, as the calling shell expects. */
void cli_pass_on_signal(void);

/* Adds a space, unless the line is empty, and the word as a shell needs it. */
void cli_add_shell_word(GString *line, const char *word);

#endif
