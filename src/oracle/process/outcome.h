/* Reading a finished command: its status as yes or no, or its output as numbers. */
#pragma once

#include "oracle/process/failure.h"

#include <glib.h>

typedef struct {
    const inq_process_options *options;
    const inq_items *items;
    bool failing[256]; /* by exit status, with 128 + N for signal N */
    GRegex *fail_on;
} inq_outcome_rules;

/* `rules` starts zeroed. */
INQ_MUST_CHECK inq_status inq_outcome_rules_init(inq_outcome_rules *rules,
                                                 const inq_process_options *options,
                                                 const inq_items *items);
void inq_outcome_rules_clear(inq_outcome_rules *rules);

/* Whether what the stream holds now matches `fail_on`. */
bool inq_outcome_matches(const inq_outcome_rules *rules, const inq_stream *stream);

/* The status of a child that has ended, or 128 + N for signal N. */
int inq_outcome_status(const inq_child *child);

/* `matched` tells whether output that has been dropped matched `fail_on`. If the run gave no answer
 * but another may, the answer is left INQ_OPEN and the message says why. */
INQ_MUST_CHECK inq_status inq_outcome_read(const inq_outcome_rules *rules, const inq_child *child,
                                           inq_ask ask, bool matched, inq_answer *answer);
