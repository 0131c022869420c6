/* The line that shows a long run moving, on a terminal. */
#ifndef INQ_CLI_PROGRESS_H
#define INQ_CLI_PROGRESS_H

#include "cli/call.h"

typedef struct {
    bool wanted, drawn;
    gint64 began, last_drawn;
    uint64_t questions;
    const char *if_silent; /* said once, should the first answer take long */
    double done;           /* negative while unknown */
} cli_progress;

cli_progress cli_progress_begin(bool wanted);
void cli_progress_end(cli_progress *progress);

/* An inq_watcher, and the callback of an inq_plan. Both also notice Ctrl-C. */
inq_status cli_progress_count(void *progress, uint64_t questions);
inq_status cli_progress_advance(void *progress, double done);

#endif
