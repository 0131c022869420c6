/* A run of a learning command: a runner made from the command line, and its result, report, page
 * and closing line. */
#pragma once

#include "cli/box.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/progress.h"

#include <jansson.h>

typedef struct {
    inq_runner *runner;
    inq_status status; /* the latest failure that cli_run_check() has seen */

    /* For the command to fill in. */
    char *text;  /* the result, from the library; printed also when the run is unfinished */
    char *json;  /* the same in the format "json", if `wants_json` */
    char *table; /* a second result, from the library; or null */
    const char *table_path; /* null for standard output, after the first */
    GString *advice;    /* whole lines, said after the runner's own and before the closing line */
    json_t *details;    /* further members of the report */
    json_t *page;       /* members that only the page has; null if none is wanted */
    const char *format; /* of `text`, where the command line does not tell */
    uint32_t resume_rounds; /* the --rounds of the command that resumes the run, if not 0 */
    bool wants_json;

    /* What the runner borrows. */
    cli_call *call;
    inq_process_options process;
    inq_oracle *oracle;
    char *identity;
    cli_progress progress;
} cli_run;

/* How many the library may use for its own work. */
uint32_t cli_threads(const cli_call *call);

/* Takes over the box's built-in oracle. `run` arrives as all zeros. */
inq_status cli_run_begin(cli_run *run, cli_call *call, const cli_box *box);

/* Keeps a failure of the learner or of a writer, with its message. True if there is none. */
bool cli_run_check(cli_run *run, inq_status status);

/* Fills in `text` and `json` with one of the library's writers. */
#define CLI_RUN_WRITE(run, writer, ...)                                                      \
    (void)(cli_run_check(run, writer(__VA_ARGS__, cli_format((run)->call), &(run)->text)) && \
           (run)->wants_json && cli_run_check(run, writer(__VA_ARGS__, "json", &(run)->json)))

/* Reports, closes the runner, and returns the command's status. */
inq_status cli_run_end(cli_run *run);

void cli_run_clear(cli_run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_run, cli_run_clear)
