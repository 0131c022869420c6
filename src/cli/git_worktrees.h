/* A worktree for each job, so that a command can test commits while the user's checkout stays as it
 * is. */
#pragma once

#include "cli/git.h"

/* All zeros is none. */
typedef struct {
    GStrv command; /* checks a commit out in its job's worktree, and runs the user's there */
    GPid janitor;  /* removes the worktrees once its input ends, which also covers kill -9 */
    int janitor_input;
} cli_worktrees;

/* `commit` is any of those to be tested. */
inq_status cli_worktrees_make(cli_worktrees *worktrees, const char *const *command, uint32_t jobs,
                              const char *commit);

/* Waits until they are removed. */
void cli_worktrees_clear(cli_worktrees *worktrees);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_worktrees, cli_worktrees_clear)
