#pragma once

#include <inquest/oracle.h>

#include "base/text.h"
#include "grammar/algebra.h"

/* Adds the text of a term. INQ_BAD_INPUT if it has none. */
typedef inq_status (*inq_question_writer)(const void *context, const inq_algebra *algebra,
                                          uint32_t term, inq_text *text);

/* An oracle that puts the tree learner's questions to `box` as texts, and itself rejects a term
 * without one. Borrows `box` and `context`. */
INQ_MUST_CHECK inq_status inq_translator_new(inq_oracle *box, inq_question_writer write,
                                             const void *context, inq_oracle **oracle);
