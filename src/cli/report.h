/* The end of a run: result, report, page and closing line. */
#ifndef INQ_CLI_REPORT_H
#define INQ_CLI_REPORT_H

#include "cli/output.h"

#include <jansson.h>

/* What a command makes of its learner's result. */
typedef struct {
    char *text;      /* from the library; printed if set, also when the run is unfinished */
    char *json;      /* from the library: the result in the format "json", if `wants_json` */
    bool wants_json; /* --report or --html was given */
    GString *advice; /* whole lines, said after the runner's own and before the closing line */
    json_t *details; /* further members of the report */
} cli_result;

/* `status` is the learner's, whose message is kept unless this fails itself. */
inq_status cli_report(const cli_call *call, inq_status status, const inq_outcome *outcome,
                      const cli_result *result);

#endif
