/* The files of a test that no commit has, such as a script that was just written. */
#pragma once

#include "cli/git.h"

/* Makes the folder `copy`, and copies into it the untracked files that the command names, or that
 * those name in turn. `top` is the user's checkout, or null if there is none. `moved` is the
 * command as it must be in another checkout; release it with g_strfreev(). */
inq_status cli_untracked_carry(const char *const *command, const char *top, const char *copy,
                               GStrv *moved);
