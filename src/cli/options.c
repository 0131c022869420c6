#include "cli/cli.h"

#include <string.h>

static const cli_option general_options[] = {
    CLI_OUTPUT("output", "FILE", "write the result here, whole or not at all", .letter = 'o'),
    CLI_TEXT("encoding", "NAME",
             "the input files' encoding, such as UTF-16 or Windows-1252, if not UTF-8"),
    CLI_FLAG("help", "show this help", .letter = 'h'),
    {0},
};

static const char *const on_timeout_names[] = {
    [INQ_TIMEOUT_STOP] = "stop", [INQ_TIMEOUT_FAIL] = "fail", [INQ_TIMEOUT_SKIP] = "skip", NULL};

static const cli_option box_options[] = {
    CLI_FLAG("worker", "start the command once a job; it answers lines of JSON"),
    CLI_INPUT("simulate", "FILE", "let a known structure answer"),
    CLI_RECORD("sheet", "FILE", "let a person answer in a CSV file, a round at a time"),
    CLI_FLAG("interactive", "let a person answer at the terminal"),
    CLI_WHOLE("jobs", "N", "questions to answer at once (default 1)", .least = 1, .most = 4096,
              .letter = 'j'),
    CLI_TEXT("launcher", "PREFIX",
             "start jobs as 'PREFIX inquest serve', as with 'srun -n1' or "
             "'ssh HOST'",
             .repeats = true),
    CLI_REAL("timeout", "SECONDS", "limit for one question", .least = 1e-3, .most = 1e9),
    CLI_CHOICE("on-timeout", on_timeout_names, "what a time-out means", .fallback = "stop"),
    CLI_TEXT("fail-status", "LIST", "only these exit statuses are failures, as in 1,3-5"),
    CLI_TEXT("fail-on", "REGEX", "a failure counts only if its output matches"),
    CLI_FLAG("invert", "swap pass and failure"),
    CLI_WHOLE("field", "N", "the column of the command's output that holds the number", .least = 1,
              .most = 1e6),
    {0},
};

static const cli_option learning_options[] = {
    CLI_WHOLE("round", "N",
              "questions to ask before waiting for their answers: by default as many as jobs, "
              "or 24 for a sheet",
              .least = 1, .most = 1e8),
    CLI_FLAG("reliable", "promise that every answer is true, and skip all repeats and checks"),
    CLI_WHOLE("budget", "N", "use at most N answers in all, reused ones included", .least = 1,
              .most = 1e18),
    CLI_RECORD("journal", "FILE", "keep every answer in this file, and reuse those it holds"),
    CLI_FLAG("trust-journal", "reuse a journal although its black box or files have changed"),
    CLI_WHOLE("seed", "N", "the same seed and answers give the same questions", .most = 9e18),
    CLI_OUTPUT("pipetting", "FILE",
               "with --sheet: also list each open question's items by plate and well"),
    CLI_WHOLE("wells", "N", "the wells of such a plate: 6, 24, 96 (the default) or 384", .least = 6,
              .most = 384),
    CLI_OUTPUT("report", "FILE", "write the result and its cost as JSON"),
    {0},
};

size_t cli_groups(const cli_command *command, cli_group groups[CLI_MOST_GROUPS])
{
    size_t size = 0;
    if (command->options)
        groups[size++] = (cli_group){"Options", command->options};
    if (command->learns || strcmp(command->name, "serve") == 0)
        groups[size++] = (cli_group){"The black box", box_options};
    if (command->learns)
        groups[size++] = (cli_group){"The run", learning_options};
    groups[size++] = (cli_group){"General", general_options};
    return size;
}

bool cli_applies(const cli_command *command, const cli_option *option)
{
    g_auto(GStrv) omitted = g_strsplit(command->omits ? command->omits : "", " ", -1);
    return !g_strv_contains((const char *const *)omitted, option->name);
}

char *cli_option_help(const cli_option *option)
{
    if (option->fallback)
        return g_strdup_printf("%s (default %s)", option->help, option->fallback);
    return g_strconcat(option->help, option->repeats ? "; may repeat" : "", NULL);
}

char *cli_value_name(const cli_option *option)
{
    return option->words ? g_strjoinv("|", (char **)option->words)
                         : g_strdup(option->value ? option->value : "");
}
