#include "cli/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

inq_status cli_write(const char *path, const char *result)
{
    if (path && strcmp(path, "-") != 0)
        return inq_file_write(path, result);
    if (fputs(result, stdout) == EOF || fflush(stdout) != 0)
        return CLI_FAIL(INQ_IO_FAILED, "cannot write the result: %s", g_strerror(errno));
    return INQ_OK;
}

inq_status cli_print(const cli_call *call, const char *result)
{
    return cli_write(cli_text(call, "output"), result);
}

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
}

void cli_add_shell_word(GString *line, const char *word)
{
    const bool is_plain = g_regex_match_simple("^[\\w%+,./:=@{}-]+$", word,
                                               G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0) &&
                          !(strchr(word, '{') && (strchr(word, ',') || strstr(word, "..")));
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, "%s%s", line->len ? " " : "", quoted);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0) {
        g_autofree char *whole_a = g_canonicalize_filename(a, NULL);
        g_autofree char *whole_b = g_canonicalize_filename(b, NULL);
        return strcmp(whole_a, whole_b) == 0;
    }
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static inq_status check_destination(const cli_call *call, const char *option)
{
    static const char *const kept[] = {"journal", "sheet", "simulate", "output", "report", "html"};
    const char *path = cli_text(call, option);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return CLI_FAIL(INQ_IO_FAILED, "--%s needs the name of a file, not '%s'", option, path);
    if (access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) != 0)
        return CLI_FAIL(INQ_IO_FAILED, "cannot write %s: %s", path, g_strerror(errno));
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (strcmp(kept[i], option) != 0 && cli_given(call, kept[i]) &&
            is_same_file(path, cli_text(call, kept[i])))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s and --%s name the same file", option, kept[i]);
    for (size_t i = 0; cli_operand(call, i); i++)
        if (is_same_file(path, cli_operand(call, i)))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s would overwrite the input %s", option, path);
    return INQ_OK;
}

inq_status cli_check_destinations(const cli_call *call)
{
    static const char *const options[] = {"output", "report", "html"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (cli_given(call, options[i]) && strcmp(cli_text(call, options[i]), "-") != 0)
            CLI_TRY(check_destination(call, options[i]));
    return INQ_OK;
}
