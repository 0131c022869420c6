/* The passes that follow a text's outline. Each offers edits to the editor. */
#pragma once

#include "reduce/text/editor.h"

/* Removes the outermost parts that may still go. */
INQ_MUST_CHECK inq_status inq_pass_parts(inq_text_editor *editor);

/* If the edit removes a part, removes those within it. Offers each only once; a second call
 * puts those that still wait first. */
INQ_MUST_CHECK inq_status inq_pass_children(inq_text_editor *editor, uint32_t edit);

/* Puts what a part or a bracket holds in its place. */
INQ_MUST_CHECK inq_status inq_pass_hoist(inq_text_editor *editor);

/* Removes pairs of brackets or tags. */
INQ_MUST_CHECK inq_status inq_pass_unwrap(inq_text_editor *editor);

/* Replaces operands, calls and blocks by the least that can stand there. */
INQ_MUST_CHECK inq_status inq_pass_stubs(inq_text_editor *editor);

/* Removes so many neighbouring tokens of a part. A bracket with its contents counts as one. */
INQ_MUST_CHECK inq_status inq_pass_windows(inq_text_editor *editor, uint32_t width);
