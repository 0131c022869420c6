#include "cli/git.h"

#include "cli/output.h"

#include <string.h>

inq_status cli_git(const char *directory, const char *const *arguments, char **output)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "--no-optional-locks", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *printed = NULL, *errors = NULL;
    g_autoptr(GError) error = NULL;
    int ending;
    if (!g_spawn_sync(directory, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &printed, &errors,
                      &ending, &error))
        return CLI_FAIL(INQ_IO_FAILED, "--git needs the git command: %s", error->message);
    if (ending != 0)
        return CLI_FAIL(INQ_BAD_INPUT, "git %s: %s", *arguments, g_strchomp(errors));
    if (g_str_has_suffix(printed, "\n"))
        *strrchr(printed, '\n') = '\0';
    if (output)
        *output = g_steal_pointer(&printed);
    return INQ_OK;
}

/* As in git, an empty end of a range is HEAD. */
static inq_status resolve(const char *revision, char **hash)
{
    g_autofree char *commit = g_strconcat(*revision ? revision : "HEAD", "^{commit}", NULL);
    if (cli_git(NULL, CLI_WORDS("rev-parse", "--verify", "--end-of-options", commit), hash) !=
        INQ_OK)
        return CLI_FAIL(INQ_BAD_INPUT, "--git: '%s' is no commit of this repository", revision);
    return INQ_OK;
}

/* If GOOD is on another branch, that may have fixed a failure which is older than the range. So the
 * commit that must pass is the one where the branches part. */
static inq_status find_ends(const char *range, char **good, char **base, char **bad)
{
    g_auto(GStrv) ends = g_strsplit(range, "..", 2);
    if (g_strv_length(ends) != 2 || *ends[1] == '.')
        return CLI_FAIL(INQ_BAD_INPUT, "--git takes GOOD..BAD, as in v1.0..HEAD, not '%s'", range);
    CLI_TRY(cli_git(NULL, CLI_WORDS("rev-parse", "--git-dir"), NULL));
    CLI_TRY(resolve(ends[0], good));
    CLI_TRY(resolve(ends[1], bad));
    if (cli_git(NULL, CLI_WORDS("merge-base", *good, *bad), base) != INQ_OK)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "the ends of %s have no common ancestor; if this clone is shallow, run "
                        "'git fetch --unshallow'",
                        range);
    if (strcmp(*base, *bad) == 0)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s holds no commit; name the older one first, and add --invert if that "
                        "is the one that fails",
                        range);
    if (strcmp(*base, *good) != 0)
        cli_say("the ends of %s are on different branches, so their merge base %.12s must pass",
                range, *base);
    return INQ_OK;
}

/* A line has a commit and its parents. Those outside the range are taken to pass. */
static inq_status add_commit(char *line, inq_names *names, inq_history *history)
{
    const char *commit = strsep(&line, " ");
    g_autoptr(GArray) parents = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    while (line) {
        const uint32_t parent = inq_names_find(names, strsep(&line, " "));
        if (parent != INQ_NONE)
            g_array_append_val(parents, parent);
    }
    uint32_t item;
    CLI_TRY(inq_names_add(names, commit, &item));
    return inq_history_add(history, (const uint32_t *)(void *)parents->data, parents->len);
}

/* The commit that must pass, and then the others by date. */
static inq_status follow_git(const char *commits, const char *filter, const inq_names *names,
                             inq_history *history)
{
    g_autofree char *listed = NULL;
    CLI_TRY(cli_git(NULL, CLI_WORDS("rev-list", "--reverse", commits, filter), &listed));
    g_autoptr(GArray) order = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    g_array_set_size(order, 1);
    for (char *rest = listed; rest;) {
        const uint32_t item = inq_names_find(names, strsep(&rest, "\n"));
        g_array_append_val(order, item);
    }
    return inq_history_follow_git(history, (const uint32_t *)(void *)order->data, order->len);
}

inq_status cli_git_read_range(const char *range, bool first_parent, inq_items **items,
                              inq_history **history)
{
    g_autofree char *good = NULL, *base = NULL, *bad = NULL, *listed = NULL;
    CLI_TRY(find_ends(range, &good, &base, &bad));
    g_autofree char *commits = g_strconcat(good, "..", bad, NULL);
    const char *filter = first_parent ? "--first-parent" : "--";
    CLI_TRY(cli_git(
        NULL, CLI_WORDS("rev-list", "--topo-order", "--reverse", "--parents", commits, filter),
        &listed));
    g_autoptr(inq_names) names = NULL;
    CLI_TRY(inq_names_new(&names));
    CLI_TRY(inq_history_new(history));
    CLI_TRY(add_commit(base, names, *history));
    for (char *rest = listed; rest;)
        CLI_TRY(add_commit(strsep(&rest, "\n"), names, *history));
    CLI_TRY(follow_git(commits, filter, names, *history));
    return inq_items_from_names(names, items);
}

inq_status cli_git_describe(const inq_culprit *culprit, const inq_names *names, bool is_finished,
                            char **text)
{
    g_autoptr(GString) words = g_string_new(NULL);
    if (culprit->size > 1) {
        g_string_append(words, "There are only 'skip'ped commits left to test.\n"
                               "The first bad commit could be any of:\n");
        for (uint32_t i = 0; i < culprit->size; i++)
            g_string_append_printf(words, "%s\n", inq_names_at(names, culprit->items[i]));
        return inq_string_copy(words->str, text);
    }
    const char *commit = inq_names_at(names, culprit->items[0]);
    g_autofree char *shown = NULL;
    CLI_TRY(cli_git(NULL,
                    CLI_WORDS("show", "--stat", "--summary", "--pretty=medium", "--no-color",
                              "--no-decorate", "--no-abbrev-commit", "--no-show-signature",
                              "--no-relative", commit, "--"),
                    &shown));
    g_string_printf(words, "%s is %s\n%s\n", commit,
                    is_finished ? "the first bad commit" : "the likeliest commit so far", shown);
    return inq_string_copy(words->str, text);
}
