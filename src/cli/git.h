/* Reading the repository of the working directory, through the git command. */
#pragma once

#include "cli/call.h"

#include <inquest/bisect.h>

/* Runs git with these arguments, in `directory` if that is not null. Gives its output without the
 * last line end, to be released with g_free(); `output` may be null. */
inq_status cli_git(const char *directory, const char *const *arguments, char **output);

/* The commits of GOOD..BAD as items, named by their hashes, after one that is taken to pass. */
inq_status cli_git_read_range(const char *range, bool first_parent, inq_items **items,
                              inq_history **history);

/* The result in the words of git bisect. Release it with inq_free(). */
inq_status cli_git_describe(const inq_culprit *culprit, const inq_names *names, bool is_finished,
                            char **text);
