/* From a failing group to a conflict in it, by binary search over prefixes or by ddmin. */
#pragma once

#include "conflicts/group/cuts.h"
#include "conflicts/group/padding.h"

typedef enum {
    INQ_BISECTION_READY,    /* for another step */
    INQ_BISECTION_WAITING,  /* for the next round */
    INQ_BISECTION_CORE,     /* the group is now a few items that fail, and may not be minimal */
    INQ_BISECTION_INFERRED, /* the group is now a pair that must be a conflict */
    INQ_BISECTION_SPURIOUS, /* the group's failure had no cause */
} inq_bisection_state;

/* Starts with inq_cuts_prepare(). */
typedef struct {
    inq_cuts cuts;
    inq_padding *padding;
    inq_bisection_state state;
    inq_indices asked; /* the cuts whose answers are awaited */
    bool guessing;     /* their guesses were asked in their place */
    bool passed;       /* some question has passed since the core last grew */
} inq_bisection;

/* Takes in the answers to `asked`, or else chooses up to `ways` cuts to ask at once.
 * INQ_CONTRADICTION if the group fails although the prior's promise rules that out. */
INQ_MUST_CHECK inq_status inq_bisection_step(inq_bisection *bisection, uint32_t ways);

/* Shrinks the group to a 1-minimal set, or stops at one that passes after all. */
INQ_MUST_CHECK inq_status inq_ddmin(inq_padding *padding, inq_group *group);

/* The failure for a set that fails although it was promised to hold a pair, and holds none. */
inq_status inq_bisection_fail_no_pair(const inq_group_testing *testing, inq_indices items);
