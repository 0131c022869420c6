/* Writing users' text so that it stays text in another language. */
#pragma once

#include "base/text.h"

/* Each of these adds its own quotation marks. */
void inq_quote_json(inq_text *text, const char *string);
void inq_quote_csv(inq_text *text, const char *string);

/* A cell of a result in CSV. A name that a spreadsheet would run as a formula gets an apostrophe in
 * front. R and pandas show that apostrophe, so no other name does. */
void inq_quote_csv_name(inq_text *text, const char *name);

/* The name in such a cell, once it is unquoted. */
const char *inq_csv_name(const char *cell);

/* Whether a spreadsheet would show something else for this cell: the result of a formula, 7 for
 * 007, or a date for SEPT2. An apostrophe in front prevents that, and makes this false. */
bool inq_spreadsheet_alters(const char *cell);

/* A label that Graphviz shows as it is, and the name of a node, which is its default label. */
void inq_quote_dot(inq_text *text, const char *label);
void inq_quote_dot_node(inq_text *text, const char *name);

/* Whether an ampersand before this text would start an entity, which Graphviz decodes in labels. */
bool inq_continues_entity(const char *text);

/* A word for a POSIX shell, in quotation marks only if it needs them. */
void inq_quote_shell(inq_text *text, const char *string);

/* For character data, or for an attribute between the caller's double quotes. A character that XML
 * forbids fails the text with INQ_BAD_INPUT. */
void inq_escape_xml(inq_text *text, const char *string);

/* A JSON array of the items' names. */
void inq_quote_json_names(inq_text *text, const inq_names *names, const uint32_t *items,
                          size_t size);
