/* The black box that the command line names. */
#ifndef INQ_CLI_BOX_H
#define INQ_CLI_BOX_H

#include "cli/call.h"

/* Refuses several black boxes, and options that the one given would ignore. */
inq_status cli_box_check(const cli_call *call, bool has_builtin);

/* Refuses options that make no sense for this kind of question. */
inq_status cli_box_check_kind(const cli_call *call, inq_ask ask);

/* Borrows from the call. */
inq_process_options cli_box_process(const cli_call *call);

/* Raises the limit on open files, if the pipes of so many jobs need that. */
void cli_box_allow_jobs(uint32_t jobs);

/* The black box and all that changes the meaning of its answers. Release it with g_free(). */
char *cli_box_identity(const cli_call *call, const cli_task *task);

#endif
