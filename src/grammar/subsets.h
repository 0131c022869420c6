/* The sets of states that graphs reach, met in the order of their smallest graphs. */
#pragma once

#include "grammar/rules.h"

/* Needs clearing even after a failure. */
typedef struct {
    /* Set by the caller. */
    const inq_rules *rules;
    uint32_t most_states; /* as in inquest/grammar.h */
    bool keeps_useless;   /* states that take part in no member's derivation */

    /* Optional. The search ends at the first set, ascending, for which this holds. */
    bool (*is_goal)(const void *context, const uint32_t *states, size_t size);
    const void *context;

    /* Optional. Arrives empty, and receives a state for each set and the rules among them. */
    inq_rules *deterministic;

    /* The results. */
    inq_table sets; /* none of them empty */
    inq_algebra algebra;
    inq_indices smallest; /* for each set that was met, its smallest graph there */
    uint32_t goal;        /* or INQ_NONE */
} inq_subsets;

INQ_MUST_CHECK inq_status inq_subsets_search(inq_subsets *subsets);
void inq_subsets_clear(inq_subsets *subsets);

/* The limit on rules that goes with a limit on states. */
uint64_t inq_most_rules(uint32_t most_states);
