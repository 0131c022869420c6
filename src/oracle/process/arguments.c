#include "oracle/process/arguments.h"

#include "io/quote.h"
#include "oracle/kind.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    inq_arguments *arguments;
    const inq_process_options *options;
    const inq_items *items;
    const inq_question *question;
    const char *file;
    bool placed; /* some placeholder has taken the question */
} argument_builder;

/* Adds what stands for the question's `position`th item, and `separator` after each field. A record
 * for a judge keeps its tabs, so that the command can tell where the first of the two ends. */
static void add_item(const argument_builder *b, size_t position, char separator, inq_text *text)
{
    const uint32_t item = b->question->items[position];
    const char *field = b->options->names_only ? NULL : inq_items_field(b->items, item, 0);
    if (!field) {
        inq_text_add(text, inq_names_at(inq_items_names(b->items), item));
        if (b->question->values)
            inq_text_format(text, "%c%" PRIu32, separator ? separator : '=',
                            b->question->values[position]);
        inq_text_add_char(text, separator);
    }
    for (size_t next = 1; field; next++) {
        inq_text_add(text, field);
        field = inq_items_field(b->items, item, next);
        inq_text_add_char(text,
                          (char)(field && b->question->ask == INQ_ASK_SAME ? '\t' : separator));
    }
}

static void write_content(const argument_builder *b, inq_text *text)
{
    const inq_question *question = b->question;
    if (inq_kinds[question->ask].is_file || inq_kinds[question->ask].is_exact) {
        inq_text_add(text, question->text);
        if (question->ask == INQ_ASK_FAILS_BASE64 && text->status == INQ_OK && text->size > 1)
            g_base64_decode_inplace(text->at, &text->size);
        return;
    }
    if (question->text)
        inq_text_format(text, "%s%s", question->text,
                        g_str_has_suffix(question->text, "\n") ? "" : "\n");
    for (size_t i = 0; i < question->size && text->status == INQ_OK; i++) {
        add_item(b, i, '\t', text);
        if (text->size)
            INQ_LAST(*text) = '\n';
    }
}

static void add_word(argument_builder *b, const char *word)
{
    inq_text_add_bytes(&b->arguments->bytes, word, strlen(word) + 1);
}

static void add_question(argument_builder *b)
{
    if (b->question->text)
        add_word(b, b->question->text);
    for (size_t i = 0; i < b->question->size; i++)
        add_item(b, i, '\0', &b->arguments->bytes);
    b->placed = true;
}

static inq_status expand(argument_builder *b, const char *word, bool is_script)
{
    inq_text *bytes = &b->arguments->bytes;
    for (const char *at = word; *at; at++) {
        const bool is_variable = at > word && at[-1] == '$';
        if (!is_variable && g_str_has_prefix(at, "{file}")) {
            inq_text_add(bytes, b->file);
            b->placed = b->arguments->uses_file = true;
            at += strlen("{file}") - 1;
        } else if (!is_variable && inq_ask_payload(b->question->ask) == INQ_PAYLOAD_PAIR &&
                   (g_str_has_prefix(at, "{1}") || g_str_has_prefix(at, "{2}"))) {
            if (is_script || strpbrk(word, " \n"))
                return INQ_FAIL(INQ_BAD_INPUT,
                                "%.3s inside '%.200s' would paste a name into a script; pass it as "
                                "an argument, as in: sh -c 'CMD \"$1\" \"$2\"' sh {1} {2}",
                                at, word);
            add_item(b, at[1] == '2', '\0', bytes);
            bytes->size -= bytes->status == INQ_OK; /* drops the zero, since the word goes on */
            b->placed = true;
            at += 2;
        } else {
            inq_text_add_char(bytes, *at);
        }
    }
    inq_text_add_char(bytes, '\0');
    return INQ_OK;
}

static bool is_shell(const char *word)
{
    static const char *const shells[] = {"sh", "bash", "dash", "ash", "ksh", "zsh", NULL};
    const char *slash = strrchr(word, '/');
    return g_strv_contains(shells, slash ? slash + 1 : word);
}

/* The script of `sh -c` or the like, as in `env X=1 bash -eo pipefail -c SCRIPT`; or null. */
static const char *const *find_script(const char *const *command)
{
    for (const char *const *word = command; *word; word++) {
        if (!is_shell(*word))
            continue;
        bool takes_script = false;
        while (word[1] && (word[1][0] == '-' || word[1][0] == '+')) {
            const char *letters = *++word + 1;
            if (*letters == '-')
                continue;
            takes_script |= strchr(letters, 'c') != NULL;
            word += strpbrk(letters, "oO") && word[1]; /* these take a value */
        }
        if (takes_script && word[1])
            return word + 1;
    }
    return NULL;
}

/* Whether the shell itself expands a $0 in the script; one in single quotes is awk's or Perl's. */
static bool uses_own_name(const char *script)
{
    char quote = '\0';
    for (const char *at = script; *at; at++) {
        if (*at == quote)
            quote = '\0';
        else if (quote == '\'')
            continue;
        else if (*at == '\\' && at[1])
            at++;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        else if (g_str_has_prefix(at, "$0") || g_str_has_prefix(at, "${0"))
            return true;
    }
    return false;
}

static inq_status add_script(argument_builder *b, const char *script, const char *next)
{
    if (strstr(script, "{}") && !strchr(script, '$'))
        return INQ_FAIL(INQ_BAD_INPUT, "{} is not replaced inside a script, so that names stay "
                                       "text; write \"$@\" there instead");
    INQ_TRY(expand(b, script, true));

    /* A shell takes the next word for its own name, which would swallow the first item. */
    if ((!next || strchr(next, '{')) && !uses_own_name(script))
        add_word(b, "sh");
    return INQ_OK;
}

/* Errs towards yes: `for x; do` reads them too, and so may a file that the script sources. */
static bool mentions_arguments(const char *script)
{
    return g_regex_match_simple(
        "\\$\\{?[#!]?[@*#1-9]|\\{file}|(?i:argv)|\\b(getopts|eval|source)\\b|"
        "\\b(for|select)\\s+\\w+\\s*(;|$|do\\b)|(^|[;&|(]|then|do)\\s*\\.\\s",
        script, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool file_ignores_arguments(const char *path, bool needs_shebang)
{
    char script[1 << 14];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    const size_t size = fread(script, 1, sizeof script - 1, file);
    fclose(file);
    script[size] = '\0';
    return size < sizeof script - 1 && !mentions_arguments(script) &&
           (!needs_shebang ||
            g_regex_match_simple("^#!.*[/ ](ba|da|a|k|z)?sh\\s", script, G_REGEX_RAW, 0));
}

bool inq_arguments_are_ignored(const inq_process_options *options)
{
    const char *const *command = options->command, *const *script = find_script(command);
    for (const char *const *word = command; script && word < script; word++)
        if (strchr(*word, '{'))
            return false;
    if (script)
        return !mentions_arguments(*script) && !uses_own_name(*script);
    const bool by_shell = is_shell(*command) && command[1];
    const char *name = command[by_shell];
    g_autofree char *path = options->directory && !g_path_is_absolute(name)
                                ? g_build_filename(options->directory, name, NULL)
                                : g_strdup(name);
    return (by_shell || strchr(*command, '/')) && file_ignores_arguments(path, !by_shell);
}

static bool has_placeholder(const char *const *command)
{
    for (; *command; command++)
        if (strcmp(*command, "{}") == 0 || strstr(*command, "{file}"))
            return true;
    return false;
}

/* A command that runs in the file's folder must still find its program and its other files. */
static void add_moved_word(argument_builder *b, const char *word, bool is_program)
{
    g_autofree char *start =
        g_canonicalize_filename(b->options->directory ? b->options->directory : ".", NULL);
    g_autofree char *path = g_build_filename(start, word, NULL);
    const bool is_path = strchr(word, '/')
                             ? g_file_test(path, G_FILE_TEST_EXISTS)
                             : !is_program && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    const bool is_own = g_strcmp0(word, b->options->file_name) == 0;
    b->placed |= is_own;
    add_word(b, is_path && !is_own && !g_path_is_absolute(word) ? path : word);
}

inq_status inq_arguments_fill(inq_arguments *arguments, const inq_process_options *options,
                              const inq_items *items, const inq_question *question,
                              const char *file)
{
    argument_builder b = {.arguments = arguments,
                          .options = options,
                          .items = items,
                          .question = question,
                          .file = file};
    inq_text_reset(&arguments->bytes);
    inq_text_reset(&arguments->content);
    arguments->list.size = 0;
    arguments->runs_beside_file = options->file_name && !has_placeholder(options->command);
    arguments->uses_file = arguments->runs_beside_file;
    b.placed = arguments->runs_beside_file && options->invert;
    const char *const *command = options->command, *const *script = find_script(command);
    for (size_t i = 0; command[i]; i++) {
        if (strcmp(command[i], "{}") == 0)
            add_question(&b);
        else if (&command[i] == script)
            INQ_TRY(add_script(&b, command[i], command[i + 1]));
        else if (arguments->runs_beside_file)
            add_moved_word(&b, command[i], i == 0);
        else
            INQ_TRY(expand(&b, command[i], false));
    }
    if (!b.placed && (question->text || inq_ask_payload(question->ask) == INQ_PAYLOAD_ASSIGNMENT))
        INQ_TRY(expand(&b, "{file}", false));
    else if (!b.placed)
        add_question(&b);
    if (arguments->uses_file)
        write_content(&b, &arguments->content);

    INQ_TRY(arguments->content.status);
    INQ_TRY(arguments->bytes.status);
    for (size_t at = 0; at < arguments->bytes.size; at += strlen(arguments->bytes.at + at) + 1)
        INQ_TRY(INQ_PUSH(arguments->list, arguments->bytes.at + at));
    if (arguments->list.size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "the command is empty");
    return INQ_PUSH(arguments->list, NULL);
}

void inq_arguments_clear(inq_arguments *arguments)
{
    INQ_FREE(arguments->bytes.at, arguments->list.at, arguments->content.at);
}

/* Adds shell commands that write the question into `file`. */
static void write_file_by_hand(inq_text *content, const char *file, inq_text *line)
{
    const bool has_lines = content->size && INQ_LAST(*content) == '\n';
    inq_text_add(line, has_lines ? "printf '%s\\n'" : content->size ? "printf %s" : ":");
    for (char *rest = content->size ? content->at : NULL; rest && *rest;) {
        inq_text_add_char(line, ' ');
        inq_quote_shell(line, strsep(&rest, has_lines ? "\n" : ""));
    }
    inq_text_add(line, " > ");
    inq_quote_shell(line, file);
    inq_text_add(line, " && ");
}

inq_status inq_process_shell_line(const inq_process_options *options, const inq_items *items,
                                  const inq_question *question, char **line)
{
    INQ_AUTO_CLEAR(inq_arguments_clear) inq_arguments arguments = {0};
    inq_text text = {0};
    g_autofree char *file = g_strconcat("inquest-question", options->suffix, NULL);
    *line = NULL;
    INQ_TRY(inq_arguments_fill(&arguments, options, items, question, file));
    if (arguments.uses_file)
        write_file_by_hand(&arguments.content, file, &text);
    for (size_t i = 0; arguments.list.at[i]; i++) {
        inq_text_add(&text, i ? " " : "");
        inq_quote_shell(&text, arguments.list.at[i]);
    }
    return inq_text_finish(&text, line);
}
