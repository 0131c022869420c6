/* Writing users' text so that it stays text in another language. */
#pragma once

#include "base/text.h"

/* Each of these adds its own quotation marks. */
void inq_quote_json(inq_text *text, const char *string);
void inq_quote_dot(inq_text *text, const char *string);
void inq_quote_csv(inq_text *text, const char *string);

/* A word for a POSIX shell, in quotation marks only if it needs them. */
void inq_quote_shell(inq_text *text, const char *string);

/* For character data, or for an attribute between the caller's double quotes. A character that XML
 * forbids fails the text with INQ_BAD_INPUT. */
void inq_escape_xml(inq_text *text, const char *string);

/* A JSON array of the items' names. */
void inq_quote_json_names(inq_text *text, const inq_names *names, const uint32_t *items,
                          size_t size);
