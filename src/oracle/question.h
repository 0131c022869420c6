/* A question in words, for messages and listings, and as a hash. */
#pragma once

#include "base/text.h"
#include "oracle/kind.h"
#include "oracle/oracle.h"

#include <xxhash.h>

/* As in "any of a, b and 12 more", naming at most `most` items. */
void inq_question_describe(const inq_question *question, const inq_names *names, size_t most,
                           inq_text *text);

/* A question's text for a person: in quotation marks if its white space counts. */
void inq_question_show_text(const inq_question *question, inq_text *text);

/* Tells questions apart within one run, whatever their attempts. It goes by indices, so it is no
 * key for a journal. */
XXH128_hash_t inq_question_hash(const inq_question *question);
