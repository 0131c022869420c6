/* Opening a command's inputs, and keeping it from damaging them. The options' declarations say
 * which files it reads and which it writes. */
#pragma once

#include "cli/call.h"

/* Every input is opened by this, so that --encoding applies to it. */
inq_status cli_open(const cli_call *call, const char *path, inq_source **source);
inq_status cli_read_items(const cli_call *call, const char *path, inq_items **items);

/* Refuses, before any question is paid for, files that could not or should not be written. */
inq_status cli_check_files(const cli_call *call);

/* Refuses to write over a file that a command or worker is given, in its own words or by an item.
 * `items` may be null. */
inq_status cli_check_box_files(const cli_call *call, const inq_process_options *process,
                               const inq_items *items);

/* Refuses to write over an input that the command line does not name itself. */
inq_status cli_check_listed_input(const cli_call *call, const char *path);

/* The input that -o names, if it may be updated; or null. */
const char *cli_updated_input(const cli_call *call);

/* For a reader that leaves out `part` of the file at `path`: refuses an update of that file. */
inq_status cli_check_update(const cli_call *call, const char *path, const char *part);

bool cli_reads_standard_input(const cli_call *call);
