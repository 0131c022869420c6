/* What commands, workers and launchers share. */
#ifndef INQ_ORACLE_PROCESS_PROCESS_H
#define INQ_ORACLE_PROCESS_PROCESS_H

#include <inquest/box.h>

#include "oracle/process/brood.h"
#include "oracle/question.h"

#include <jansson.h>

enum {
    INQ_PROCESS_TRIES = 4 /* starts in a row that bring no answer, before we give up */
};

INQ_MUST_CHECK inq_status inq_command_new(const inq_process_options *options,
                                          const inq_items *items, inq_oracle **oracle);
INQ_MUST_CHECK inq_status inq_worker_new(const inq_process_options *options, const inq_items *items,
                                         inq_oracle **oracle);

/* INQ_BOX_BROKE, with the present message followed by the question and the child's last words. */
inq_status inq_process_broke(const inq_child *child, const inq_items *items,
                             const inq_question *question);

/* The answer that stands for a time-out, or INQ_BOX_BROKE and the bare reason. */
INQ_MUST_CHECK inq_status inq_process_timed_out(const inq_process_options *options, inq_ask ask,
                                                inq_answer *answer);

/* Seconds to wait after this many starts without an answer. */
double inq_process_backoff(unsigned failures);

/* The first line that a launched server reads: its black box, and the items that have fields. */
INQ_MUST_CHECK inq_status inq_greeting_write(const inq_process_options *options,
                                             const inq_items *items, inq_text *text);

/* The line with which it replies, once it is ready for questions. */
#define INQ_GREETING_REPLY "{\"ready\":true}"

typedef struct {
    inq_process_options options; /* borrows from the JSON object */
    INQ_ARRAY(const char *) command;
} inq_greeting;

/* `greeting` starts zeroed; release command.at even if this fails. */
INQ_MUST_CHECK inq_status inq_greeting_read(json_t *object, inq_greeting *greeting,
                                            inq_items *items);

#endif
