/* Control questions: a few of the earliest answers, and an item against itself, asked again now and
 * then. The query layer's own serve learners that it replays, and blame any difference on errors.
 * These also give the spread of repeats, and tell a change of unit from other changes. */
#pragma once

#include "tree/noisy/cache.h"

typedef struct {
    inq_ranked_pair pair; /* with the answer that it must keep */
    uint32_t number;      /* in the query layer */
    double latest;        /* NAN for "cannot tell" */
} inq_distance_control;

/* Set `cache` and `round`, and zero the rest. */
typedef struct {
    inq_distance_cache *cache;
    inq_distance_control at[INQ_CONTROL_PAIRS + 1];
    uint32_t size, turn;
    uint64_t round;  /* of the plan */
    uint64_t passed; /* the answers so far, when one last passed */
} inq_distance_controls;

/* Asks so many, each in its turn, as far as the allowance goes. INQ_BOX_BROKE if the black box has
 * changed. Until there are any, it looks for them among the answers so far. */
INQ_MUST_CHECK inq_status inq_distance_controls_ask(inq_distance_controls *controls,
                                                    uint32_t count);

/* Asks one if it is due. */
INQ_MUST_CHECK inq_status inq_distance_controls_tick(inq_distance_controls *controls);
