/* The black box that the command line names. */
#pragma once

#include "cli/call.h"

/* What a command knows of its black box, beyond the shared options. */
typedef struct {
    inq_ask ask;
    const inq_items *items; /* null for a grammar */

    /* The oracle of --simulate or of the files that the operands name, by which a journal knows
     * it. If null, the black box comes from the command line. */
    inq_oracle *builtin;
    const inq_input *input; /* what was read from the operands; null for --simulate */

    const char *meaning; /* options that change what an answer means, as in "--observe out" */
    const char *suffix;  /* of {file}, as in ".xml" */
    const char *const *command; /* if not the words after -- */
    const char *file_name;      /* of {file}, in a fresh folder */
    const inq_question
        *baseline; /* as in inq_process_options; a time-out then means "cannot tell" by default */
    const char *heading; /* what a sheet or the terminal asks for, if not the usual word */
    bool names_only;     /* the items' further fields are not arguments (WIRES) */
} cli_box;

/* Whether the command line names a command, worker, sheet or terminal as the black box. */
bool cli_has_outside_box(const cli_call *call);

/* Refuses several black boxes, and options that the one given would ignore. */
inq_status cli_box_check(const cli_call *call, bool has_builtin);

/* Refuses options that make no sense for this kind of question. */
inq_status cli_box_check_kind(const cli_call *call, inq_ask ask);

/* Borrows from both. */
inq_process_options cli_box_process(const cli_call *call, const cli_box *box);

/* Raises the limit on open files, if the pipes of so many jobs need that. */
void cli_box_allow_jobs(uint32_t jobs);

/* The shell line that puts one question to a command box by hand, or null for other boxes. Release
 * it with g_free(). */
char *cli_shell_line(const cli_call *call, const inq_items *items, const inq_question *question);

/* The black box and all that changes the meaning of its answers. Release it with g_free(). */
char *cli_box_identity(const cli_call *call, const cli_box *box);
