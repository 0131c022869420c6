/* Answers as people write them. */
#pragma once

#include "base/text.h"
#include "oracle/answer.h"

/* `words` is trimmed. INQ_BAD_INPUT and the bare reason if it is no answer of this kind. The caller
 * releases the answer, unless this fails. */
INQ_MUST_CHECK inq_status inq_words_read(const char *words, const inq_names *names, inq_ask ask,
                                         inq_answer *answer);

/* One wire's value, for an answer that has its values already. */
INQ_MUST_CHECK inq_status inq_words_read_value(const char *words, const inq_names *names,
                                               const char *wire, inq_ask ask, inq_answer *answer);

void inq_words_write(inq_text *text, const inq_names *names, inq_ask ask, const inq_answer *answer);
