/* Grammars of JSON documents. */
#pragma once

#include <inquest/grammar_learn.h>

#include "grammar/syntax.h"

extern const inq_text_codec inq_json_codec;

/* As inq_grammar_learn(), from the texts of the examples and without a teacher. Asks
 * INQ_ASK_DOCUMENT. */
INQ_MUST_CHECK inq_status inq_json_learn(inq_oracle *oracle, const inq_grammar_options *options,
                                         const inq_plan *plan, inq_grammar **grammar,
                                         inq_grammar_evidence *evidence);

/* `loosened` gets a line for each thing that the format cannot say. */
INQ_MUST_CHECK inq_status inq_json_schema_write(const inq_grammar *grammar, inq_text *text,
                                                inq_text *loosened);
