/* The worker protocol: one JSON object a line. Exported journals use it too. */
#pragma once

#include "base/text.h"
#include "oracle/answer.h"

#include <jansson.h>

/* These add members to an object that the caller opens with its id, and closes. */
void inq_protocol_write_question(inq_text *text, const inq_names *names,
                                 const inq_question *question);
void inq_protocol_write_answer(inq_text *text, const inq_names *names, inq_ask ask,
                               const inq_answer *answer);

/* The readers fail with INQ_BAD_INPUT and the bare reason. */

/* Parses one line, which must hold an object. */
INQ_MUST_CHECK inq_status inq_protocol_parse(const char *line, size_t size, json_t **object);

INQ_MUST_CHECK inq_status inq_protocol_read_ask(const json_t *object, inq_ask *ask);

/* A question that owns its arrays and borrows its text from the JSON object. */
typedef struct {
    inq_question question;
    inq_indices items, values;
} inq_parsed_question;

/* Leaves the items in the order written. `parsed` is zeroed, or used before. */
INQ_MUST_CHECK inq_status inq_protocol_read_question(json_t *object, inq_name_scope scope,
                                                     inq_parsed_question *parsed);
void inq_parsed_question_clear(inq_parsed_question *parsed);

/* The caller releases the answer, unless this fails. */
INQ_MUST_CHECK inq_status inq_protocol_read_answer(json_t *object, inq_name_scope scope,
                                                   inq_ask ask, inq_answer *answer);
