#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 80,
    HELP_COLUMN = 26
};

const char cli_about_boxes[] =
    "BOX is who answers: -- CMD ARG... for a command, or else --worker -- CMD ARG...,\n"
    "--simulate FILE, --sheet FILE.csv or --interactive. See inquest-black-boxes(7).\n";

const char cli_about_exits[] =
    "0  finished; for a check, yes\n"
    "1  a check says no, or untestable versions hide a bisection's culprit\n"
    "2  bad usage or input\n"
    "3  the black box broke, or its answers fit no model even when repeated\n"
    "4  unfinished: the budget or the rounds ran out, or a person has yet to answer\n";

static void print_lines(const char *text, const char *indent)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (char **line = lines; *line; line++)
        printf("%s%s\n", **line ? indent : "", *line);
}

void cli_print_overview(const char *family)
{
    if (!family)
        puts("inquest finds a hidden structure by asking a black box few questions.");
    for (const cli_entry *entry = cli_commands; entry->command; entry++) {
        if (family && !g_str_has_prefix(entry->command->name, family))
            continue;
        if (entry->heading)
            printf("%s%s:\n", family ? "" : "\n", entry->heading);
        printf("  %-19s%s\n", entry->command->name, entry->command->summary);
    }
    puts("\n'inquest COMMAND --help' explains each.\n\nExit status:");
    print_lines(cli_about_exits, "  ");
}

static void print_option(const cli_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    g_autofree char *value = cli_value_name(option);
    const int indent = column += printf("--%s%s", option->name, *value ? " " : "");
    for (const char *choice = value, *end; *choice; choice = end) {
        end = choice + 1 + strcspn(choice + 1, "|");
        if (column + (end - choice) > WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%.*s", (int)(end - choice), choice);
    }
    g_autofree char *help = cli_option_help(option);
    g_auto(GStrv) words = g_strsplit(help, " ", -1);
    for (char **word = words; *word; word++) {
        if (column + 1 + (int)strlen(*word) > WIDTH ||
            (word == words && column > HELP_COLUMN - 2)) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%s", MAX(HELP_COLUMN - column, 1), "", *word);
    }
    putchar('\n');
}

char *cli_usage(const cli_command *command, const char *first, const char *other)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) forms = g_strsplit(command->usage, "\n", -1);
    for (char **form = forms; *form && **form; form++)
        g_string_append_printf(text, "%sinquest %s %s\n", form == forms ? first : other,
                               command->name, *form);
    return g_string_free(text, FALSE);
}

void cli_print_help(const cli_command *command)
{
    g_autofree char *usage = cli_usage(command, "Usage: ", "       ");
    puts(usage);
    print_lines(command->description, "");
    if (command->box)
        printf("\n%s%s\n", cli_about_boxes, command->box);

    cli_group groups[CLI_MOST_GROUPS];
    for (size_t i = 0, count = cli_groups(command, groups); i < count; i++) {
        if (groups[i].options->name)
            printf("\n%s:\n", groups[i].title);
        for (const cli_option *option = groups[i].options; option->name; option++)
            if (cli_applies(command, option))
                print_option(option);
    }
    puts("\nExamples:");
    print_lines(command->examples, "  ");
}
