/* Terms as text: [?x] a(?x, b(_) & c, Rest[?x]). */
#pragma once

#include "base/text.h"
#include "grammar/algebra.h"

/* Between quotes, a backslash and one of the first characters stand for one of the second. */
#define INQ_ESCAPES "\"\\nrt"
#define INQ_ESCAPED "\"\\\n\r\t"

/* A byte-order mark is escaped too, since it would be dropped when the file is read. */
#define INQ_MARK "\xef\xbb\xbf"
#define INQ_ESCAPED_MARK "\\ufeff"

/* Adds "HEAD[marks] -> body", on one line without an end. INQ_TOO_LARGE past INQ_MOST_EDGES. */
INQ_MUST_CHECK inq_status inq_rule_print(const inq_algebra *algebra, const char *head,
                                         uint32_t body, inq_text *text);

/* Adds a graph's canonical text, likewise. */
static inline inq_status inq_term_print(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    return inq_rule_print(algebra, NULL, term, text);
}

/* Adds a label, in quotes if it needs them. */
void inq_label_print(const char *label, inq_text *text);
