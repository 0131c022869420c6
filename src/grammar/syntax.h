/* Terms as text: [?x] a(?x, b(_) & c, Rest[?x]). */
#ifndef INQ_GRAMMAR_SYNTAX_H
#define INQ_GRAMMAR_SYNTAX_H

#include "base/text.h"
#include "grammar/algebra.h"

/* Reads one graph without variables. INQ_BAD_INPUT, with the column, for bad syntax and for a
 * graph outside the class. */
INQ_MUST_CHECK inq_status inq_term_parse(inq_algebra *algebra, const char *string, uint32_t *term);

/* Adds the canonical text, on one line without an end. A failure, such as INQ_TOO_LARGE past
 * INQ_MOST_EDGES, sticks to `text`. */
void inq_term_print(const inq_algebra *algebra, uint32_t term, inq_text *text);

/* Adds a label, in quotes if it needs them. */
void inq_label_print(const char *label, inq_text *text);

#endif
