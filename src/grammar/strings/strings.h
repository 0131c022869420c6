/* Grammars of strings. */
#pragma once

#include <inquest/grammar_learn.h>

#include "grammar/syntax.h"

extern const inq_text_codec inq_strings_codec;

/* The codec's `align`. */
INQ_MUST_CHECK inq_status inq_strings_align(const inq_grammar *const given[2],
                                            inq_grammar *aligned[2]);

/* As inq_grammar_learn(), from the texts of the examples and without a teacher. Asks
 * INQ_ASK_DOCUMENT. */
INQ_MUST_CHECK inq_status inq_strings_learn(inq_oracle *oracle, const inq_grammar_options *options,
                                            const inq_plan *plan, inq_grammar **grammar,
                                            inq_grammar_evidence *evidence);

/* `loosened` gets a line for each thing that the format cannot say. */
INQ_MUST_CHECK inq_status inq_regex_write(const inq_grammar *grammar, inq_text *text,
                                          inq_text *loosened);
INQ_MUST_CHECK inq_status inq_ebnf_write(const inq_grammar *grammar, inq_text *text,
                                         inq_text *loosened);
