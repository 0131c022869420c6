/* Finding the brackets and quotation marks of a language. */
#pragma once

#include "grammar/strings/learn/lexer.h"
#include "query/queries.h"

#define INQ_BEYOND_STRINGS "the language seems to be neither regular nor one of nested brackets"

/* The end of the word, or other single character, at which a string starts. */
const char *inq_token_end(const char *string);

/* The lexer balances all examples. INQ_TOO_LARGE if they nest in a way that no lexer explains. */
INQ_MUST_CHECK inq_status inq_find_brackets(inq_queries *queries, const inq_names *examples,
                                            inq_lexer *lexer);

/* Tries to add or change a quotation, so that an accepted string is balanced, and more of all the
 * accepted strings are than before. */
bool inq_find_quotation(const inq_queries *queries, const char *accepted, inq_lexer *lexer);
