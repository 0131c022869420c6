/* The pairs of groups that one pass considers, in order. */
#pragma once

#include "linkage/linker.h"

/* All but the first three members start as zeros. Release it with inq_free(proposals.sweep). */
typedef struct {
    inq_linker *linker;
    size_t answered; /* the judgements that are yet to be proposed again */
    bool looks_beyond_text;

    size_t similar; /* the pairs that have been proposed for their text */
    uint64_t draws;
    uint32_t *sweep; /* the leaders when the sweep began, with the largest group first */
    uint32_t sweep_size, pivot, partner;
} inq_merge_proposals;

/* Sets *found unless there is none for now. A proposal names a record of each group, and has a
 * similarity of 0 if the text did not suggest it. */
INQ_MUST_CHECK inq_status inq_merge_proposals_next(inq_merge_proposals *proposals,
                                                   inq_similar_pair *proposal, bool *found);

/* Whether the text misses so many matches that every two groups must be compared. */
bool inq_linker_is_blind(const inq_linker *linker);
