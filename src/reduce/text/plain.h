/* The passes that ignore a text's outline. Each offers edits to the editor. */
#pragma once

#include "reduce/text/editor.h"

/* Removes the attributes of tags, the words of strings and comments, and the characters of long
 * words. */
INQ_MUST_CHECK inq_status inq_pass_insides(inq_text_editor *editor);

/* Removes blank lines, runs of spaces and indentation. */
INQ_MUST_CHECK inq_status inq_pass_spaces(inq_text_editor *editor);

INQ_MUST_CHECK inq_status inq_pass_lines(inq_text_editor *editor);

/* Removes one bracket of a pair, or any character of a tiny text. */
INQ_MUST_CHECK inq_status inq_pass_characters(inq_text_editor *editor);
