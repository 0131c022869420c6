#include "cli/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

inq_status cli_write(const char *path, const char *result)
{
    /* Opened afresh, /dev/stdout has its own position, and the shell's next write covers ours. */
    if (path && strcmp(path, "-") != 0 && strcmp(path, "/dev/stdout") != 0)
        return inq_file_write(path, result);
    if (fputs(result, stdout) == EOF || fflush(stdout) != 0)
        return CLI_FAIL(INQ_IO_FAILED, "cannot write the result: %s", g_strerror(errno));
    return INQ_OK;
}

inq_status cli_print(const cli_call *call, const char *result)
{
    return cli_write(cli_text(call, "output"), result);
}

static GString *said; /* like standard error, one for the process */

void cli_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* Names and a black box's words must not steer the terminal. */
    for (char *at = line; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n' && *at != '\t')
            *at = '?';
    fprintf(stderr, "inquest: %s\n", line);
    said = said ? said : g_string_new(NULL);
    g_string_append_printf(said, "%s\n", line);
}

const char *cli_said(void)
{
    return said ? said->str : "";
}

void cli_add_shell_word(GString *line, const char *word)
{
    const bool is_plain = g_regex_match_simple("^[\\w%+,./:=@{}-]+$", word,
                                               G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0) &&
                          !(strchr(word, '{') && (strchr(word, ',') || strstr(word, "..")));
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, "%s%s", line->len ? " " : "", quoted);
}
