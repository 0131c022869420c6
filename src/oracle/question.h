/* A question in words, for messages and listings. */
#pragma once

#include "base/text.h"
#include "oracle/kind.h"
#include "oracle/oracle.h"

/* As in "any of a, b and 12 more", naming at most `most` items. */
void inq_question_describe(const inq_question *question, const inq_names *names, size_t most,
                           inq_text *text);
