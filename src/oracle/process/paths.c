#include "oracle/process/paths.h"

#include "base/memory.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_SCRIPT = 1 << 16,
    DEEPEST_SCRIPT = 3 /* of those that call each other */
};

static const char word_ends[] = " \t=,:;|&<>()@`";

static const struct {
    const char *pattern, *replacement;
    bool drops_output;
} rewrites[] = {
    /* Comments. */
    {"(?m)^\\s*#.*", ""},
    /* What is no redirection, as in grep '>' a.fa. */
    {">([\"'](?=\\s)|\\n)", " "},
    /* Quotation marks, as in genomes/"$1".fa. */
    {"[\"']", ""},
    /* What the command writes. */
    {"(>>?|(^|\\s)--?(o|out|output|log)[=\\s])\\s*[^\\s;|&)]+", " ", true},
    /* The variable of a loop. */
    {"\\bfor \\w+(?= in |;)", " "},
    /* A script gets the items through variables. */
    {"\\{2\\}|\\$\\{\\w+\\}|\\$\\w+", "{1}"},
};

static void add_once(GHashTable *paths, const char *path)
{
    /* Slashes alone divide or substitute, and do not mean the root. A variable with no folder or
     * extension is not worth a look for every item. */
    if (path[strspn(path, "/")] && (!strstr(path, "{1}") || strpbrk(path, "./")))
        g_hash_table_add(paths, g_strdup(path));
}

/* A variable of the environment is put in if it starts a path or names a file. */
static gboolean expand_variable(const GMatchInfo *match, GString *text, gpointer unused)
{
    (void)unused;
    g_autofree char *whole = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
    const char *value = strcmp(name, "PWD") == 0 ? "." : g_getenv(*name == '~' ? "HOME" : name);
    int end = 0;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    const char *next = g_match_info_get_string(match) + end;
    const bool is_path =
        value && (next[*next == '"'] == '/' || g_file_test(value, G_FILE_TEST_IS_REGULAR));
    g_string_append(text, is_path ? value : whole);
    return FALSE;
}

static char *rewrite(const char *lines, bool for_guard)
{
    g_autoptr(GRegex) variable =
        g_regex_new("(?|\\$(\\w+)|\\$\\{(\\w+)\\}|(?<![\\w/])(~)(?=/))", G_REGEX_RAW, 0, NULL);
    char *text = g_regex_replace_eval(variable, lines, -1, 0, 0, expand_variable, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        if (for_guard && rewrites[i].drops_output)
            continue;
        g_autoptr(GRegex) regex = g_regex_new(rewrites[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace_literal(regex, before, -1, 0, rewrites[i].replacement, 0, NULL);
    }
    return text;
}

/* The word may be relative to any of the `folders`, also after a variable, as in $here/a.txt. */
static void add_word(GHashTable *paths, const GPtrArray *folders, const char *word)
{
    add_once(paths, word);
    const char *rest = g_str_has_prefix(word, "{1}/") ? word + 3 : word;
    if (!rest[strspn(rest, "./")] || g_str_has_prefix(rest, "/*"))
        return; /* a whole folder is too much for a guess */
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(folders->pdata[i], rest, NULL);
        add_once(paths, path);
    }
}

/* `script` is the file that holds the lines, or null. A journal looks into the folder of a `cd`
 * anyway, so only a guard needs the paths in it. */
static void add_words(GHashTable *paths, const char *lines, const char *script, bool for_guard)
{
    g_autofree char *text = rewrite(lines, for_guard);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    if (script &&
        g_regex_match_simple("dirname.*\\$\\{?(0|BASH_SOURCE)|\\$\\{(0|BASH_SOURCE\\S*)%/", lines,
                             G_REGEX_RAW, 0))
        g_ptr_array_add(folders, g_path_get_dirname(script));
    g_autoptr(GRegex) cd = g_regex_new("\\bcd +([^\\s;|&)$]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(cd, text, 0, &match); for_guard && g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(folders, g_match_info_fetch(match, 1));

    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (!strstr(g_strstrip(line), "{1}")) { /* a path may hold spaces, but no pattern does */
            add_once(paths, line);
            add_once(paths, strchr(line, '=') ? strchr(line, '=') + 1 : "");
        }
        while (line) {
            const size_t length = strcspn(line, word_ends);
            const bool is_assigned = line[length] == '=' && strcspn(line, "./") > length;
            const char *word = strsep(&line, word_ends);
            if (!is_assigned)
                add_word(paths, folders, word);
        }
    }
}

static void add_script(GHashTable *paths, GHashTable *scripts, const char *directory,
                       const char *word, bool for_guard)
{
    g_autofree char *path = g_canonicalize_filename(word, directory), *text = NULL;
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0 || status.st_size > LARGEST_SCRIPT ||
        !S_ISREG(status.st_mode) || !(status.st_mode & S_IXUSR || g_str_has_suffix(path, ".sh")) ||
        !g_hash_table_add(scripts, g_strdup(path)) || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    if (g_str_has_suffix(path, ".sh") || g_regex_match_simple("^#!.*sh\\b", text, G_REGEX_RAW, 0))
        add_words(paths, text, word, for_guard);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorted, so that a script with two spellings is always known by the same. */
static GStrv list_paths(GHashTable *paths)
{
    guint size;
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(paths, &size);
    qsort(keys, size, sizeof *keys, compare_paths);
    return g_strdupv((char **)keys);
}

static GStrv find_paths(const char *const *command, const char *start, bool for_guard)
{
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *found = strchr(*command, '/') ? NULL : g_find_program_in_path(*command);
    add_once(paths, found ? found : *command);
    g_autofree char *arguments = g_strjoinv("\n", (char **)command + 1);
    add_words(paths, arguments, NULL, for_guard);

    g_autofree char *directory = g_canonicalize_filename(start ? start : ".", NULL);
    g_autoptr(GHashTable) scripts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int depth = 0; depth < DEEPEST_SCRIPT; depth++) {
        g_auto(GStrv) words = list_paths(paths);
        for (char **word = words; *word; word++)
            add_script(paths, scripts, directory, *word, for_guard);
    }
    return list_paths(paths);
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
