/* The passes that follow a text's outline. Each offers edits to the editor. */
#pragma once

#include "reduce/text/editor.h"

/* Removes parts, from the outside in. It needs a draft of its own, and runs the search itself. */
INQ_MUST_CHECK inq_status inq_pass_parts(inq_text_editor *editor);

/* Puts what a part or a bracket holds in its place. */
INQ_MUST_CHECK inq_status inq_pass_hoist(inq_text_editor *editor);

/* Removes pairs of brackets or tags. */
INQ_MUST_CHECK inq_status inq_pass_unwrap(inq_text_editor *editor);

/* Replaces operands, calls and blocks by the least that can stand there. */
INQ_MUST_CHECK inq_status inq_pass_stubs(inq_text_editor *editor);

/* Removes so many neighbouring tokens of a part. A bracket with its contents counts as one. */
INQ_MUST_CHECK inq_status inq_pass_windows(inq_text_editor *editor, uint32_t width);
