#include "oracle/process/paths.h"

#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_SCRIPT = 1 << 16
};

static const struct {
    const char *pattern, *replacement;
} rewrites[] = {
    /* Comments. */
    {"(?m)^\\s*#.*", ""},
    /* Quotation marks, as in genomes/"$1".fa. */
    {"[\"']", ""},
    /* What the command writes. */
    {"(>|(^|\\s)--?(o|out|output|log)[=\\s])\\s*[^\\s;|&)]+", " "},
    /* A script gets the items through variables. */
    {"\\{2\\}|\\$\\{\\w+\\}|\\$\\w+", "{1}"},
};

static void add_once(GHashTable *paths, const char *path)
{
    /* A variable with no folder or extension is not worth a look for every item. */
    if (*path && (!strstr(path, "{1}") || strpbrk(path, "./")))
        g_hash_table_add(paths, g_strdup(path));
}

static void add_words(GHashTable *paths, const char *lines)
{
    g_autofree char *text = g_strdup(lines);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        g_autoptr(GRegex) regex = g_regex_new(rewrites[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace_literal(regex, before, -1, 0, rewrites[i].replacement, 0, NULL);
    }
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (!strstr(g_strstrip(line), "{1}")) { /* a path may hold spaces, but no pattern does */
            add_once(paths, line);
            add_once(paths, strchr(line, '=') ? strchr(line, '=') + 1 : "");
        }
        while (line)
            add_once(paths, strsep(&line, " \t=,:;|&<()@`"));
    }
}

static void add_script(GHashTable *paths, const char *directory, const char *word)
{
    g_autofree char *path = g_canonicalize_filename(word, directory), *text = NULL;
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0 || status.st_size > LARGEST_SCRIPT ||
        !S_ISREG(status.st_mode) || !(status.st_mode & S_IXUSR || g_str_has_suffix(path, ".sh")) ||
        !g_file_get_contents(path, &text, NULL, NULL))
        return;
    if (g_str_has_suffix(path, ".sh") || g_regex_match_simple("^#!.*sh\\b", text, G_REGEX_RAW, 0))
        add_words(paths, text);
}

GStrv inq_command_paths(const inq_process_options *options)
{
    const char *const *command = options->command;
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *found = strchr(*command, '/') ? NULL : g_find_program_in_path(*command);
    add_once(paths, found ? found : *command);
    g_autofree char *arguments = g_strjoinv("\n", (char **)command + 1);
    add_words(paths, arguments);

    g_autofree char *directory =
        g_canonicalize_filename(options->directory ? options->directory : ".", NULL);
    g_autofree gpointer *named = g_hash_table_get_keys_as_array(paths, NULL);
    g_auto(GStrv) scripts = g_strdupv((char **)named);
    for (char **script = scripts; *script; script++)
        add_script(paths, directory, *script);
    GStrv all = (GStrv)g_hash_table_get_keys_as_array(paths, NULL);
    g_hash_table_steal_all(paths);
    return all;
}
