/* Grammars of XML documents. */
#pragma once

#include <inquest/grammar_learn.h>

#include "grammar/syntax.h"

extern const inq_text_codec inq_xml_codec;

/* As inq_grammar_learn(), from the texts of the examples and without a teacher. Asks
 * INQ_ASK_MEMBER about documents, as inq_grammar_translate() does. */
INQ_MUST_CHECK inq_status inq_xml_learn(inq_oracle *oracle, const inq_grammar_options *options,
                                        const inq_plan *plan, inq_grammar **grammar,
                                        inq_grammar_evidence *evidence);

/* `loosened` gets a line for each thing that the format cannot say. */
INQ_MUST_CHECK inq_status inq_dtd_write(const inq_grammar *grammar, inq_text *text,
                                        inq_text *loosened);
INQ_MUST_CHECK inq_status inq_rng_write(const inq_grammar *grammar, inq_text *text,
                                        inq_text *loosened);
