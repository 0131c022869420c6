/* --help, from the commands' declarations. */
#include "cli/call.h"

#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 80,
    HELP_COLUMN = 26
};

static const char boxes[] =
    "BOX is who answers:\n"
    "  -- CMD ARG...           a command, run once a question, without a shell. {} is\n"
    "                          the items, {1} and {2} those of a distance, {file} a\n"
    "                          file that holds the question; by default it is appended.\n"
    "                          Exit 0 is a pass, 125 cannot tell, most others a failure;\n"
    "                          a number is the one line that it prints.\n"
    "  --worker -- CMD ARG...  a command that stays running and answers lines of JSON\n"
    "  --simulate FILE, --sheet FILE.csv or --interactive\n";

void cli_print_overview(const char *family)
{
    if (!family)
        puts("inquest finds a hidden structure by asking a black box few questions.\n");
    puts("Commands:");
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (!family || g_str_has_prefix((*command)->name, family))
            printf("  %-19s%s\n", (*command)->name, (*command)->summary);
    puts("\n'inquest COMMAND --help' explains each.\n"
         "Exit status: 0 finished, 1 a check says no, 2 bad usage or input, 3 the black\n"
         "box broke or contradicts the model, 4 unfinished.");
}

static void print_option(const cli_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s%s%s", option->name, option->value ? " " : "",
                     option->value ? option->value : "");
    g_autofree char *help = option->fallback
                                ? g_strdup_printf("%s (default %s)", option->help, option->fallback)
                                : g_strdup(option->help);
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

static void print_lines(const char *text, const char *first, const char *other)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (char **line = lines; *line; line++)
        printf("%s%s\n", !**line ? "" : line == lines ? first : other, *line);
}

void cli_print_help(const cli_command *command)
{
    g_autofree char *first = g_strdup_printf("Usage: inquest %s ", command->name);
    g_autofree char *other = g_strdup_printf("       inquest %s ", command->name);
    print_lines(command->usage, first, other);
    putchar('\n');
    print_lines(command->description ? command->description : command->summary, "", "");
    if (strstr(command->usage, "BOX"))
        printf("\n%s", boxes);

    cli_group groups[CLI_MOST_GROUPS];
    for (size_t i = 0, count = cli_groups(command, groups); i < count; i++) {
        if (groups[i].options->name)
            printf("\n%s:\n", groups[i].title);
        for (const cli_option *option = groups[i].options; option->name; option++)
            print_option(option);
    }
    if (command->examples) {
        puts("\nExamples:");
        print_lines(command->examples, "  ", "  ");
    }
}
