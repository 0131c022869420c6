/* Reading a finished command: its status as yes or no, or its output as a number. */
#ifndef INQ_ORACLE_PROCESS_READING_H
#define INQ_ORACLE_PROCESS_READING_H

#include "oracle/process/process.h"

#include <glib.h>

typedef struct {
    const inq_process_options *options;
    bool failing[256]; /* by exit status, with 128 + N for signal N */
    GRegex *fail_on;
} inq_reading;

/* `reading` starts zeroed. */
INQ_MUST_CHECK inq_status inq_reading_init(inq_reading *reading,
                                           const inq_process_options *options);
void inq_reading_clear(inq_reading *reading);

/* Whether what the stream holds now matches --fail-on. */
bool inq_reading_matches(const inq_reading *reading, const inq_stream *stream);

/* Leaves the answer INQ_OPEN if the run was none and another may be. `matched` tells whether output
 * that has been dropped matched --fail-on. Either way, a message says what is amiss. */
INQ_MUST_CHECK inq_status inq_reading_answer(const inq_reading *reading, const inq_child *child,
                                             inq_ask ask, bool matched, inq_answer *answer);

#endif
