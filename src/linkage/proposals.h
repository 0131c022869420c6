/* The pairs of groups that one pass considers, in order. */
#pragma once

#include "linkage/linker.h"

/* All but the first three members start as zeros. */
typedef struct {
    inq_linker *linker;
    size_t answered; /* the judgements that are yet to be proposed again */
    bool looks_beyond_text;

    size_t similar; /* the pairs that have been proposed for their text */
    uint64_t draws;
} inq_merge_proposals;

/* False if there is none for now. A proposal names a record of each group, and has a
 * similarity of 0 if the text did not suggest it. */
bool inq_merge_proposals_next(inq_merge_proposals *proposals, inq_similar_pair *proposal);

/* The random pairs that are still to be asked. */
double inq_linker_probes_left(const inq_linker *linker);

/* Whether the text misses so many matches that every two groups must be compared. */
bool inq_linker_is_blind(const inq_linker *linker);

/* Whether it does, or the probes are so many that a survey spends them better than random pairs. */
bool inq_linker_needs_survey(const inq_linker *linker);
