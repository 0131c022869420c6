/* Answers as people write them. */
#ifndef INQ_ORACLE_PERSON_WORDS_H
#define INQ_ORACLE_PERSON_WORDS_H

#include "oracle/question.h"

/* What the answer is called: "fails", "distance" and so on. */
const char *inq_words_heading(inq_ask ask);

/* What may be written, as in "yes or no". */
const char *inq_words_expected(inq_ask ask);

/* `words` is trimmed. INQ_BAD_INPUT and the bare reason if it is no answer of this kind. */
INQ_MUST_CHECK inq_status inq_words_read(inq_ask ask, const char *words, inq_answer *answer);

void inq_words_write(inq_ask ask, const inq_answer *answer, inq_text *text);

#endif
