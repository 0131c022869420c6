#include "oracle/process/paths.h"

#include "base/memory.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_SCRIPT = 1 << 16
};

static const struct {
    const char *pattern, *replacement;
    bool drops_output;
} rewrites[] = {
    /* Comments. */
    {"(?m)^\\s*#.*", ""},
    /* Quotation marks, as in genomes/"$1".fa. */
    {"[\"']", ""},
    /* What the command writes. */
    {"(>|(^|\\s)--?(o|out|output|log)[=\\s])\\s*[^\\s;|&)]+", " ", true},
    /* A script gets the items through variables. */
    {"\\{2\\}|\\$\\{\\w+\\}|\\$\\w+", "{1}"},
};

static void add_once(GHashTable *paths, const char *path)
{
    /* A variable with no folder or extension is not worth a look for every item. */
    if (*path && (!strstr(path, "{1}") || strpbrk(path, "./")))
        g_hash_table_add(paths, g_strdup(path));
}

static void add_words(GHashTable *paths, const char *lines, bool with_outputs)
{
    g_autofree char *text = g_strdup(lines);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        if (with_outputs && rewrites[i].drops_output)
            continue;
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
            add_once(paths, strsep(&line, " \t=,:;|&<>()@`"));
    }
}

static void add_script(GHashTable *paths, const char *directory, const char *word,
                       bool with_outputs)
{
    g_autofree char *path = g_canonicalize_filename(word, directory), *text = NULL;
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0 || status.st_size > LARGEST_SCRIPT ||
        !S_ISREG(status.st_mode) || !(status.st_mode & S_IXUSR || g_str_has_suffix(path, ".sh")) ||
        !g_file_get_contents(path, &text, NULL, NULL))
        return;
    if (g_str_has_suffix(path, ".sh") || g_regex_match_simple("^#!.*sh\\b", text, G_REGEX_RAW, 0))
        add_words(paths, text, with_outputs);
}

static GStrv find_paths(const char *const *command, const char *start, bool with_outputs)
{
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *found = strchr(*command, '/') ? NULL : g_find_program_in_path(*command);
    add_once(paths, found ? found : *command);
    g_autofree char *arguments = g_strjoinv("\n", (char **)command + 1);
    add_words(paths, arguments, with_outputs);

    g_autofree char *directory = g_canonicalize_filename(start ? start : ".", NULL);
    g_autofree gpointer *named = g_hash_table_get_keys_as_array(paths, NULL);
    g_auto(GStrv) scripts = g_strdupv((char **)named);
    for (char **script = scripts; *script; script++)
        add_script(paths, directory, *script, with_outputs);
    GStrv all = (GStrv)g_hash_table_get_keys_as_array(paths, NULL);
    g_hash_table_steal_all(paths);
    return all;
}

GStrv inq_command_paths(const inq_process_options *options)
{
    return find_paths(options->command, options->directory, false);
}

char *inq_path_locate(const char *path, const char *directory)
{
    const bool is_elsewhere = directory && *path && !g_path_is_absolute(path);
    return is_elsewhere ? g_build_filename(directory, path, NULL) : g_strdup(path);
}

/* Scripts are full of stars that mean no files, as in `case $x in *)` and regular expressions. */
static bool is_wildcard(const char *path)
{
    return strpbrk(path, "*?") && strpbrk(path, "./") &&
           g_regex_match_simple("^[^*?]*\\w/|\\.\\w+$", path, G_REGEX_RAW, 0);
}

inq_status inq_path_matches(const char *path, const char *directory, inq_path_visitor visit,
                            void *context)
{
    if (!is_wildcard(path))
        return INQ_OK;
    g_autofree char *located = inq_path_locate(path, directory);
    const size_t prefix = strlen(located) - strlen(path);
    glob_t found = {0};
    inq_status status = INQ_OK;
    glob(located, 0, NULL, &found);
    for (size_t i = 0; status == INQ_OK && i < found.gl_pathc; i++)
        if (strncmp(found.gl_pathv[i], located, prefix) == 0)
            status = visit(context, found.gl_pathv[i] + prefix, INQ_PATH_MATCH);
    globfree(&found);
    return status;
}

inq_status inq_item_paths(const char *word, const char *const *paths, const char *directory,
                          inq_path_visitor visit, void *context)
{
    static const char separators[] = " =,:@";
    INQ_TRY(visit(context, word, INQ_PATH_WORD));
    for (; paths && *paths; paths++) {
        if (!strstr(*paths, "{1}"))
            continue;
        g_autoptr(GString) path = g_string_new(*paths);
        g_string_replace(path, "{1}", word, 0);
        INQ_TRY(visit(context, path->str, INQ_PATH_FILLED));
        if (strpbrk(*paths, "*?"))
            INQ_TRY(inq_path_matches(path->str, directory, visit, context));
    }
    g_autofree char *parts = strpbrk(word, separators) ? g_strdup(word) : NULL;
    for (char *rest = parts; rest;)
        INQ_TRY(visit(context, strsep(&rest, separators), INQ_PATH_PART));
    return INQ_OK;
}

/* ---- Guarding a file ---- */

typedef struct {
    const char *path, *directory;
    const char *item; /* whose paths are being visited, or null for the command's */
} guarded_file;

static inq_status refuse_same(void *self, const char *path, inq_path_origin origin)
{
    const guarded_file *file = self;
    if (origin == INQ_PATH_PART && !strpbrk(path, "./"))
        return INQ_OK; /* the plain words of a name are seldom files */
    g_autofree char *located = inq_path_locate(path, file->directory);
    if (!inq_file_is_same(located, file->path))
        return INQ_OK;
    if (file->item)
        return INQ_FAIL(INQ_BAD_INPUT, "%s, which the item '%.200s' names", file->path, file->item);
    return INQ_FAIL(INQ_BAD_INPUT, "%s, which the black box's command names", file->path);
}

/* A script's variable may stand for one of the command's own arguments, as well as for an item. */
static inq_status guard(guarded_file file, const char *const *command, const inq_items *items)
{
    if (!command || !*command)
        return INQ_OK;
    g_auto(GStrv) found = find_paths(command, file.directory, true);
    const char *const *paths = (const char *const *)found;
    for (const char *const *path = paths; *path; path++) {
        INQ_TRY(refuse_same(&file, *path, INQ_PATH_WORD));
        INQ_TRY(inq_path_matches(*path, file.directory, refuse_same, &file));
    }
    for (; *command; command++)
        INQ_TRY(inq_item_paths(*command, paths, file.directory, refuse_same, &file));
    for (uint32_t item = 0; items && item < inq_names_size(inq_items_names(items)); item++) {
        const char *word = file.item = inq_names_at(inq_items_names(items), item);
        for (size_t field = 0; word; word = inq_items_field(items, item, field++))
            INQ_TRY(inq_item_paths(word, paths, file.directory, refuse_same, &file));
    }
    return INQ_OK;
}

inq_status inq_process_check_unnamed(const inq_process_options *options, const inq_items *items,
                                     const char *path)
{
    const guarded_file file = {path, options->directory};
    for (const char *const *launcher = options->launchers; launcher && *launcher; launcher++) {
        g_auto(GStrv) words = NULL;
        g_shell_parse_argv(*launcher, NULL, &words, NULL);
        INQ_TRY(guard(file, (const char *const *)words, NULL));
    }
    return guard(file, options->command, items);
}
