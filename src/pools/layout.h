/* Rounds that were laid out by earlier runs, perhaps from other answers or options. */
#pragma once

#include "pools/rounds.h"

/* All zeros is none. */
typedef struct {
    inq_pools_lists pools;
    inq_indices attempts;         /* by pool: the number of this attempt at it */
    INQ_ARRAY(size_t) round_ends; /* among the pools */
    size_t done;                  /* the end of the last round that has any answer */
} inq_pools_layout;

INQ_MUST_CHECK inq_status inq_pools_layout_add(inq_pools_layout *layout,
                                               const inq_question *question);
void inq_pools_layout_clear(inq_pools_layout *layout);

/* Whether a round with answers has yet to be asked. */
bool inq_pools_layout_has_answers(const inq_pools_layout *layout, const inq_pools_asker *asker);

/* Puts the layout's next round in the place of `pools`, and sets *replaced, unless they hold all of
 * that round anyway. */
INQ_MUST_CHECK inq_status inq_pools_layout_follow(const inq_pools_layout *layout,
                                                  const inq_pools_asker *asker,
                                                  inq_pools_lists *pools, bool *replaced);
