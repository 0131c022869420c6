/* What the passes over a text share: its tokens, ways to cut some out, and a memory of edits.
 *
 * An edit that was given up is left out of later passes while its surroundings stay the same. That
 * is only a guess, so the memory is cleared before a reduction ends. */
#pragma once

#include "reduce/search.h"
#include "reduce/text/outline.h"

#include <xxhash.h>

typedef struct {
    inq_edit_search search;
    inq_margins margins; /* of the passes to come */
    inq_lexemes lexemes;
    size_t offered;          /* the draft's edits that the search has got */
    bool has_swept;          /* the parts once, so most of those that are left are needed */
    inq_text_parts parts;    /* for a pass to use */
    inq_text_parts removals; /* by edit: the part that it removes, until its children are offered */
    inq_table given_up;
    INQ_ARRAY(uint64_t) keys; /* of the draft's edits */
} inq_text_editor;

void inq_editor_clear(inq_text_editor *editor);

/* Starts a pass over the best text, between the margins. */
INQ_MUST_CHECK inq_status inq_editor_begin(inq_text_editor *editor);

/* Adds a splice that removes the tokens from `begin` to `end`, with the white space that they would
 * leave over. */
INQ_MUST_CHECK inq_status inq_editor_remove(inq_text_editor *editor, uint32_t begin, uint32_t end);

/* Adds a splice that puts `text` in their place. */
INQ_MUST_CHECK inq_status inq_editor_replace(inq_text_editor *editor, uint32_t begin, uint32_t end,
                                             const char *text);

/* Makes an edit of the latest splices, unless one with this key was given up. */
INQ_MUST_CHECK inq_status inq_editor_end_keyed(inq_text_editor *editor, uint64_t key);

/* The same, with the splices and their surroundings as the key. */
INQ_MUST_CHECK inq_status inq_editor_end_edit(inq_text_editor *editor);

/* Gives the search the latest edits, as in inq_edit_search_add(). */
INQ_MUST_CHECK inq_status inq_editor_offer(inq_text_editor *editor, double density);

/* Leaves the edit out of later passes. */
INQ_MUST_CHECK inq_status inq_editor_give_up(inq_text_editor *editor, uint32_t edit);
