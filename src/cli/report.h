/* The end of a run: result, report, page and closing line. */
#ifndef INQ_CLI_REPORT_H
#define INQ_CLI_REPORT_H

#include "cli/call.h"

typedef struct {
    inq_status status; /* the learner's */
    inq_facts facts;
    inq_error_rate errors;
    inq_plan plan;
    double seconds;
    cli_outcome outcome;
} cli_ending;

/* Keeps the learner's message unless it fails itself. */
inq_status cli_report(const cli_call *call, const cli_ending *ending);

#endif
