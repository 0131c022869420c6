/* The best result of a reduction so far, which is always on disk. */
#pragma once

#include "cli/run.h"

#include <inquest/reduce.h>

typedef struct {
    cli_run *run;
    const inq_names *names; /* null for a file */
    const char *input;      /* the path of the file or list */

    char *path;         /* null until the input has failed */
    char *folder;       /* a folder of our own that holds it, unless -o names a regular file */
    char *first_errors; /* the black box's standard error for the whole input, if it had any */
} cli_reduce_output;

/* For inq_reduce_options.improved. */
inq_status cli_reduce_save(void *output, const inq_reduction *best);

/* Prints the result, which may be null, gives it to the report, and says where it is kept. */
inq_status cli_reduce_finish(cli_reduce_output *output, const inq_reduction *result);

void cli_reduce_output_clear(cli_reduce_output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_reduce_output, cli_reduce_output_clear)
