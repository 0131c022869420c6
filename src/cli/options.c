/* The options that commands share. */
#include "cli/call.h"

#include <string.h>

static const cli_option general_options[] = {
    {"output", CLI_TEXT, "FILE", "write the result here, whole or not at all", .letter = 'o'},
    {"help", CLI_FLAG, NULL, "show this help", .letter = 'h'},
    {0},
};

static const cli_option box_options[] = {
    {"worker", CLI_FLAG, NULL, "start the command once a job; it answers lines of JSON"},
    {"simulate", CLI_TEXT, "FILE", "let a known structure answer"},
    {"sheet", CLI_TEXT, "FILE", "let a person answer in a CSV file, a round at a time"},
    {"interactive", CLI_FLAG, NULL, "let a person answer at the terminal"},
    {"jobs", CLI_WHOLE, "N", "questions answered at once: 1, or all cores for a file", NULL, 1,
     4096, 'j'},
    {"launcher", CLI_LIST, "PREFIX",
     "start jobs as 'PREFIX inquest serve', as with 'srun -n1' or "
     "'ssh HOST'; may repeat"},
    {"timeout", CLI_REAL, "SECONDS", "limit for one question", NULL, 1e-3, 1e9},
    {"on-timeout", CLI_CHOICE, "stop|fail|skip", "what a time-out means", "stop"},
    {"fail-status", CLI_TEXT, "LIST", "only these exit statuses are failures, as in 1,3-5"},
    {"fail-on", CLI_TEXT, "REGEX", "a failure counts only if its output matches"},
    {"invert", CLI_FLAG, NULL, "swap pass and failure"},
    {"field", CLI_WHOLE, "N", "the column of the command's output that holds the number", NULL, 1,
     1e6},
    {0},
};

static const cli_option learning_options[] = {
    {"round", CLI_WHOLE, "N",
     "questions formed before their answers are needed: as many as jobs, "
     "or 24 for a sheet",
     NULL, 1, 1e8},
    {"reliable", CLI_FLAG, NULL, "a promise: every answer is true, so none needs repeating"},
    {"budget", CLI_WHOLE, "N", "use at most N answers in all, reused ones included", NULL, 1, 1e18},
    {"journal", CLI_TEXT, "FILE", "keep every answer in this file, and reuse those it holds"},
    {"trust-journal", CLI_FLAG, NULL, "reuse a journal although its black box was another"},
    {"seed", CLI_WHOLE, "N", "the same seed and answers give the same questions", NULL, 0, 9e18},
    {"report", CLI_TEXT, "FILE", "write the result and its cost as JSON"},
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
