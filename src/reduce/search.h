/* One pass over the best input: makes as many of some edits as the failure outlasts.
 *
 * Ranges of edits wait on a stack, and each is worked through from its end, since later parts of an
 * input tend to use earlier ones. Where a part must stay, ranges for what it holds go on top.
 *
 * A round tries blocks of several ranges side by side. All that succeed are merged at once, and the
 * next round builds on the merger while it tests it. If the merger has lost the failure, a further
 * round finds how many of its blocks can stay, and the others go back on the stack. */
#pragma once

#include "reduce/candidates.h"
#include "reduce/draft.h"
#include "reduce/range.h"

/* The edits from `first` to `end`, as one candidate. */
typedef struct {
    uint32_t range; /* among the round's */
    uint32_t first, end;
    uint32_t number; /* of its question, or INQ_NONE if nothing is left of the input */
    size_t size;     /* of the candidate */
} inq_edit_block;

/* The bytes at either end of an input that a pass leaves alone. */
typedef struct {
    size_t head, tail;
} inq_margins;

/* An input in pieces. */
typedef struct {
    const char *text;
    inq_indices bounds; /* ascending, from 0 to the text's size */
} inq_pieces;

/* Starts as {candidates}. */
typedef struct {
    inq_candidates *candidates;
    inq_draft draft; /* of what lies between the margins */
    inq_margins margins;
    const inq_pieces *pieces; /* if the draft's bytes stand for these */

    /* For a pass to set, after inq_edit_search_begin(). */
    bool is_independent; /* edits seldom depend on later ones, so jobs may share a range */
    bool afresh;         /* candidates that have an answer are asked again */

    /* Likewise, and both may add ranges. With `refill`, which is called when jobs are idle, a run
     * leaves its last merger to the next draft, whose base that becomes. */
    inq_status (*given_up)(void *context, uint32_t edit);
    inq_status (*refill)(void *context);
    void *context;

    INQ_ARRAY(inq_edit_range) stack, ranges; /* those that wait, and those of this round */
    INQ_ARRAY(inq_edit_block) blocks, merged;
    inq_text mask, best_mask; /* with the merged blocks, and without */
    inq_text trial_mask;      /* with one block more */
    inq_text candidate;
    bool has_changed;    /* some edit of this draft was made */
    bool base_is_merger; /* that has not failed yet; if it passes, the run ends at once */
} inq_edit_search;

void inq_edit_search_clear(inq_edit_search *search);

/* Starts a draft of the best input, without edits. */
INQ_MUST_CHECK inq_status inq_edit_search_begin(inq_edit_search *search);

/* The same for a section of it. A merger that is left over must lie within the section. */
INQ_MUST_CHECK inq_status inq_edit_search_begin_within(inq_edit_search *search,
                                                       inq_margins margins);

/* The same for edits of whole pieces, which spares a large input a mask of its own size. The draft
 * has a byte for each piece, its first that is no white space. Borrows the pieces, which must make
 * up the best input; no merger may be left over. */
INQ_MUST_CHECK inq_status inq_edit_search_begin_pieces(inq_edit_search *search,
                                                       const inq_pieces *pieces);

/* Adds the edits from `begin` to `end`. `density` is the share that is expected to lose the
 * failure; 0 expects about one edit to, and 1 has each tried alone. */
INQ_MUST_CHECK inq_status inq_edit_search_add(inq_edit_search *search, size_t begin, size_t end,
                                              double density);

/* Puts the ranges that lie within an edit's first splice on top of the stack. */
void inq_edit_search_raise(inq_edit_search *search, uint32_t edit);

/* The verdict on one edit of a fresh draft. It is asked only if it never was. */
INQ_MUST_CHECK inq_status inq_edit_search_recall(inq_edit_search *search, uint32_t edit,
                                                 inq_candidate_verdict *verdict);

INQ_MUST_CHECK inq_status inq_edit_search_run(inq_edit_search *search);

/* Adds all the draft's edits, and runs. */
INQ_MUST_CHECK inq_status inq_edit_search_run_all(inq_edit_search *search, double density);
