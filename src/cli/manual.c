#include "cli/help.h"

#include <stdio.h>
#include <string.h>

static void print_escaped(const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && (*at == '.' || *at == '\''))
            fputs("\\&", stdout);
        if (*at == '\\')
            fputs("\\e", stdout);
        else if (*at == '-')
            fputs("\\-", stdout);
        else if (*at == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*at);
    }
}

/* Lines as they are, since help texts are laid out already. */
static void print_section(const char *title, const char *text)
{
    printf(".SH %s\n.nf\n", title);
    print_escaped(text);
    puts(g_str_has_suffix(text, "\n") ? ".fi" : "\n.fi");
}

static void print_title(const char *page, const char *summary)
{
    g_autofree char *upper = g_ascii_strup(page, -1);
    printf(".TH %s 1 \"\" \"inquest %s\"\n.SH NAME\n%s \\- ", upper, inq_version(), page);
    print_escaped(summary);
    putchar('\n');
}

static char *page_name(const cli_command *command)
{
    return g_strdelimit(g_strconcat("inquest-", command->name, NULL), " ", '-');
}

static void print_option(const cli_option *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->letter)
        printf("\\-%c, ", option->letter);
    fputs("\\-\\-", stdout);
    print_escaped(option->name);
    fputs("\\fI ", stdout);
    g_autofree char *value = cli_value_name(option);
    print_escaped(value);
    puts("\\fR");
    g_autofree char *help = cli_option_help(option);
    print_escaped(help);
    putchar('\n');
}

static void print_command_page(const cli_command *command, const char *page)
{
    g_autofree char *usage = cli_usage(command, "", "");
    print_title(page, command->summary);
    print_section("SYNOPSIS", usage);
    print_section("DESCRIPTION", command->description);
    g_autofree char *box = g_strconcat(cli_about_boxes, command->box, NULL);
    if (command->box)
        print_section("BOX", box);
    puts(".SH OPTIONS");
    cli_group groups[CLI_MOST_GROUPS];
    for (size_t i = 0, count = cli_groups(command, groups); i < count; i++) {
        if (groups[i].options != command->options)
            printf(".SS %s\n", groups[i].title);
        for (const cli_option *option = groups[i].options; option->name; option++)
            if (cli_applies(command, option))
                print_option(option);
    }
    print_section("EXAMPLES", command->examples);
    puts(".SH SEE ALSO\n.BR inquest (1)");
}

static void print_main_page(void)
{
    print_title("inquest", "find a hidden structure by asking a black box few questions");
    print_section("SYNOPSIS", "inquest COMMAND [OPTION...] [FILE...] [BOX]");
    puts(".SH COMMANDS");
    for (const cli_entry *entry = cli_commands; entry->command; entry++) {
        g_autofree char *page = page_name(entry->command);
        if (entry->heading)
            printf(".SS %s\n", entry->heading);
        printf(".TP\n.BR %s (1)\n", page);
        print_escaped(entry->command->summary);
        putchar('\n');
    }
    print_section("BOX", cli_about_boxes);
    print_section("EXIT STATUS", cli_about_exits);
    puts(".SH SEE ALSO\n.BR inquest-black-boxes (7),\n.BR inquest-formats (5)");
}

void cli_print_manual(const char *page)
{
    if (!page)
        puts("inquest");
    else if (strcmp(page, "inquest") == 0)
        print_main_page();
    for (const cli_entry *entry = cli_commands; entry->command; entry++) {
        g_autofree char *name = page_name(entry->command);
        if (!page)
            puts(name);
        else if (strcmp(page, name) == 0)
            print_command_page(entry->command, page);
    }
}
