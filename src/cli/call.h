/* One invocation: parsing its command line, and reading the values. */
#pragma once

#include "cli/cli.h"

/* A file that the command line names. */
typedef struct {
    const char *path;
    const char *option; /* null for an operand */
    cli_file_use use;
} cli_file;

/* A regular expression for the ending of a compressed file's name. */
#define CLI_COMPRESSED_SUFFIX "\\.(gz|xz|zst|bz2)"

struct cli_call {
    const cli_command *command;
    const char *const *words; /* the whole command line */
    const char *const *box;   /* what follows "--", or null */
    GArray *settings;         /* one for each option that the command has */
    GPtrArray *operands;
    GArray *files;
    bool says_no;      /* a check does so by setting this; the exit status is then 1 */
    char *message;     /* a failure's, once it is kept */
    char *resume_hint; /* said last, after any failure's message */
};

/* `first` is the index in `words` of the first that follows the command's name. */
inq_status cli_call_parse(cli_call *call, size_t first);
void cli_call_clear(cli_call *call);

/* Options go by their long names. */
bool cli_given(const cli_call *call, const char *option);
const char *cli_text(const cli_call *call, const char *option); /* or its default, or null */
uint64_t cli_whole(const cli_call *call, const char *option);   /* or its default, or 0 */
double cli_real(const cli_call *call, const char *option);      /* likewise */

/* The index of the chosen word, in words that are indexed by an enum; 0 if none is chosen. */
size_t cli_choice(const cli_call *call, const char *option);

/* Every value of an option that repeats, ending with null. */
const char *const *cli_list(const cli_call *call, const char *option);

/* Null past the last. */
const char *cli_operand(const cli_call *call, size_t index);
const cli_file *cli_file_at(const cli_call *call, size_t index);

/* --format, or else the one of its words that the extension of -o names, or else null. The first
 * word is left to be the library's default, which can suit the result better. */
const char *cli_format(const cli_call *call);

/* A text of the library's, with the flag for `option` if this command has one. `option` is null, or
 * as inq_message_option() gives it. Release the result with g_free(). */
char *cli_with_flag(const cli_call *call, const char *text, const char *option);

/* Keeps the last failure's message with its flag, since later calls may replace it. */
void cli_keep_message(cli_call *call);
