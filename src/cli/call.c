#include "cli/call.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const cli_option *option;
    GArray *values; /* strings as typed, ending with null; a flag's are empty */
} cli_setting;

static const cli_setting *setting_of(const cli_call *call, const char *name)
{
    for (guint i = 0; i < call->settings->len; i++) {
        const cli_setting *setting = &g_array_index(call->settings, cli_setting, i);
        if (strcmp(setting->option->name, name) == 0)
            return setting;
    }
    return NULL;
}

bool cli_given(const cli_call *call, const char *option)
{
    const cli_setting *setting = setting_of(call, option);
    return setting && setting->values->len;
}

const char *cli_text(const cli_call *call, const char *option)
{
    const cli_setting *setting = setting_of(call, option);
    g_assert(setting);
    const GArray *values = setting->values;
    return values->len ? g_array_index(values, char *, 0) : setting->option->fallback;
}

uint64_t cli_whole(const cli_call *call, const char *option)
{
    const char *text = cli_text(call, option);
    return text ? g_ascii_strtoull(text, NULL, 10) : 0;
}

double cli_real(const cli_call *call, const char *option)
{
    const char *text = cli_text(call, option);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

size_t cli_choice(const cli_call *call, const char *option)
{
    const char *const *words = setting_of(call, option)->option->words;
    for (size_t i = 0; words[i]; i++)
        if (g_strcmp0(words[i], cli_text(call, option)) == 0)
            return i;
    return 0;
}

const char *const *cli_list(const cli_call *call, const char *option)
{
    return &g_array_index(setting_of(call, option)->values, const char *, 0);
}

const char *cli_operand(const cli_call *call, size_t index)
{
    return index < call->operands->len ? call->operands->pdata[index] : NULL;
}

const cli_file *cli_file_at(const cli_call *call, size_t index)
{
    return index < call->files->len ? &g_array_index(call->files, cli_file, index) : NULL;
}

const char *cli_format(const cli_call *call)
{
    static const struct {
        const char *extension, *format;
    } aliases[] = {{"gv", "dot"}, {"mv", "blif-mv"}, {"blifmv", "blif-mv"}, {"amr", "penman"}};
    const char *dot = cli_given(call, "output") ? strrchr(cli_text(call, "output"), '.') : NULL;
    if (cli_given(call, "format") || !dot)
        return cli_text(call, "format");
    const char *named = dot + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (g_ascii_strcasecmp(dot + 1, aliases[i].extension) == 0)
            named = aliases[i].format;
    for (const char *const *word = setting_of(call, "format")->option->words + 1; *word; word++)
        if (g_ascii_strcasecmp(named, *word) == 0)
            return *word;
    return NULL;
}

char *cli_with_flag(const cli_call *call, const char *text, const char *option)
{
    if (g_strcmp0(option, "most_states") == 0)
        option = "max_states"; /* the one flag that is not named after its field */
    g_autofree char *flag = g_strdelimit(g_strdup(option ? option : ""), "_", '-');
    if (!setting_of(call, flag))
        return g_strdup(text);
    const int first_line = (int)strcspn(text, "\n"); /* further lines quote the evidence */
    return g_strdup_printf("%.*s (--%s)%s", first_line, text, flag, text + first_line);
}

void cli_keep_message(cli_call *call)
{
    g_free(call->message);
    call->message = cli_with_flag(call, inq_message(), inq_message_option());
}

static inq_status check_value(const cli_option *option, const char *text)
{
    g_autofree char *words = cli_value_name(option);
    if (option->words && !g_strv_contains(option->words, text))
        return CLI_FAIL(INQ_BAD_INPUT, "--%s takes one of %s, not '%s'", option->name, words, text);
    if (option->kind != CLI_TAKES_WHOLE && option->kind != CLI_TAKES_REAL)
        return INQ_OK;

    char *end;
    const double number = g_ascii_strtod(text, &end);
    const bool is_number = option->kind == CLI_TAKES_WHOLE
                               ? g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, NULL, NULL)
                               : end != text && *end == '\0';
    if (is_number && number >= option->least && number <= option->most)
        return INQ_OK;
    return CLI_FAIL(INQ_BAD_INPUT, "--%s takes a %snumber from %.10g to %.10g, not '%s'",
                    option->name, option->kind == CLI_TAKES_WHOLE ? "whole " : "", option->least,
                    option->most, text);
}

/* Makes an empty setting for each option, and popt's table of them. */
static GArray *declare_options(cli_call *call)
{
    GArray *table = g_array_new(TRUE, TRUE, sizeof(struct poptOption));
    cli_group groups[CLI_MOST_GROUPS];
    for (size_t i = 0, count = cli_groups(call->command, groups); i < count; i++) {
        for (const cli_option *option = groups[i].options; option->name; option++) {
            const cli_setting setting = {option, g_array_sized_new(TRUE, TRUE, sizeof(char *), 1)};
            g_array_append_val(call->settings, setting);
            const struct poptOption entry = {
                .longName = option->name,
                .shortName = option->letter,
                .argInfo = option->kind == CLI_TAKES_NOTHING ? POPT_ARG_NONE : POPT_ARG_STRING,
                .val = (int)call->settings->len};
            g_array_append_val(table, entry);
        }
    }
    return table;
}

static void add_file(cli_call *call, cli_file file)
{
    if (file.use != CLI_NO_FILE)
        g_array_append_val(call->files, file);
}

static inq_status read_options(cli_call *call, poptContext parser)
{
    int found;
    while ((found = poptGetNextOpt(parser)) > 0) {
        const cli_setting *setting = &g_array_index(call->settings, cli_setting, found - 1);
        if (setting->values->len && !setting->option->repeats)
            return CLI_FAIL(INQ_BAD_INPUT, "--%s is given twice; keep one", setting->option->name);
        char *value = poptGetOptArg(parser);
        char *kept = g_strdup(value ? value : "");
        free(value);
        g_array_append_val(setting->values, kept);
        add_file(call, (cli_file){kept, setting->option->name, setting->option->file});
        CLI_TRY(check_value(setting->option, kept));
    }
    if (found != -1)
        return CLI_FAIL(INQ_BAD_INPUT, "%s: %s; see 'inquest %s --help'", poptBadOption(parser, 0),
                        poptStrerror(found), call->command->name);
    for (const char *operand; (operand = poptGetArg(parser));) {
        char *kept = g_strdup(operand);
        g_ptr_array_add(call->operands, kept);
        add_file(call, (cli_file){kept, .use = CLI_FILE_INPUT});
    }
    return INQ_OK;
}

static inq_status check_operands(const cli_call *call)
{
    const cli_command *command = call->command;
    if (call->operands->len > command->most_operands)
        return CLI_FAIL(INQ_BAD_INPUT, "did not expect '%s'%s; see 'inquest %s --help'",
                        cli_operand(call, command->most_operands),
                        setting_of(call, "worker") ? " (a command comes after --)" : "",
                        command->name);
    if (call->operands->len < command->least_operands)
        return CLI_FAIL(INQ_BAD_INPUT, "usage: inquest %s %.*s; see 'inquest %s --help'",
                        command->name, (int)strcspn(command->usage, "\n"), command->usage,
                        command->name);
    return INQ_OK;
}

inq_status cli_call_parse(cli_call *call, size_t first)
{
    call->settings = g_array_new(FALSE, FALSE, sizeof(cli_setting));
    call->operands = g_ptr_array_new_with_free_func(g_free);
    call->files = g_array_new(FALSE, FALSE, sizeof(cli_file));
    g_autoptr(GArray) table = declare_options(call);

    /* Where there can be a black box, it is all that follows "--". */
    const bool takes_box = setting_of(call, "worker") != NULL;
    size_t end = first;
    while (call->words[end] && !(takes_box && strcmp(call->words[end], "--") == 0))
        end++;
    if (call->words[end])
        call->box = &call->words[end + 1];

    poptContext parser =
        poptGetContext(NULL, (int)(end - first + 1), (const char **)&call->words[first - 1],
                       &g_array_index(table, struct poptOption, 0), POPT_CONTEXT_NO_EXEC);
    const inq_status status = read_options(call, parser);
    poptFreeContext(parser);
    return status != INQ_OK || cli_given(call, "help") ? status : check_operands(call);
}

void cli_call_clear(cli_call *call)
{
    for (guint i = 0; i < call->settings->len; i++)
        g_strfreev((char **)(void *)g_array_free(
            g_array_index(call->settings, cli_setting, i).values, FALSE));
    g_array_unref(call->settings);
    g_ptr_array_unref(call->operands);
    g_array_unref(call->files);
    g_free(call->message);
    g_free(call->resume_hint);
}
