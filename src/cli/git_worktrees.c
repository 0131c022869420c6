/* A temporary folder holds the worktrees, as 1, 2 and so on, and the user's untracked files. */
#include "cli/git_worktrees.h"

#include "cli/git_untracked.h"
#include "cli/output.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

/* Takes the folder, the user's checkout and git directory, the subfolder to run in, the commit, and
 * the command. Status 75 is no answer. Git is told where the worktree is, and so cannot stray into
 * another repository whatever a test has removed. Submodules borrow from the user's copies, since
 * `git submodule` would change the user's configuration and use the network. */
static const char job_script[] =
    "unset $(git rev-parse --local-env-vars | grep -v CONFIG_)\n"
    "here() { git --git-dir=.git --work-tree=. -c core.hooksPath=/dev/null \"$@\"; }\n"
    "gitlinks() { here ls-files -z --stage | sed -zn 's/^160000 [^\\t]*\\t//p'; }\n"
    "add_submodule() (\n"
    "    commit=$(here ls-tree HEAD -- \"$4\" | sed -n 's/^160000 commit \\(\\w*\\).*/\\1/p')\n"
    "    [ -n \"$commit\" ] || exit 0\n"
    "    for source in \"$2/modules/$3\" \"$1/$4/.git\"; do\n"
    "        git --git-dir=\"$source\" --work-tree=. cat-file -e \"$commit\" 2>/dev/null || "
    "continue\n"
    "        git clone -q --shared --no-checkout -- \"$source\" \"$4\" && cd \"./$4\" &&\n"
    "            here checkout -q --detach \"$commit\" || exit 75\n"
    "        add_submodules \"$1/$4\" \"$source\"\n"
    "        exit\n"
    "    done\n"
    "    [ -d \"$1/$4\" ] && [ ! -e \"$1/$4/.git\" ] && exit 0\n" /* the user does without it */
    "    echo \"the submodule $4 lacks the commit $commit; fetch it in your checkout\"\n"
    "    exit 125\n"
    ")\n"
    "add_submodules() {\n"
    "    [ -f .gitmodules ] || return 0\n"
    "    git config -f .gitmodules --name-only --get-regexp '^submodule[.].*[.]path$' |\n"
    "        while read -r key; do\n"
    "            name=${key#submodule.} path=$(git config -f .gitmodules \"$key\")\n"
    "            add_submodule \"$1\" \"$2\" \"${name%.path}\" \"$path\" || exit\n"
    "        done\n"
    "}\n"
    "check_out() {\n"
    "    gitlinks | xargs -0 rm -rf -- &&\n"
    "        here checkout -q --force --detach --no-recurse-submodules \"$1\" &&\n"
    "        here clean -qffdx\n"
    "}\n"
    "repair() {\n" /* after a test that made files read-only, or a time-out within git */
    "    chmod -R u+rwX . && rm -f \"$(here rev-parse --git-path index.lock)\"\n"
    "}\n"
    "{\n"
    "    cd \"$1/$INQUEST_JOB\" || exit 75\n"
    "    check_out \"$5\" 2>/dev/null || { repair && check_out \"$5\"; } || exit 75\n"
    "    add_submodules \"$2\" \"$3\" || exit\n"
    "    tar -C \"$1/untracked\" -c . | tar -x --skip-old-files || exit 75\n"
    "    mkdir -p \"./$4\" && cd \"./$4\" || exit 125\n"
    "} >&2\n"
    "shift 5\n"
    "exec \"$@\"";

/* Takes the folder and the number of jobs. Git finds a worktree only while the folder exists. */
static const char janitor_script[] =
    "read -r _\n"
    "rm -rf -- \"$1\"/* || { chmod -R u+rwX \"$1\"; sleep 1; rm -rf -- \"$1\"/*; }\n"
    "for job in $(seq \"$2\"); do git worktree remove --force --force \"$1/$job\"; done\n"
    "rm -rf -- \"$1\"";

/* Ctrl-C must not reach it. */
static void leave_session(void *unused)
{
    (void)unused;
    setsid();
}

static inq_status start_janitor(cli_worktrees *worktrees, const char *folder, uint32_t jobs)
{
    g_autofree char *count = g_strdup_printf("%" PRIu32, jobs);
    g_autoptr(GError) error = NULL;
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    const char *const *command = CLI_WORDS("/bin/sh", "-c", janitor_script, "sh", folder, count);
    if (g_spawn_async_with_pipes(NULL, (char **)command, NULL, flags, leave_session, NULL,
                                 &worktrees->janitor, &worktrees->janitor_input, NULL, NULL,
                                 &error))
        return INQ_OK;
    return CLI_FAIL(INQ_IO_FAILED, "%s", error->message);
}

static inq_status add_worktrees(const char *folder, uint32_t jobs, const char *commit)
{
    for (uint32_t job = 1; job <= jobs; job++) {
        g_autofree char *path = g_strdup_printf("%s/%" PRIu32, folder, job);
        CLI_TRY(cli_git(
            NULL, CLI_WORDS("worktree", "add", "--detach", "--no-checkout", path, commit), NULL));
    }
    return INQ_OK;
}

static void note_changes(void)
{
    g_autofree char *changes = NULL;
    if (cli_git(NULL, CLI_WORDS("status", "--porcelain", "--untracked-files=no"), &changes) ==
            INQ_OK &&
        *changes)
        cli_say("your checkout has changes that are not committed; they stay as they are, and are "
                "not tested");
}

inq_status cli_worktrees_make(cli_worktrees *worktrees, const char *const *command, uint32_t jobs,
                              const char *commit)
{
    g_autofree char *store = NULL, *prefix = NULL, *top = NULL;
    CLI_TRY(cli_git(NULL, CLI_WORDS("rev-parse", "--absolute-git-dir"), &store));
    CLI_TRY(cli_git(NULL, CLI_WORDS("rev-parse", "--show-prefix"), &prefix));
    const bool is_bare = cli_git(NULL, CLI_WORDS("rev-parse", "--show-toplevel"), &top) != INQ_OK;
    note_changes();

    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *folder = g_build_filename(parent, "inquest-bisect-XXXXXX", NULL);
    if (!g_mkdtemp(folder))
        return CLI_FAIL(INQ_IO_FAILED, "cannot make a folder in %s: %s; set TMPDIR", parent,
                        g_strerror(errno));
    CLI_TRY(start_janitor(worktrees, folder, jobs));
    CLI_TRY(add_worktrees(folder, jobs, commit));

    g_autofree char *untracked = g_build_filename(folder, "untracked", NULL);
    g_auto(GStrv) own = NULL;
    CLI_TRY(cli_untracked_carry(command, is_bare ? NULL : top, untracked, &own));
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "/bin/sh", "-c", job_script, "inquest", folder,
                            is_bare ? store : top, store, prefix, "{}", NULL);
    g_strv_builder_addv(words, (const char **)own);
    worktrees->command = g_strv_builder_end(words);
    return INQ_OK;
}

void cli_worktrees_clear(cli_worktrees *worktrees)
{
    g_strfreev(worktrees->command);
    if (!worktrees->janitor)
        return;
    close(worktrees->janitor_input);
    while (waitpid(worktrees->janitor, NULL, 0) < 0 && errno == EINTR)
        continue;
}
