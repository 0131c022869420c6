/* The line that shows a long run moving, on a terminal. */
#pragma once

#include "cli/call.h"

typedef struct {
    const cli_call *call;
    bool wanted, drawn;
    gint64 began, last_drawn;
    uint64_t questions;
    bool has_warned; /* that a worker has not answered yet */
    double done;     /* negative while unknown */
} cli_progress;

cli_progress cli_progress_begin(const cli_call *call);
void cli_progress_end(cli_progress *progress);

/* The callbacks of a runner. The first two also notice Ctrl-C. */
inq_status cli_progress_count(void *progress, uint64_t questions);
inq_status cli_progress_advance(void *progress, double done);
void cli_progress_note(void *progress, const char *text, const char *option);
