#include "cli/help.h"

#include <stdio.h>
#include <string.h>

static void offer(const char *candidate, const char *typed)
{
    if (g_str_has_prefix(candidate, typed))
        puts(candidate);
}

static void offer_options(const cli_command *command, const char *previous, const char *typed)
{
    cli_group groups[CLI_MOST_GROUPS];
    for (size_t i = 0, count = cli_groups(command, groups); i < count; i++) {
        for (const cli_option *option = groups[i].options; option->name; option++) {
            g_autofree char *word = g_strconcat("--", option->name, NULL);
            if (typed[0] == '-' && cli_applies(command, option))
                offer(word, typed);
            else if (option->words && strcmp(word, previous) == 0)
                for (const char *const *choice = option->words; *choice; choice++)
                    offer(*choice, typed);
        }
    }
}

void cli_print_completions(const char *const *words)
{
    const guint count = g_strv_length((char **)words);
    for (guint i = 0; i + 1 < count; i++)
        if (strcmp(words[i], "--") == 0)
            return;
    g_autofree char *offered = NULL;
    for (const cli_entry *entry = cli_commands; count && entry->command; entry++) {
        g_auto(GStrv) name = g_strsplit(entry->command->name, " ", -1);
        guint agreed = 0;
        while (name[agreed] && agreed + 1 < count && strcmp(name[agreed], words[agreed]) == 0)
            agreed++;
        if (!name[agreed]) {
            offer_options(entry->command, words[count - 2], words[count - 1]);
        } else if (agreed + 1 == count && g_strcmp0(offered, name[agreed]) != 0) {
            offer(name[agreed], words[agreed]);
            g_free(offered);
            offered = g_strdup(name[agreed]);
        }
    }
}
