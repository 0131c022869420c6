/* What commands and workers do when a child fails or runs out of time. */
#pragma once

#include <inquest/box.h>

#include "oracle/process/pool.h"

/* INQ_BOX_BROKE, with the present message followed by the question, which may be null, and by the
 * end of what the child wrote. */
inq_status inq_process_broke(const inq_child *child, const inq_items *items,
                             const inq_question *question);

/* Sets the message to "the SUBJECT exited with status 2" or the like, followed by `rest`. */
void inq_process_explain_exit(const inq_child *child, const char *subject, const char *rest);

/* The answer that stands for a time-out, or INQ_BOX_BROKE and the bare reason. */
INQ_MUST_CHECK inq_status inq_process_timed_out(const inq_process_options *options, inq_ask ask,
                                                inq_answer *answer);

/* When to start again after this many starts in a row without an answer. If they are too many,
 * INQ_BOX_BROKE with the present message. */
INQ_MUST_CHECK inq_status inq_process_retry(unsigned failures, double *due);
