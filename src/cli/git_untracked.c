/* Only named files are carried, since a build's products would make old commits behave like the
 * user's checkout. For the same reason an ignored file must be a whole argument, and a program in
 * an ignored folder, such as .venv/bin/python, runs where it is. */
#include "cli/git_untracked.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_SCRIPT = 1 << 16
};

typedef struct {
    const char *top, *copy;
    GHashTable *seen; /* absolute paths */
} carrier;

/* The rest of an absolute path below the checkout, or null. */
static const char *below(const char *top, const char *path)
{
    const size_t length = top ? strlen(top) : 0;
    if (!top || strncmp(path, top, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

/* Keeps the time of each file, so that make takes it for older than a fresh checkout. */
static inq_status copy_file(const carrier *c, const char *relative)
{
    const char *const *command = CLI_WORDS("cp", "-pL", "--parents", "-t", c->copy, "--", relative);
    g_autofree char *errors = NULL;
    int ending;
    if (g_spawn_sync(c->top, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &errors,
                     &ending, NULL) &&
        ending == 0)
        return INQ_OK;
    return CLI_FAIL(INQ_IO_FAILED, "cannot copy %s: %s", relative,
                    errors ? g_strchomp(errors) : "");
}

static inq_status carry_words(const carrier *c, const char *text, const char *folder);

static inq_status carry_file(const carrier *c, const char *relative)
{
    g_autofree char *path = g_build_filename(c->top, relative, NULL), *text = NULL;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return INQ_OK;
    CLI_TRY(copy_file(c, relative));
    if (status.st_size > LARGEST_SCRIPT || !g_file_get_contents(path, &text, NULL, NULL))
        return INQ_OK;
    g_autofree char *folder = g_path_get_dirname(path);
    CLI_TRY(carry_words(c, text, NULL));
    return carry_words(c, text, folder);
}

/* A word may name a file, and a whole argument also a folder of them. */
static inq_status carry(const carrier *c, const char *word, const char *folder, bool is_argument)
{
    g_autofree char *path = g_canonicalize_filename(word, folder), *listed = NULL;
    g_autofree char *here = g_get_current_dir();
    const char *relative = below(c->top, path);
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    const bool is_folder =
        is_argument && g_file_test(path, G_FILE_TEST_IS_DIR) && !below(path, here);
    if (!relative || !(is_file || is_folder) || !g_hash_table_add(c->seen, g_strdup(path)))
        return INQ_OK;
    g_autofree char *pattern = g_strconcat(":(literal)", relative, NULL);
    CLI_TRY(cli_git(c->top,
                    CLI_WORDS("-c", "core.quotePath=false", "ls-files", "--others", pattern,
                              is_argument && is_file ? "--" : "--exclude-standard"),
                    &listed));
    for (char *rest = listed; rest && *rest;)
        CLI_TRY(carry_file(c, strsep(&rest, "\n")));
    return INQ_OK;
}

static inq_status carry_words(const carrier *c, const char *text, const char *folder)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n\"'`=,:;|&<>()", -1);
    for (char **word = words; *word; word++) {
        /* In a file, a slash at the start may follow the name of its folder, as in $(dirname $0)/x.
         */
        const char *rest = folder && strchr("/$", **word) ? strchr(*word, '/') : NULL;
        if (**word)
            CLI_TRY(carry(c, rest ? rest + 1 : *word, folder, false));
    }
    return INQ_OK;
}

static bool runs_in_place(const char *top, const char *word, bool is_program)
{
    g_autofree char *path = g_canonicalize_filename(word, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!strchr(word, '/') || g_path_is_absolute(word) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return false;
    if (!below(top, path))
        return true;
    return is_program && cli_git(NULL, CLI_WORDS("check-ignore", folder), NULL) == INQ_OK;
}

inq_status cli_untracked_carry(const char *const *command, const char *top, const char *copy,
                               GStrv *moved)
{
    if (mkdir(copy, 0777) != 0)
        return CLI_FAIL(INQ_IO_FAILED, "cannot make %s: %s", copy, g_strerror(errno));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const carrier c = {top, copy, seen};
    *moved = g_strdupv((char **)command);
    for (size_t i = 0; command[i]; i++) {
        if (runs_in_place(top, command[i], i == 0)) {
            g_free((*moved)[i]);
            (*moved)[i] = g_canonicalize_filename(command[i], NULL);
        } else {
            CLI_TRY(carry(&c, command[i], NULL, true));
        }
    }
    for (size_t i = 1; command[i]; i++)
        CLI_TRY(carry_words(&c, command[i], NULL));
    return INQ_OK;
}
