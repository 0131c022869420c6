/* The pieces of the term syntax, for the readers of graphs and of grammars. */
#pragma once

#include "grammar/postfix.h"

typedef enum {
    INQ_NO_VARIABLES,
    INQ_HOLES,
    INQ_NONTERMINALS
} inq_scan_variables;

/* An edge whose bracket is open, or else the whole graph. */
typedef struct {
    uint32_t label, where;
    uint32_t first;          /* of its targets so far, in `pending` */
    uint32_t members, start; /* of the bundle that is being read below it */
} inq_open_edge;

/* All zeros but for `variables` is ready to start. A failure leaves `at` where it lies. */
typedef struct {
    inq_scan_variables variables;
    const char *line, *at;
    inq_postfix postfix;
    INQ_ARRAY(inq_open_edge) brackets;
    inq_indices pending;
    inq_text word;
} inq_scanner;

void inq_scanner_start(inq_scanner *scanner, const char *line);
void inq_scanner_clear(inq_scanner *scanner);

/* Of `at`, in characters from 1. */
size_t inq_scanner_column(const inq_scanner *scanner);

/* Passes `status` on, with the file, line and column before the message if the text is at fault. */
INQ_MUST_CHECK inq_status inq_scanner_locate(const inq_scanner *scanner, const inq_source *source,
                                             inq_status status);

/* The next character after white space and comments, which it steps over. */
char inq_scanner_peek(inq_scanner *scanner);

/* Steps over `token` if it comes next. */
bool inq_scanner_takes(inq_scanner *scanner, const char *token);

/* INQ_BAD_INPUT: "expected WHAT, but found ...". */
INQ_MUST_CHECK inq_status inq_scanner_expected(inq_scanner *scanner, const char *what);

/* Reads a label, bare or quoted, into `word`. */
INQ_MUST_CHECK inq_status inq_scanner_label(inq_scanner *scanner, const char *what);

/* Reads [?x ?y], if that comes next, as the postfix form's marks. */
INQ_MUST_CHECK inq_status inq_scanner_marks(inq_scanner *scanner);

/* Reads the rest of the line as the postfix form's edges. */
INQ_MUST_CHECK inq_status inq_scanner_edges(inq_scanner *scanner);

/* Turns the postfix form into a term. */
INQ_MUST_CHECK inq_status inq_scanner_term(inq_scanner *scanner, inq_algebra *algebra,
                                           uint32_t *term);

/* All of the above on one string. INQ_BAD_INPUT, with the column, for bad syntax and for a graph
 * outside the class. */
INQ_MUST_CHECK inq_status inq_term_parse(inq_algebra *algebra, const char *string,
                                         inq_scan_variables variables, uint32_t *term);
