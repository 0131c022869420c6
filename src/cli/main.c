#include "cli/files.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/signals.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    EXIT_FINISHED,
    EXIT_NO,
    EXIT_BAD_INPUT,
    EXIT_BAD_ANSWERS,
    EXIT_UNFINISHED
};

static int exit_status(inq_status status, const cli_call *call)
{
    switch (status) {
    case INQ_OK:
        return call->says_no ? EXIT_NO : EXIT_FINISHED;
    case INQ_BOX_BROKE:
    case INQ_CONTRADICTION:
        return EXIT_BAD_ANSWERS;
    case INQ_BUDGET_SPENT:
    case INQ_AWAITING:
    case INQ_TAKEN_BACK:
    case INQ_INTERRUPTED:
        return EXIT_UNFINISHED;
    default:
        return EXIT_BAD_INPUT;
    }
}

static int run(const cli_command *command, const char *const *words, size_t first, bool help)
{
    cli_call call = {.command = command, .words = words};
    inq_status status = cli_call_parse(&call, first);
    if (help || (status == INQ_OK && cli_given(&call, "help"))) {
        cli_print_help(command);
        status = INQ_OK;
    } else if (status == INQ_OK && (status = cli_check_files(&call)) == INQ_OK) {
        status = command->run(&call);
    }
    if (status != INQ_OK && !call.message)
        cli_keep_message(&call);
    if (status != INQ_OK)
        cli_say("%s", call.message);
    if (call.resume_hint)
        cli_say("%s", call.resume_hint);
    const int result = exit_status(status, &call);
    cli_call_clear(&call);
    cli_pass_on_signal();
    return result;
}

static bool asks_for_help(const char *word)
{
    return word && (!strcmp(word, "help") || !strcmp(word, "--help") || !strcmp(word, "-h"));
}

static bool print_about_self(const char *const *words)
{
    if (strcmp(words[0], "--version") == 0)
        printf("inquest %s\n", inq_version());
    else if (strcmp(words[0], "--manual") == 0)
        cli_print_manual(words[1]);
    else if (strcmp(words[0], "--complete") == 0)
        cli_print_completions(&words[1]);
    else
        return false;
    return true;
}

int main(int count, char **arguments)
{
    const char *const *words = (const char *const *)arguments;
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, commands' statuses would be lost */
    if (count > 1 && print_about_self(&words[1]))
        return EXIT_FINISHED;
    const bool help = count > 1 && asks_for_help(words[1]);
    const size_t at = help ? 2 : 1;
    if (count < 2 || !words[at]) {
        cli_print_overview(NULL);
        return help ? EXIT_FINISHED : EXIT_BAD_INPUT;
    }

    g_autofree char *family = g_strconcat(words[at], " ", NULL);
    g_autofree char *both = g_strconcat(family, words[at + 1], NULL);
    bool is_family = false;
    for (const cli_entry *entry = cli_commands; entry->command; entry++) {
        if (strcmp(entry->command->name, words[at]) == 0)
            return run(entry->command, words, at + 1, help);
        if (strcmp(entry->command->name, both) == 0)
            return run(entry->command, words, at + 2, help);
        is_family |= g_str_has_prefix(entry->command->name, family);
    }
    if (is_family && (!words[at + 1] || asks_for_help(words[at + 1]))) {
        cli_print_overview(family);
        return help || words[at + 1] ? EXIT_FINISHED : EXIT_BAD_INPUT;
    }
    cli_say("there is no command '%s'; see 'inquest --help'", is_family ? both : words[at]);
    return EXIT_BAD_INPUT;
}
