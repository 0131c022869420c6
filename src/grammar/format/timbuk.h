/* Bottom-up tree automata in the Timbuk format, as libvata reads and writes them. */
#ifndef INQ_GRAMMAR_FORMAT_TIMBUK_H
#define INQ_GRAMMAR_FORMAT_TIMBUK_H

#include "grammar/grammar.h"

bool inq_timbuk_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_timbuk_read(inq_source *source, inq_grammar **grammar);
INQ_MUST_CHECK inq_status inq_timbuk_write(const inq_grammar *grammar, inq_text *text);

#endif
