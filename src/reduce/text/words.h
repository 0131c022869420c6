/* The passes that change a word wherever it stands. Each offers edits to the editor. */
#pragma once

#include "reduce/text/editor.h"

/* Gives names the shortest ones that are free. */
INQ_MUST_CHECK inq_status inq_pass_rename(inq_text_editor *editor);

/* Removes one argument from a function's declaration and from all its calls, or empties the
 * brackets of the first. */
INQ_MUST_CHECK inq_status inq_pass_arguments(inq_text_editor *editor);

/* Puts `int` in the place of types that are defined by `typedef`. */
INQ_MUST_CHECK inq_status inq_pass_types(inq_text_editor *editor);

/* Takes a character off either end. */
INQ_MUST_CHECK inq_status inq_pass_trim(inq_text_editor *editor);
