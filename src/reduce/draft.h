/* An input, the edits that may be made to it, and those that were made.
 *
 * Nothing moves: a mask tells what has become of each byte, so an edit keeps its meaning whichever
 * others are made, and edits that succeeded apart are merged by making them all. */
#pragma once

#include "base/text.h"

/* Bytes to remove, and a shorter or equally long text to put in their place. */
typedef struct {
    uint32_t begin, end;
    char replacement[4]; /* printable or a line end; ends with a zero */
} inq_splice;

typedef struct {
    uint32_t end;       /* of its splices, which start where those of the edit before it end */
    bool in_comma_list; /* a comma that it leaves before a closing bracket goes too */
} inq_edit;

typedef struct {
    inq_text base;
    INQ_ARRAY(inq_splice) splices;
    INQ_ARRAY(inq_edit) edits;
} inq_draft;

/* A byte of a mask is one of these, or the character that replaces the input's. */
enum {
    INQ_MASK_KEPT,
    INQ_MASK_REMOVED
};

void inq_draft_clear(inq_draft *draft);

/* An edit is some splices, and then its end. */
INQ_MUST_CHECK inq_status inq_draft_add_splice(inq_draft *draft, size_t begin, size_t end,
                                               const char *replacement);
INQ_MUST_CHECK inq_status inq_draft_end_edit(inq_draft *draft);

/* An edit that only removes these bytes. */
INQ_MUST_CHECK inq_status inq_draft_add_removal(inq_draft *draft, size_t begin, size_t end);

static inline const inq_splice *inq_draft_splices(const inq_draft *draft, size_t edit)
{
    return draft->splices.at + (edit ? draft->edits.at[edit - 1].end : 0);
}

/* Whether the edit starts or ends in bytes that another has changed. */
bool inq_draft_is_stale(const inq_draft *draft, const char *mask, uint32_t edit);

/* Makes those of the edits that are not stale, from the last to the first. */
void inq_draft_apply(const inq_draft *draft, char *mask, uint32_t begin, uint32_t end);

/* Adds the input that the mask stands for. */
void inq_draft_render(const inq_draft *draft, const char *mask, inq_text *text);
