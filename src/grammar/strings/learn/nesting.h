/* Finding the brackets and quotation marks of a language. */
#pragma once

#include "grammar/strings/learn/lexer.h"
#include "query/queries.h"

/* The end of the word, or other single character, at which a string starts. */
const char *inq_token_end(const char *string);

/* The lexer balances all examples. `is_lost` says that they nest in a way that it misses. */
INQ_MUST_CHECK inq_status inq_find_brackets(inq_queries *queries, const inq_names *examples,
                                            inq_lexer *lexer, bool *is_lost);

/* Tries to add or change a quotation, so that an accepted string is balanced, and more of all the
 * accepted strings are than before. */
bool inq_find_quotation(const inq_queries *queries, const char *accepted, inq_lexer *lexer);
