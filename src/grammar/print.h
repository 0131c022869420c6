/* Terms as text: [?x] a(?x, b(_) & c, Rest[?x]). */
#ifndef INQ_GRAMMAR_PRINT_H
#define INQ_GRAMMAR_PRINT_H

#include "base/text.h"
#include "grammar/algebra.h"

/* Between quotes, a backslash and one of the first characters stand for one of the second. */
#define INQ_ESCAPES "\"\\nrt"
#define INQ_ESCAPED "\"\\\n\r\t"

/* Records a failure as the text's status, unless it has one already. */
static inline void inq_text_fail_if(inq_text *text, inq_status status)
{
    if (text->status == INQ_OK)
        text->status = status;
}

/* Adds the canonical text, on one line without an end. A failure, such as INQ_TOO_LARGE past
 * INQ_MOST_EDGES, sticks to `text`. */
void inq_term_print(const inq_algebra *algebra, uint32_t term, inq_text *text);

/* Adds "HEAD[marks] -> body", likewise. */
void inq_rule_print(const inq_algebra *algebra, const char *head, uint32_t body, inq_text *text);

/* Adds a label, in quotes if it needs them. */
void inq_label_print(const char *label, inq_text *text);

#endif
